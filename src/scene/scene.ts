import { checkFinite, fail, UnknownNameError } from '../base/errors.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import { mixerClass } from '../mixer/mixer-class.ts';
import { Behaviour } from '../nodes/behaviour.ts';
import { nodesInGroup } from '../nodes/groups.ts';
import { dispose } from '../nodes/hierarchy.ts';
import { SceneInstance } from '../nodes/instance.ts';
import type { Extra, NodeClass } from '../nodes/node-class.ts';
import { anyNode } from '../nodes/node-methods.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { SceneTreeTimer } from '../nodes/scene-timer.ts';
import type { AnimationPlayer } from '../player/player.ts';
import type { AnimationTree } from '../tree/tree.ts';
import type { ValueInput } from '../values/value.ts';
import { SceneActor } from './actor.ts';
import type { Asset } from './asset.ts';
import type { LevelOfDetail } from './detail.ts';
import type { SnapshotBuffer } from './snapshot/buffer.ts';
import { restoreFromJson, type Snapshot, saveToJson } from './snapshot/snapshot.ts';

export interface InstantiateOptions {
  /** What the scene should do besides playing its mixers. */
  use?: readonly Extra[];
  /** A whole number that decides the copy's random delays. By default, copies count up from 0. */
  seed?: number;
}

/** What every scene runs. */
const CORE: Extra = { name: 'core', classes: [anyNode, mixerClass] };

/** The kinds of mixer are told apart by name, so that a scene brings the code of neither. */
function isNodeOf(mixer: AnimationMixer, type: string): boolean {
  return mixer.node.driver === mixer && mixer.node.data.lineage.includes(type);
}

/** One copy of an asset: the state of its nodes, players and trees. It knows no renderer. */
export class Scene {
  declare readonly asset: Asset;
  /** Its own AnimationPlayers and AnimationTrees in tree order, then any actors. */
  declare readonly mixers: readonly AnimationMixer[];
  /** @internal */
  declare readonly instance: SceneInstance;
  /** @internal The nodes that have an actor. It is replaced, never changed. */
  actorPaths: readonly string[] = [];

  /** @internal */
  constructor(asset: Asset, use: readonly Extra[], seed: number) {
    const instance = new SceneInstance(this, asset.template, seed);
    this.asset = asset;
    this.instance = instance;
    this.mixers = Array.from(asset.mixers, ([data, { create }]) => {
      const node = instance.node(data);
      const mixer = create(node);
      node.driver = mixer;
      return mixer;
    });
    for (const mixer of this.mixers) {
      asset.mixers.get(mixer.node.data)?.link?.(mixer);
      mixer.prepare();
    }
    for (const connect of asset.connections) connect(instance);
    this.use(CORE, ...use);
    instance.isStarting = false;
  }

  get disposed(): boolean {
    return this.instance.dispatcher.closed;
  }

  /** Set this to have `advance` update or pose the scene's own nodes less often. */
  get detail(): LevelOfDetail | undefined {
    return this.instance.rate as LevelOfDetail | undefined;
  }

  set detail(detail: LevelOfDetail | undefined) {
    this.instance.rate = detail;
  }

  /** Whether the whole tree is paused. Each node's `process_mode` says what that means for it. */
  get paused(): boolean {
    return this.instance.loop.paused;
  }

  set paused(paused: boolean) {
    this.instance.loop.paused = paused;
  }

  /** Godot's `Engine.time_scale`, for the whole tree. */
  get timeScale(): number {
    return this.instance.loop.timeScale;
  }

  set timeScale(scale: number) {
    checkFinite('timeScale', scale);
    this.instance.loop.timeScale = scale;
  }

  /** A node by its path from the root, as in `Body/Sprite2D` or `%Hitbox`. */
  node(path = '.'): SceneNode {
    return this.instance.root.getNode(path);
  }

  /** The group's members in the whole tree, in tree order. */
  getNodesInGroup(group: string): SceneNode[] {
    return nodesInGroup(this.instance.loop.instances, group);
  }

  getFirstNodeInGroup(group: string): SceneNode | null {
    return this.getNodesInGroup(group)[0] ?? null;
  }

  /** Calls a method on each of the group's members that has it. */
  callGroup(group: string, method: string, ...args: ValueInput[]): void {
    for (const node of this.getNodesInGroup(group))
      if (!node.isFreed && node.hasMethod(method)) node.call(method, ...args);
  }

