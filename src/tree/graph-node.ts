/**
 * A node of a compiled graph. A request goes down from the root, and timings come back up:
 *
 *     Blend2 ── ask(walk).weight = 0.75 ──▶ Animation ──▶ "walk" at 0.75
 *            └─ ask(run).weight = 0.25 ───▶ Animation ──▶ "run" at 0.25
 *
 * Requests lie in the nodes' own fields, because V8 allocates to pass a fraction to a function. For the same reason all
 * kinds of node are of this one class, and differ in their `Processor`.
 */
import type { Clip, WeightedClip } from '../mixer/weighted-clips.ts';
import { isWeightless, isZero, LEAST_WEIGHT } from '../values/approx.ts';
import type { Evaluation } from './evaluation.ts';
import type { Graph } from './graph.ts';
import { NO_TIME, type Timing } from './timing.ts';

// How a parent's filter applies to the weight that it gives a child.
export const FILTER_IGNORE = 0;
/** The filtered tracks take the weight, and the others none. */
export const FILTER_PASS = 1;
/** The other way round. */
export const FILTER_STOP = 2;
/** The filtered tracks take the weight, and the others a full one. */
export const FILTER_BLEND = 3;

// The flags of a request.
const SEEKED = 1;
const EXTERNAL = 2;
const LOOKS_AHEAD = 4;
/** Means nothing, but any flag keeps a node off its short path. */
const THOROUGH = 8;

export interface Processor {
  /** Answers the request in its node. The timing holds until the same branch is visited again. */
  process(): Timing;
  /** Runs once its node has its inputs. */
  link?(): void;
}

export const IDLE: Processor = { process: () => NO_TIME };

export class GraphNode {
  declare readonly graph: Graph;
  declare readonly evaluation: Evaluation;
  /** Where its parameters are, as in `parameters/Move`. */
  declare readonly path: string;
  declare readonly name: string;
  /** The first of its slots `current_length`, `current_position` and `current_delta`. */
  declare readonly slot: number;
  processor: Processor = IDLE;
  /** Kept here, which spares a lookup among every kind of processor at each visit. */
  #process: () => Timing = IDLE.process;
  /** In a blend tree, what feeds each input. */
  inputs: readonly GraphNode[] = [];
  /** 1 for each of the graph's track groups that its filter names. Absent when the filter is off. */
  filtered: Uint8Array | undefined;
  /** Its share of the pose. Below a filter that differs by track group: it is then in `weights`, and this is the largest. */
  share = 0.5;
  isUniform = true;
  weights: Float32Array = new Float32Array();

  // The request.
  parent: GraphNode = this;
  weight = 0.5;
  time = 0.5;
  delta = 0.5;
  /** In one number they are handed on, and found to be clear, several times as quickly. */
  #flags = 0;

  constructor(graph: Graph, path: string) {
    this.graph = graph;
    this.evaluation = graph.evaluation;
    this.path = path;
    this.name = path.slice(path.lastIndexOf('/') + 1);
    this.slot = this.declare('current_length', 0, 'read');
    this.declare('current_position', 0, 'read');
    this.declare('current_delta', 0, 'read');
  }

  /** Whether the request is for an ordinary step, with none of the next three set. */
  get isPlain(): boolean {
    return this.#flags === 0;
  }

