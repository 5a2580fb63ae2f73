/**
 * Plays a Transition node, by the rules in docs/playback-rules.md. A visit turns the request into a command, lets that
 * change the selection, and then plays the phase that the selection is in.
 */
import { atLeastCounting, isAbove } from '../values/approx.ts';
import type { Fader } from './crossfade.ts';
import type { GraphNode, Processor } from './graph-node.ts';
import { NO_TIME, type Timing } from './timing.ts';
import type { AnimationNodeTransition, TransitionInput } from './transition.ts';

const NO_INPUT = -1;

/** empty ─request→ holding ─request→ fading → holding. `replaying` is the one step in which an input starts over. */
type SwitchPhase = 'empty' | 'holding' | 'fading' | 'replaying';

type SwitchCommand = 'fadeTo' | 'jumpTo' | 'replay' | 'dropFade' | 'none';

/** `again` is the current input, if the game has asked for that once more and may do so. */
function commandFor(isOther: boolean, again: TransitionInput | undefined, restarts: boolean): SwitchCommand {
  if (isOther) return restarts ? 'jumpTo' : 'fadeTo';
  if (again?.reset) return 'replay';
  return again || restarts ? 'dropFade' : 'none';
}

/** Which inputs show, during one visit. Between visits it lies in the node's parameters, where Godot shows it. */
class InputSelection {
  current = NO_INPUT;
  previous = NO_INPUT;
  fadeLeft = 0.5;
  /** Whether the current input plays from its top in this visit. */
  rewinds = false;

  phaseAfter(command: SwitchCommand): SwitchPhase {
    if (this.current === NO_INPUT) return 'empty';
    if (command === 'replay') return 'replaying';
    return this.previous < 0 ? 'holding' : 'fading';
  }
}

export class InputSwitch implements Processor {
  readonly #settings: AnimationNodeTransition;
  readonly #node: GraphNode;
  readonly #inputs: readonly TransitionInput[];
  readonly #names: readonly string[];
  readonly #slots: Record<'name' | 'request' | 'current' | 'previous' | 'fade', number>;
  readonly #selection = new InputSelection();
  #fader: Fader | undefined;

