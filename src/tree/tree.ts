import type { Archive } from '../base/archive.ts';
import { fail, UnknownNameError } from '../base/errors.ts';
import { DISCRETE_FORCE_CONTINUOUS } from '../mixer/callback-modes.ts';
import { AnimationMixer, MIXER_PROPERTIES } from '../mixer/mixer.ts';
import type { Program } from '../mixer/program.ts';
import type { MixerSignals } from '../mixer/signals.ts';
import type { Step } from '../mixer/step.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { ValueInput } from '../values/value.ts';
import type { AnimationNode } from './animation-node.ts';
import { createState, type StateSignal } from './evaluation.ts';
import { type Graph, graphFor } from './graph.ts';
import { PlayingClips } from './interruption.ts';
import type { Parameter } from './parameter.ts';
import { serializeInputs } from './saved-inputs.ts';
import type { Machine } from './state-machine/machine.ts';
import type { MachineState } from './state-machine/machine-state.ts';
import type { AnimationNodeStateMachinePlayback } from './state-machine/playback.ts';

const PROPERTIES = [...MIXER_PROPERTIES, 'advance_expression_base_node', 'anim_player'];
const NO_STATE = /* @__PURE__ */ createState([0]);

/**
 * Godot's AnimationTree, with its members in camelCase. Parameters keep their paths.
 *
 *     const tree = scene.tree();
 *     tree.set('parameters/Move/blend_position', [1, 0]);
 *     tree.playback().travel('Run');
 */
export class AnimationTree extends AnimationMixer {
  /** The graph. Characters of one asset share it. */
  treeRoot: AnimationNode | null = null;
  /** The node whose bound object advance expressions run on. */
  advanceExpressionBaseNode = '.';
  /** Set this to have them run on another object. */
  expressionContext: object | undefined;
  /** A whole number that decides this character's random delays, and moves on with each. */
  seed = 0;
  /** @internal */
  state: number[] = NO_STATE;
  /** @internal */
  machineStates: readonly MachineState[] = [];
  /** @internal What the file stores. They apply at the first compile. */
  initialParameters: ReadonlyMap<string, ValueInput> | undefined;
  readonly #playing = new PlayingClips();
  #animPlayer = '';
  #graph: Graph | undefined;
  #restarts = true;
  #detach: readonly (() => void)[] = [];
  #base: { path: string; node: SceneNode | undefined } | undefined;
  #playbacks: Map<string, AnimationNodeStateMachinePlayback> | undefined;

  /** @internal */
  constructor(node: SceneNode) {
    super(node);
    this.deterministic = true;
    this.callbackModeDiscrete = DISCRETE_FORCE_CONTINUOUS;
  }

  /** The path of the AnimationPlayer whose libraries and root node the tree uses in place of its own. */
  get animPlayer(): string {
    return this.#animPlayer;
  }

  set animPlayer(path: string) {
    const player = path ? this.node.getNode(path).driver : this;
    this.source = player instanceof AnimationMixer ? player : fail(`"${path}" is not an AnimationPlayer.`);
    this.#animPlayer = path;
  }

  /** The playback of the root state machine, or of a nested one such as `parameters/Combat/playback`. */
  playback(path = 'parameters/playback'): AnimationNodeStateMachinePlayback {
    const machine = this.machine(path);
    this.#playbacks ??= new Map();
    const playback = this.#playbacks.get(path) ?? machine.createPlayback(this);
    this.#playbacks.set(path, playback);
    return playback;
  }

  /** Every path that `get` takes, those of playbacks included. */
  getParameterList(): string[] {
    return [...this.graph.parameters.keys(), ...this.graph.machines.keys()];
  }

  /** The description whose parameters are under `path`, as in `parameters/Move`. It must be of the given class. */
  getGraphNode<Kind extends AnimationNode>(path: string, kind: abstract new () => Kind): Kind {
    const found = new Map<string, Kind>();
    for (const [node, description] of this.graph.descriptions)
      if (description instanceof kind) found.set(node.path, description);
    const description = found.get(path);
    if (!description) throw new UnknownNameError('such graph node as', path, found.keys());
    return description;
  }

  /** Sets a parameter, or a property by Godot's name. */
  override set(property: string, value: ValueInput): void {
    const parameter = this.#parameter(property);
    if (parameter && !parameter.isReadOnly) parameter.write(this.state, value);
    else if (parameter || this.graph.machines.has(property)) fail(`"${property}" is read-only.`);
    else super.set(property, value);
  }

  /** @internal */
  override get propertyNames(): readonly string[] {
    return PROPERTIES;
  }

