import { fail } from '../base/errors.ts';
import { definedOf, type Settings } from '../base/settings.ts';
import type { Curve } from '../values/curve.ts';
import { AnimationNodeSync } from './animation-node.ts';
import type { Crossfade } from './crossfade.ts';
import type { GraphNode, Processor } from './graph-node.ts';
import { InputSwitch } from './input-switch.ts';

export interface TransitionInput {
  /** Whether the next input follows when this one ends. */
  autoAdvance: boolean;
  /** Whether a loop counts as ending with its cycle. */
  breakLoopAtEnd: boolean;
  /** Whether it starts from the top when it is switched to. */
  reset: boolean;
}

/** Plays one of its inputs, and cross-fades to the one named in `transition_request`. Until then, it plays none. */
export class AnimationNodeTransition extends AnimationNodeSync {
  xfadeTime = 0;
  xfadeCurve: Curve | null = null;
  allowTransitionToSelf = false;
  #crossfade: Crossfade | undefined;
  readonly #inputs: TransitionInput[] = [];

  constructor(settings: Settings<AnimationNodeTransition> = {}) {
    super();
    Object.assign(this, definedOf(settings));
  }

  get crossfade(): Crossfade | undefined {
    return this.#crossfade;
  }

  set crossfade(crossfade: Crossfade | undefined) {
    this.#crossfade = crossfade;
    this.changed();
  }

  addInput(name: string, settings: Partial<TransitionInput> = {}): void {
    this.inputNames.push(name);
    this.#inputs.push({ autoAdvance: false, breakLoopAtEnd: false, reset: true, ...settings });
    this.changed();
  }

  removeInput(input: number): void {
    this.getInput(input);
    this.inputNames.splice(input, 1);
    this.#inputs.splice(input, 1);
    this.changed();
  }

  setInputName(input: number, name: string): void {
    this.getInput(input);
    this.inputNames[input] = name;
    this.changed();
  }

  /** Its settings, to read or change. It stands for Godot's `set_input_reset`, `is_input_reset` and their like. */
  getInput(input: number): TransitionInput {
    return this.#inputs[input] ?? fail(`The Transition has no input ${input}.`);
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    return new InputSwitch(this, node, [...this.#inputs]);
  }
}