  /** Whether `time` is jumped to. */
  get seeked(): boolean {
    return (this.#flags & SEEKED) !== 0;
  }

  set seeked(isSet: boolean) {
    this.#flag(SEEKED, isSet);
  }

  /** A jump that the game asked for is external, and counts as time elapsed. */
  get external(): boolean {
    return (this.#flags & EXTERNAL) !== 0;
  }

  set external(isSet: boolean) {
    this.#flag(EXTERNAL, isSet);
  }

  /** Whether only the timing is wanted, and nothing may change. */
  get looksAhead(): boolean {
    return (this.#flags & LOOKS_AHEAD) !== 0;
  }

  set looksAhead(isSet: boolean) {
    this.#flag(LOOKS_AHEAD, isSet);
  }

  /** Whether the request is to start again from the top. */
  get restarts(): boolean {
    return this.seeked && !this.external && isZero(this.time);
  }

  /** Where it was after its last visit. */
  get position(): number {
    return this.evaluation.state[this.slot + 1];
  }

  assign(processor: Processor): this {
    this.processor = processor;
    this.#process = processor.process;
    return this;
  }

  /** Gives each character a slot, and the game a parameter. The initial value's type is the parameter's. */
  declare(...[name, ...rest]: Parameters<Graph['declare']>): number {
    return this.graph.declare(`${this.path}/${name}`, ...rest);
  }

  /** Hands this node's request on at full weight. Adjust it in the child, then `run` that. */
  ask(child: GraphNode): GraphNode {
    child.parent = this;
    child.weight = 1;
    child.time = this.time;
    child.delta = this.delta;
    child.#flags = this.#flags;
    return child;
  }

  /** Makes the request of the node above the root. */
  begin(restarts: boolean, isThorough: boolean): void {
    this.#flags = (restarts ? SEEKED : 0) | (isThorough ? THOROUGH : 0);
  }

  /** Turns the request into a jump to the start. */
  rewind(): void {
    this.time = 0;
    this.seeked = true;
  }

  /** Without `sync`, a branch that weighs nothing stands still. */
  run(filter: number = FILTER_IGNORE, sync = true): Timing {
    const { evaluation, slot, parent } = this;
    const { state } = evaluation;
    const isUniform = parent.isUniform === true && (filter === FILTER_IGNORE || parent.filtered === undefined);
    this.isUniform = isUniform;
    if (isUniform) this.share = Math.fround(parent.share * Math.fround(this.weight));
    else this.#weighGroups(filter);
    if (!this.seeked) {
      if (isWeightless(this.share) && !sync) this.delta = 0;
      this.time = state[slot + 1] + this.delta;
    } else if (this.external) this.delta = state[slot + 1] - this.time;
    evaluation.out = this.looksAhead ? evaluation.discarded : state;
    return this.#visit();
  }

  /** `ask(child).run()`, for a node that hands its request on unchanged. */
  pass(child: GraphNode, sync = true): Timing {
    const { evaluation, share, delta } = this;
    const isOrdinary =
      this.#flags === 0 && this.isUniform === true && share >= LEAST_WEIGHT && evaluation.out === evaluation.state;
    if (!isOrdinary) return this.ask(child).run(FILTER_IGNORE, sync);
    child.#flags = 0;
    child.isUniform = true;
    child.share = share;
    child.delta = delta;
    child.time = evaluation.state[child.slot + 1] + delta;
    return child.#visit();
  }

  /** Adds a clip to the step with this node's weights, for the caller to place in time. */
  play(clip: Clip): WeightedClip {
    const item = this.evaluation.clips.add(clip);
    if (this.isUniform === true) item.weight = this.share;
    else item.filter(this.graph.groups, this.weights);
    item.seeked = this.seeked;
    item.external = this.external;
    return item;
  }

  /** Gives up on the step, and says why. */
  refuse(cause: string): Timing {
    this.evaluation.isValid = false;
    this.graph.warn(`"${this.path}" does not play: ${cause}.`);
    return NO_TIME;
  }

  #visit(): Timing {
    const timing = this.#process.call(this.processor);
    const { slot } = this;
    const { out } = this.evaluation;
    out[slot] = timing.length;
    out[slot + 1] = timing.position;
    out[slot + 2] = timing.delta;
    return timing;
  }

  #flag(flag: number, isSet: boolean): void {
    this.#flags = isSet ? this.#flags | flag : this.#flags & ~flag;
  }

  #weighGroups(filter: number): void {
    const { weights, parent } = this;
    const filtered = filter === FILTER_IGNORE ? undefined : parent.filtered;
    const weight = Math.fround(this.weight);
    this.share = 0;
    for (let i = 0; i < weights.length; i++) {
      const takes = !filtered || (filtered[i] === 1) !== (filter === FILTER_STOP);
      weights[i] =
        (parent.isUniform ? parent.share : parent.weights[i]) * (takes ? weight : filter === FILTER_BLEND ? 1 : 0);
      this.share = Math.max(this.share, Math.abs(weights[i]));
    }
  }
}
