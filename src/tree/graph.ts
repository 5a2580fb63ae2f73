import { Sources } from '../base/editable.ts';
import { fail } from '../base/errors.ts';
import type { MixerExtension } from '../mixer/extension.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { Program } from '../mixer/program.ts';
import type { Step } from '../mixer/step.ts';
import type { AnimationNode } from './animation-node.ts';
import { type Character, createState, Evaluation, NOBODY } from './evaluation.ts';
import { GraphNode } from './graph-node.ts';
import { type Access, Parameter, type ParameterValue } from './parameter.ts';
import type { Machine } from './state-machine/machine.ts';

const MAX_DEPTH = 100;
/** A machine looks ahead into each state that it enters, so every level of nesting triples the cost of a first step. */
const MAX_MACHINE_DEPTH = 12;
/** A step recurses along a blend tree's connections, and must fit on the stack. */
const MAX_CHAIN = 500;

/** A graph of descriptions, compiled against a mixer's clips. It is shared, and a character is only its slots' values. */
export class Graph {
  declare readonly description: AnimationNode | null;
  declare readonly program: Program;
  readonly sources: Sources = new Sources();
  readonly evaluation: Evaluation = new Evaluation();
  readonly parameters: Map<string, Parameter> = new Map();
  /** The halves of the vector parameters, as in `parameters/blend_position:x`. */
  readonly parts: Map<string, Parameter> = new Map();
  /** The name and initial value of each slot. */
  readonly names: string[] = [];
  readonly initial: number[] = [];
  /** By the path of their playback. */
  readonly machines: Map<string, Machine> = new Map();
  /** Those paths, in the order of the machines' indices. */
  declare readonly playbacks: readonly string[];
  /** What the mixer of each character needs for this graph. */
  readonly extensions: Set<(mixer: AnimationMixer) => MixerExtension> = new Set();
  /** Targets that every filter treats alike form a group, and weights are kept by group. This is each target's. */
  declare readonly groups: Uint16Array;
  readonly descriptions: Map<GraphNode, AnimationNode | undefined> = new Map();
  declare readonly root: GraphNode;
  /** Stands above the root, and gives it its weight. */
  readonly #top: GraphNode;
  /** The same graph, compiled again. A listener that advances a tree in mid-step needs scratch of its own. */
  #spare: Graph | undefined;
  /** The slots that hold the index of one of a node's named inputs. */
  readonly inputSlots: { path: string; names: readonly string[]; slots: readonly number[] }[] = [];
  #chain = 0;

  constructor(description: AnimationNode | null, program: Program) {
    this.description = description;
    this.program = program;
    this.#top = this.scratchNode('');
    this.root = this.add('parameters', description ?? undefined);
    for (const [node, own] of this.descriptions) {
      if (node.inputs.length >= (own?.getInputCount() ?? 0)) continue;
      node.assign({ process: () => node.refuse('it has inputs, which only a blend tree connects') });
    }
    this.playbacks = [...this.machines.keys()];
    this.groups = this.#groupTargets();
    this.#top.share = 1;
    this.evaluation.discarded = createState(this.initial);
  }

  /** Compiles a description, and all below it. Without one, the node plays nothing. */
  add(path: string, description?: AnimationNode): GraphNode {
    if (path.split('/').length > MAX_DEPTH) fail('A graph holds itself, or is nested too deeply.');
    const node = new GraphNode(this, path);
    this.descriptions.set(node, description);
    if (description) {
      this.sources.add(description);
      node.assign(description.compile(node));
    }
    return node;
  }

  /** Returns the machine's index. */
  addMachine(playback: string, machine: Machine): number {
    const outer = [...this.machines.keys()].filter((other) => playback.startsWith(other.slice(0, -'playback'.length)));
    if (outer.length >= MAX_MACHINE_DEPTH)
      fail(`"${playback}" lies within more than ${MAX_MACHINE_DEPTH - 1} other state machines.`);
    return this.machines.set(playback, machine).size - 1;
  }

  /** Compiles nodes that a step may reach through so many more connections. */
  withinChain(length: number, compile: () => void): void {
    this.#chain += length;
    if (this.#chain > MAX_CHAIN) fail(`A graph has a chain of more than ${MAX_CHAIN} blend-tree nodes.`);
    compile();
    this.#chain -= length;
  }

  /** A node that the game has no parameters for. */
  scratchNode(path: string): GraphNode {
    const node = this.add(`${path}:`);
    for (const name of this.names.slice(node.slot)) this.parameters.delete(name);
    return node;
  }

  /** Returns the slot. A name that is known already keeps the one that it has. */
  declare(name: string, initial: ParameterValue, access: Access = 'write', choices?: readonly string[]): number {
    const parameter = this.parameters.get(name) ?? new Parameter(name, this.names.length, initial, access, choices);
    if (!this.parameters.has(name)) {
      this.parameters.set(name, parameter);
      if (typeof initial !== 'object') this.names.push(name);
      else
        for (const part of [`${name}:x`, `${name}:y`])
          this.parts.set(part, new Parameter(part, this.names.push(part) - 1, 0, access));
      this.initial.push(...[initial].flat().map(Number));
    }
    return parameter.slot;
  }

  warn(message: string): void {
    this.program.key.template.warn(message);
  }

  /** Fills the step's weighted clips. Returns false if some node could not play. */
  run(character: Character, step: Step, restarts: boolean): boolean {
    const { evaluation } = this;
    if (evaluation.isRunning) {
      this.#spare ??= new Graph(this.description, this.program);
      return this.#spare.run(character, step, restarts);
    }
    evaluation.character = character;
    evaluation.state = evaluation.out = character.state;
    evaluation.machineStates = character.machineStates;
    evaluation.clips = step.clips;
    evaluation.isValid = evaluation.isRunning = true;
    const top = this.#top;
    top.time = 0;
    top.delta = step.delta;
    top.begin(restarts, evaluation.skipsShortPaths);
    try {
      top.pass(this.root);
    } finally {
      evaluation.isRunning = false;
      evaluation.character = NOBODY;
    }
    return evaluation.isValid;
  }

  #groupTargets(): Uint16Array {
    const filters = [...this.descriptions].filter(([, description]) => description?.filterEnabled);
    const signatures = this.program.targets.all.map(({ path }) =>
      filters.map(([, description]) => Number(description?.isPathFiltered(path))).join(''),
    );
    const distinct = [...new Set(signatures)];
    for (const node of this.descriptions.keys()) node.weights = new Float32Array(distinct.length || 1);
    for (const [i, [node]] of filters.entries()) node.filtered = Uint8Array.from(distinct, (bits) => Number(bits[i]));
    return Uint16Array.from(signatures, (bits) => distinct.indexOf(bits));
  }
}

const graphs = /* @__PURE__ */ new WeakMap<Program, WeakMap<object, Graph>>();

export function graphFor(description: AnimationNode | null, program: Program): Graph {
  const byRoot = graphs.get(program) ?? new WeakMap<object, Graph>();
  const known = byRoot.get(description ?? program);
  const graph = known && !known.sources.stale ? known : new Graph(description, program);
  graphs.set(program, byRoot.set(description ?? program, graph));
  return graph;
}
