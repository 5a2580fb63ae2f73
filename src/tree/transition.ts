import { fail } from '../base/errors.ts';
import { definedOf, type Settings } from '../base/settings.ts';
import { atLeastCounting, isAbove } from '../values/approx.ts';
import type { Curve } from '../values/curve.ts';
import { AnimationNodeSync } from './animation-node.ts';
import type { Crossfade, Fader } from './crossfade.ts';
import type { GraphNode, Processor } from './graph-node.ts';
import { NO_TIME, type Timing } from './timing.ts';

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
    return new Switch(this, node, [...this.#inputs]);
  }
}

class Switch implements Processor {
  readonly #settings: AnimationNodeTransition;
  readonly #node: GraphNode;
  readonly #inputs: readonly TransitionInput[];
  readonly #names: readonly string[];
  #fader: Fader | undefined;
  readonly #slots: Record<'name' | 'request' | 'current' | 'previous' | 'fade', number>;
  // This visit's view of the switch. An input of -1 is none.
  #current = 0;
  #previous = 0;
  #fadeLeft = 0.5;
  #rewinds = false;

  constructor(settings: AnimationNodeTransition, node: GraphNode, inputs: readonly TransitionInput[]) {
    this.#settings = settings;
    this.#node = node;
    this.#inputs = inputs;
    this.#names = [...settings.inputNames];
    this.#slots = {
      name: node.declare('current_state', -1, 'read', this.#names),
      request: node.declare('transition_request', -1, 'write', this.#names),
      current: node.declare('current_index', -1, 'read'),
      previous: node.declare('prev_index', -1, 'whole'),
      fade: node.declare('prev_xfading', 0),
    };
    const { name, request, current, previous } = this.#slots;
    node.graph.inputSlots.push({ path: node.path, names: this.#names, slots: [name, request, current, previous] });
  }

  link(): void {
    this.#fader = this.#settings.crossfade?.compile(this.#node, this.#node.inputs);
  }

  process(): Timing {
    const node = this.#node;
    const slots = this.#slots;
    const { evaluation, inputs } = node;
    const { state, out } = evaluation;
    const { allowTransitionToSelf, sync } = this.#settings;
    const request = state[slots.request] | 0;
    this.#current = state[slots.current] | 0;
    this.#previous = state[slots.previous] | 0;
    this.#fadeLeft = state[slots.fade];
    this.#rewinds = false;
    // An edit may have removed an input.
    if (this.#current >= inputs.length) out[slots.current] = out[slots.name] = this.#current = 0;
    if (this.#previous >= inputs.length) out[slots.previous] = this.#previous = -1;
    out[slots.request] = -1;
    const repeats = request >= 0 && request === this.#current && allowTransitionToSelf;
    const switches = request >= 0 && request !== this.#current;
    if (switches) this.#switchTo(request);
    if (repeats || node.restarts) {
      out[slots.previous] = this.#previous = -1;
      out[slots.fade] = 0;
      if (!switches) this.#fadeLeft = 0;
    }
    if (!inputs[this.#current]) return NO_TIME;
    if (!node.looksAhead) this.#fader?.beforePlay?.();
    const current = node.ask(inputs[this.#current]);
    if (repeats && this.#inputs[request].reset) {
      current.rewind();
      return current.run();
    }
    if (sync) this.#keepOthersInTime();
    const timing = this.#previous < 0 ? this.#hold(current) : this.#fade(current);
    evaluation.out[slots.fade] = this.#fadeLeft;
    return timing;
  }

  #switchTo(input: number): void {
    const { evaluation, inputs, path, looksAhead, seeked } = this.#node;
    const slots = this.#slots;
    const from = inputs[this.#current];
    const fader = looksAhead ? undefined : this.#fader;
    const { xfadeTime } = this.#settings;
    const reached = this.#previous < 0 ? 1 : 1 - this.#outgoingWeight();
    this.#fadeLeft = (from && fader?.begin(from, inputs[input], xfadeTime, reached)) ?? xfadeTime;
    this.#rewinds = this.#inputs[input].reset && !seeked && !fader?.outgoing?.has(inputs[input]);
    evaluation.out[slots.previous] = this.#previous = this.#current;
    evaluation.out[slots.current] = evaluation.out[slots.name] = this.#current = input;
    if (!looksAhead) evaluation.character.announce('transition_started', path, this.#names[input]);
    if (!looksAhead && (!from || this.#node.restarts)) this.#finish();
  }

  #keepOthersInTime(): void {
    const node = this.#node;
    const { inputs } = node;
    const outgoing = this.#previous < 0 ? undefined : this.#fader?.outgoing;
    for (let i = 0; i < inputs.length; i++) {
      if (i === this.#current || i === this.#previous || outgoing?.has(inputs[i])) continue;
      node.ask(inputs[i]).weight = 0;
      inputs[i].run();
    }
  }

  #hold(current: GraphNode): Timing {
    const { autoAdvance, breakLoopAtEnd } = this.#inputs[this.#current];
    const timing = current.run();
    if (autoAdvance && !isAbove(timing.remaining(breakLoopAtEnd), this.#settings.xfadeTime)) {
      current.evaluation.out[this.#slots.request] = (this.#current + 1) % this.#inputs.length;
    }
    return timing;
  }

  #fade(current: GraphNode): Timing {
    const node = this.#node;
    const { xfadeTime, sync } = this.#settings;
    const outgoing = this.#fader?.outgoing;
    const previous = node.ask(node.inputs[this.#previous]);
    const weight = this.#outgoingWeight();
    current.weight = xfadeTime > 0 ? atLeastCounting(Math.fround(1 - weight)) : 1;
    previous.weight = xfadeTime > 0 ? atLeastCounting(weight) : 0;
    previous.seeked &&= sync || xfadeTime > 0;
    if (this.#rewinds) current.rewind();
    outgoing?.weigh(current);
    const timing = current.run();
    if (outgoing) outgoing.run(previous, current);
    else previous.run();
    if (node.seeked) return timing;
    if (!isAbove(this.#fadeLeft, 0)) {
      node.evaluation.out[this.#slots.previous] = -1;
      if (node.evaluation.out === node.evaluation.state) this.#finish();
    }
    this.#fadeLeft -= Math.abs(node.delta);
    return timing;
  }

  /** Godot's fade overshoots by part of a step, so its last weight can be below 0. Ours are spared that. */
  #outgoingWeight(): number {
    const { xfadeTime, xfadeCurve } = this.#settings;
    if (!(xfadeTime > 0)) return 0;
    const left = Math.fround((this.#fader ? Math.max(this.#fadeLeft, 0) : this.#fadeLeft) / xfadeTime);
    return xfadeCurve ? xfadeCurve.sample(left) : left;
  }

  #finish(): void {
    this.#node.evaluation.character.announce('transition_finished', this.#node.path, this.#names[this.#current]);
  }
}