  /** A timer of the tree's, as in `await scene.createTimer(0.5).finished()`. With `processAlways`, it ignores a pause. */
  createTimer(
    seconds: number,
    processAlways = true,
    processInPhysics = false,
    ignoreTimeScale = false,
  ): SceneTreeTimer {
    checkFinite("A timer's seconds", seconds);
    const { loop } = this.instance;
    const phase = processInPhysics ? 'physics' : 'idle';
    const timer = new SceneTreeTimer(loop.instances[0].dispatcher, seconds, processAlways, phase, ignoreTimeScale);
    if (this.disposed) timer.abandon();
    else loop.timers.add(timer);
    return timer;
  }

  /** The path may be left out where the scene has one tree. */
  tree(path?: string): AnimationTree {
    return this.#mixer('AnimationTree', path, (mixer): mixer is AnimationTree => isNodeOf(mixer, 'AnimationTree'));
  }

  /** The path may be left out where the scene has one player. */
  player(path?: string): AnimationPlayer {
    return this.#mixer('AnimationPlayer', path, (mixer): mixer is AnimationPlayer =>
      isNodeOf(mixer, 'AnimationPlayer'),
    );
  }

  /** Plays the clips of a player or tree by weight. The path may be left out where only one has clips of its own. */
  actor(path?: string): SceneActor {
    const { node, source } = this.#mixer(
      'AnimationMixer',
      path,
      (mixer): mixer is AnimationMixer => mixer.node.driver === mixer && (path !== undefined || mixer.source === mixer),
    );
    let actor = this.mixers.find((mixer): mixer is SceneActor => mixer instanceof SceneActor && mixer.node === node);
    if (!actor) {
      actor = new SceneActor(node, source);
      (this.mixers as AnimationMixer[]).push(actor);
      this.actorPaths = [...this.actorPaths, node.path];
      this.instance.addBehaviour(new Behaviour('', mixerClass as NodeClass<unknown>, node, actor));
    }
    return actor;
  }

  /** Turns extras on, in nested scenes too. One that is on already stays as it is. */
  use(...extras: readonly Extra[]): void {
    this.instance.dispatcher.run(() => this.instance.use(extras));
  }

  /**
   * Takes one frame of the engine, for this scene and all that are nested in it. Both the physics step and the idle step
   * get all of `delta`.
   */
  advance(delta: number): void {
    const { instance } = this;
    if (!Number.isFinite(delta)) checkFinite('The time step', delta);
    if (instance.host !== undefined)
      fail('A scene that has a parent is advanced with the outermost scene of its tree.');
    if (!instance.dispatcher.closed) instance.loop.advance(delta);
  }

  /** Runs several advances as one frame: the deferred calls and signals wait for the end of all. */
  batch<Result>(frame: () => Result): Result {
    return this.instance.dispatcher.run(frame, true);
  }

  /** The whole playback state and the animated values: as plain data, or into a buffer. Take it between advances. */
  snapshot(): Snapshot;
  snapshot(buffer: SnapshotBuffer): SnapshotBuffer;
  snapshot(buffer?: SnapshotBuffer): Snapshot | SnapshotBuffer {
    return buffer ? buffer.fill(this) : saveToJson(this);
  }

  /** Goes back to a snapshot of any copy of the same asset, and fires no events. One that does not fit changes nothing. */
  restore(snapshot: Snapshot | SnapshotBuffer): void {
    // This goes by shape, so that only a game that makes a buffer bundles its code.
    if (typeof (snapshot as SnapshotBuffer | null)?.restoreTo === 'function')
      (snapshot as SnapshotBuffer).restoreTo(this);
    else restoreFromJson(this, snapshot as Snapshot);
  }

  /** Frees the scene and those in it at once: drops every listener, watcher and binding, and settles what waits. */
  dispose(): void {
    this.instance.dispatcher.run(() => dispose(this.instance));
  }

  #mixer<Kind extends AnimationMixer>(
    kind: string,
    path: string | undefined,
    isKind: (mixer: AnimationMixer) => mixer is Kind,
  ): Kind {
    const candidates = this.mixers.filter(isKind);
    const node = path === undefined ? undefined : this.node(path);
    const found = node ? candidates.filter((mixer) => mixer.node === node) : candidates;
    if (found.length === 1) return found[0];
    const paths = candidates.map((mixer) => mixer.node.path);
    if (path !== undefined) throw new UnknownNameError(kind, path, paths);
    return fail(paths.length > 0 ? `Say which ${kind}: "${paths.join('", "')}".` : `The scene has no ${kind}.`);
  }
}
