import { fail, UnknownNameError } from '../base/errors.ts';
import type { Value, ValueInput } from '../values/value.ts';
import { AnimationNodeSync } from './animation-node.ts';
import type { GraphNode, Processor } from './graph-node.ts';
import type { Parameter, ParameterValue } from './parameter.ts';
import { NO_TIME, type Timing } from './timing.ts';

export interface BlendInputOptions {
  /** Makes the input jump to this time, as a TimeSeek does. */
  seek?: number;
  /** Moves the input on by this, in place of the node's own step. */
  delta?: number;
  /** One of `AnimationNode`'s `FILTER_` constants. */
  filter?: number;
}

/** A custom node's view of one step, for one character. It holds only during the call. */
export interface NodeVisit {
  readonly delta: number;
  /** Whether the step is a jump to `time`. */
  readonly seeked: boolean;
  readonly time: number;
  /** Whether the tree is only looking ahead. Parameters then stay as they are, and the node should change nothing else. */
  readonly testOnly: boolean;
  getParameter<T extends Value = number>(name: string): T;
  setParameter(name: string, value: ValueInput): void;
  /** Plays an input, and returns its seconds to the end. The node takes its timing from its heaviest input. */
  blendInput(input: number, weight: number, options?: BlendInputOptions): number;
  /** Plays a clip at `time`, which it reached by moving `delta`. */
  blendAnimation(name: string, time: number, delta: number, weight: number): void;
}

/**
 * The base of a game's own kind of node. Characters share it, so what differs between them goes in `parameters`.
 *
 *     class Reverse extends AnimationNodeCustom {
 *       constructor() { super(['in']); }
 *       process(visit: NodeVisit): void { visit.blendInput(0, 1, { delta: -visit.delta }); }
 *     }
 */
export abstract class AnimationNodeCustom extends AnimationNodeSync {
  readonly #parameters: Readonly<Record<string, ParameterValue>>;

  /** Takes the names of the inputs, and the parameters with their initial values. */
  constructor(inputs: readonly string[] = [], parameters: Readonly<Record<string, ParameterValue>> = {}) {
    super(inputs);
    this.#parameters = parameters;
  }

  abstract process(visit: NodeVisit): void;

  /** @internal */
  compile(node: GraphNode): Processor {
    for (const [name, initial] of Object.entries(this.#parameters)) node.declare(name, initial);
    return new Visit(this, node, Object.keys(this.#parameters));
  }
}

class Visit implements NodeVisit, Processor {
  delta = 0.5;
  time = 0.5;
  seeked = false;
  testOnly = false;
  readonly #custom: AnimationNodeCustom;
  readonly #node: GraphNode;
  readonly #parameters: Map<string, Parameter | undefined>;
  #timing = NO_TIME;
  #heaviest = 0.5;

  constructor(custom: AnimationNodeCustom, node: GraphNode, names: readonly string[]) {
    this.#custom = custom;
    this.#node = node;
    this.#parameters = new Map(names.map((name) => [name, node.graph.parameters.get(`${node.path}/${name}`)]));
  }

  process(): Timing {
    const node = this.#node;
    this.delta = node.delta;
    this.time = node.time;
    this.seeked = node.seeked;
    this.testOnly = node.looksAhead;
    this.#timing = NO_TIME;
    this.#heaviest = -Infinity;
    try {
      this.#custom.process(this);
    } catch (error) {
      node.evaluation.character.postpone(error);
    }
    return this.#timing;
  }

  getParameter<T extends Value = number>(name: string): T {
    return this.#parameter(name).read(this.#node.evaluation.state) as T;
  }

  setParameter(name: string, value: ValueInput): void {
    if (!this.testOnly) this.#parameter(name).write(this.#node.evaluation.state, value);
  }

  blendInput(input: number, weight: number, options?: BlendInputOptions): number {
    const node = this.#node;
    const child = node.ask(node.inputs[input] ?? fail(`"${node.path}" has no input ${input}.`));
    child.weight = weight;
    child.delta = options?.delta ?? child.delta;
    if (options?.seek !== undefined) {
      child.time = options.seek;
      child.seeked = child.external = true;
    }
    const timing = child.run(options?.filter, this.#custom.sync);
    if (weight > this.#heaviest) {
      this.#heaviest = weight;
      this.#timing = timing;
    }
    return timing.remaining(false);
  }

  blendAnimation(name: string, time: number, delta: number, weight: number): void {
    const { clips } = this.#node.graph.program;
    const clip = clips.get(name);
    if (!clip) throw new UnknownNameError('animation', name, clips.keys());
    if (this.testOnly) return;
    const item = this.#node.play(clip);
    item.time = time;
    item.delta = delta;
    item.weight = Math.fround(item.weight * weight);
  }

  #parameter(name: string): Parameter {
    const parameter = this.#parameters.get(name);
    if (!parameter) throw new UnknownNameError('parameter', name, this.#parameters.keys());
    return parameter;
  }
}