  /** @internal Up to date with every edit. */
  get graph(): Graph {
    return this.#graphOf(this.program);
  }

  /** @internal */
  machine(path: string): Machine {
    const { machines } = this.graph;
    const machine = machines.get(path);
    if (!machine) throw new UnknownNameError('playback', path, machines.keys());
    return machine;
  }

  /** @internal */
  override readProperty(name: string): unknown {
    const value = this.#parameter(name)?.read(this.state);
    return value ?? (this.graph.machines.has(name) ? this.playback(name) : super.readProperty(name));
  }

  /** @internal */
  expressionSelf(): unknown {
    if (this.expressionContext) return this.expressionContext;
    const path = this.advanceExpressionBaseNode;
    if (this.#base?.path !== path) this.#base = { path, node: (path && this.node.getNodeOrNull(path)) || undefined };
    return this.#base.node;
  }

  /** @internal Mulberry32. */
  random(): number {
    this.seed = (this.seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.seed ^ (this.seed >>> 15), this.seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  /** @internal */
  announce<Signal extends keyof MixerSignals>(signal: Signal, ...args: MixerSignals[Signal]): void {
    if (this.isHeard(signal)) this.dispatcher.defer(() => this.emit(signal, ...args));
  }

  /** @internal */
  announceState(path: string, signal: StateSignal, state: string): void {
    const playback = this.#playbacks?.get(path);
    if (playback?.isHeard(signal)) playback.emit(signal, state);
  }

  /** @internal */
  postpone(error: unknown): void {
    this.dispatcher.postpone(error);
  }

  /** @internal */
  cut(seconds: number): void {
    for (const extension of this.blender.extensions) extension.cut?.(seconds);
  }

  /** @internal */
  override serialize(archive: Archive): void {
    const { graph } = this;
    super.serialize(archive);
    if (archive.restores) this.#playing.count = 0;
    this.#restarts = archive.value('restarts', this.#restarts);
    this.seed = archive.value('seed', this.seed);
    archive.open('parameters');
    archive.numbers(graph.names, this.state);
    archive.close();
    serializeInputs(archive, graph, this.state);
    for (let i = 0; i < this.machineStates.length; i++) this.machineStates[i].serialize(archive, graph.playbacks[i]);
  }

  /** @internal */
  override release(): void {
    super.release();
    for (const playback of this.#playbacks?.values() ?? []) playback.removeListeners();
    this.expressionContext = undefined;
  }

  /** @internal */
  protected override drive(step: Step, program: Program): boolean {
    if (this.treeRoot === null) return false;
    const graph = this.#graphOf(program);
    const restarts = this.#restarts;
    this.#restarts = false;
    const isValid = graph.run(this, step, restarts);
    this.#playing.note(step.clips);
    return isValid;
  }

  /** @internal */
  protected override activeChanged(): void {
    this.#restarts = this.active;
    this.#playing.count = 0;
    super.activeChanged();
  }

  /** @internal */
  protected override watchFor(name: string | undefined, abandoned: (clip: string) => void): () => void {
    return this.extend(this.#playing.watch(name, (clip) => this.dispatcher.defer(() => abandoned(clip))));
  }

  /** @internal */
  protected override unknownProperty(name: string): UnknownNameError {
    return new UnknownNameError('parameter', name, [...this.getParameterList(), ...PROPERTIES]);
  }

  #parameter(name: string): Parameter | undefined {
    const { parameters, parts } = this.graph;
    return parameters.get(name) ?? parts.get(name);
  }

  #graphOf(program: Program): Graph {
    const graph = this.#graph;
    if (graph?.program === program && graph.description === this.treeRoot && !graph.sources.stale) return graph;
    return this.#adopt(graphFor(this.treeRoot, program));
  }

  /** State carries over by name. */
  #adopt(graph: Graph): Graph {
    const old = this.#graph;
    const state = createState(graph.initial);
    const carried = old ? [...old.parameters].map(([name, one]) => [name, one.read(this.state)] as const) : [];
    for (const [name, value] of old ? carried : (this.initialParameters ?? [])) {
      try {
        graph.parameters.get(name)?.write(state, value);
      } catch {
        // Files keep the values of nodes that have since become something else, and Godot passes over those too.
      }
    }
    this.machineStates = Array.from(
      graph.machines,
      ([path, machine]) => this.machineStates[old?.machines.get(path)?.index ?? -1] ?? machine.createState(),
    );
    this.state = state;
    this.#graph = graph;
    this.#restarts ||= old?.description !== graph.description;
    for (const detach of this.#detach) detach();
    this.#detach = Array.from(graph.extensions, (create) => this.extend(create(this)));
    return graph;
  }
}