  constructor(settings: AnimationNodeTransition, node: GraphNode, inputs: readonly TransitionInput[]) {
    this.#settings = settings;
    this.#node = node;
    this.#inputs = inputs;
    this.#names = [...settings.inputNames];
    this.#slots = {
      name: node.declare('current_state', NO_INPUT, 'read', this.#names),
      request: node.declare('transition_request', NO_INPUT, 'write', this.#names),
      current: node.declare('current_index', NO_INPUT, 'read'),
      previous: node.declare('prev_index', NO_INPUT, 'whole'),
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
    const selection = this.#load();
    const phase = selection.phaseAfter(this.#obey(selection));
    if (phase === 'empty') return NO_TIME;
    if (!node.looksAhead) this.#fader?.beforePlay?.();
    const current = node.ask(node.inputs[selection.current]);
    if (phase === 'replaying') {
      current.rewind();
      return current.run();
    }
    if (this.#settings.sync) this.#keepOthersInTime(selection);
    const timing = phase === 'holding' ? this.#hold(selection, current) : this.#fade(selection, current);
    node.evaluation.out[this.#slots.fade] = selection.fadeLeft;
    return timing;
  }

  /** An edit may have removed the inputs that were showing. */
  #load(): InputSelection {
    const { state } = this.#node.evaluation;
    const { current, previous, fade } = this.#slots;
    const { length } = this.#node.inputs;
    const selection = this.#selection;
    selection.current = Math.max(state[current] | 0, NO_INPUT);
    selection.previous = state[previous] < length ? state[previous] | 0 : NO_INPUT;
    selection.fadeLeft = state[fade];
    selection.rewinds = false;
    if (selection.current >= length) this.#select(selection, length > 0 ? 0 : NO_INPUT);
    return selection;
  }

  #select(selection: InputSelection, input: number): void {
    const { out } = this.#node.evaluation;
    out[this.#slots.current] = out[this.#slots.name] = selection.current = input;
  }

  #obey(selection: InputSelection): SwitchCommand {
    const node = this.#node;
    const slots = this.#slots;
    const { state, out } = node.evaluation;
    const request = state[slots.request] | 0;
    const isOther = request >= 0 && request !== selection.current;
    const isAgain = request >= 0 && !isOther && this.#settings.allowTransitionToSelf;
    const command = commandFor(isOther, isAgain ? this.#inputs[request] : undefined, node.restarts);
    if (isOther) this.#switchTo(selection, request, command === 'jumpTo');
    else if (command !== 'none') selection.fadeLeft = 0;
    if (command !== 'none' && command !== 'fadeTo') {
      selection.previous = NO_INPUT;
      out[slots.fade] = 0;
    }
    out[slots.request] = NO_INPUT;
    out[slots.previous] = selection.previous;
    return command;
  }

  #switchTo(selection: InputSelection, input: number, jumps: boolean): void {
    const { evaluation, inputs, path, looksAhead, seeked } = this.#node;
    const { xfadeTime } = this.#settings;
    const from = selection.current === NO_INPUT ? undefined : inputs[selection.current];
    const fader = looksAhead ? undefined : this.#fader;
    const reached = selection.previous < 0 ? 1 : 1 - this.#outgoingWeight(selection);
    selection.fadeLeft = (from && fader?.begin(from, inputs[input], xfadeTime, reached)) ?? xfadeTime;
    selection.rewinds = this.#inputs[input].reset && !seeked && !fader?.outgoing?.has(inputs[input]);
    selection.previous = selection.current;
    this.#select(selection, input);
    if (looksAhead) return;
    evaluation.character.announce('transition_started', path, this.#names[input]);
    if (jumps || !from) this.#announceFinish(selection);
  }

  #keepOthersInTime({ current, previous }: InputSelection): void {
    const node = this.#node;
    const { inputs } = node;
    const outgoing = previous < 0 ? undefined : this.#fader?.outgoing;
    for (let i = 0; i < inputs.length; i++) {
      if (i === current || i === previous || outgoing?.has(inputs[i])) continue;
      node.ask(inputs[i]).weight = 0;
      inputs[i].run();
    }
  }

  /** An input that advances by itself asks for the next one as the game would, so that comes in the following step. */
  #hold(selection: InputSelection, current: GraphNode): Timing {
    const { autoAdvance, breakLoopAtEnd } = this.#inputs[selection.current];
    const timing = current.run();
    if (autoAdvance && !isAbove(timing.remaining(breakLoopAtEnd), this.#settings.xfadeTime)) {
      current.evaluation.out[this.#slots.request] = (selection.current + 1) % this.#inputs.length;
    }
    return timing;
  }

  #fade(selection: InputSelection, current: GraphNode): Timing {
    const previous = this.#node.ask(this.#node.inputs[selection.previous]);
    const outgoing = this.#fader?.outgoing;
    this.#share(selection, current, previous);
    outgoing?.weigh(current);
    const timing = current.run();
    if (outgoing) outgoing.run(previous, current);
    else previous.run();
    if (!this.#node.seeked) this.#age(selection);
    return timing;
  }

  /** With no fade time the old input gets one more step, at no weight, and a seek reaches it only to keep it in time. */
  #share(selection: InputSelection, current: GraphNode, previous: GraphNode): void {
    if (selection.rewinds) current.rewind();
    if (this.#settings.xfadeTime > 0) {
      const weight = this.#outgoingWeight(selection);
      current.weight = atLeastCounting(Math.fround(1 - weight));
      previous.weight = atLeastCounting(weight);
    } else {
      previous.weight = 0;
      previous.seeked &&= this.#settings.sync;
    }
  }

  /** A fade ends in the step after its time has run out. */
  #age(selection: InputSelection): void {
    const { evaluation, delta } = this.#node;
    const isOver = !isAbove(selection.fadeLeft, 0);
    selection.fadeLeft -= Math.abs(delta);
    if (!isOver) return;
    evaluation.out[this.#slots.previous] = NO_INPUT;
    if (evaluation.out === evaluation.state) this.#announceFinish(selection);
  }

  /** Godot's fade overshoots by part of a step, so its last weight can be below 0. Our own kinds of fade are spared that. */
  #outgoingWeight({ fadeLeft }: InputSelection): number {
    const { xfadeTime, xfadeCurve } = this.#settings;
    if (!(xfadeTime > 0)) return 0;
    const left = Math.fround((this.#fader ? Math.max(fadeLeft, 0) : fadeLeft) / xfadeTime);
    return xfadeCurve ? xfadeCurve.sample(left) : left;
  }

  #announceFinish({ current }: InputSelection): void {
    this.#node.evaluation.character.announce('transition_finished', this.#node.path, this.#names[current]);
  }
}
