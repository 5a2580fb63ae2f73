import { checkFinite, fail, UnknownNameError } from '../base/errors.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { Behaviour, Extra } from '../nodes/extra.ts';
import { SceneInstance } from '../nodes/instance.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { AnimationPlayer } from '../player/player.ts';
import { AnimationTree } from '../tree/tree.ts';
import { SceneActor } from './actor.ts';
import type { Asset } from './asset.ts';
import type { LevelOfDetail } from './detail.ts';
import type { SnapshotBuffer } from './snapshot/buffer.ts';
import { restore, type Snapshot, saveToBuffer, saveToJson } from './snapshot/snapshot.ts';

export interface InstantiateOptions {
  /** What the scene should do besides playing its mixers. */
  use?: readonly Extra[];
  /** A whole number that decides the copy's random delays. By default, copies count up from 0. */
  seed?: number;
}

interface Attached {
  readonly extra: Extra;
  readonly behaviour: Behaviour | undefined;
}

/** One character: the state of its nodes, players and trees. It knows no renderer. */
export class Scene {
  readonly asset: Asset;
  /** The AnimationPlayers and AnimationTrees, then any actors, in the order in which they advance. */
  readonly mixers: readonly AnimationMixer[];
  /** Set this to have `advance` update or pose the character less often. */
  detail: LevelOfDetail | undefined;
  /** @internal */
  readonly instance: SceneInstance;
  /** @internal The seconds of the frame that is being taken. */
  delta = 0.5;
  /** @internal The nodes that have an actor. This and the next are replaced, never changed. */
  actorPaths: readonly string[] = [];
  /** @internal */
  attached: readonly Attached[] = [];
  /** Those among them that have something to do in each frame. */
  #advancing: readonly Behaviour[] = [];

  /** @internal */
  constructor(asset: Asset, use: readonly Extra[], seed: number) {
    const instance = new SceneInstance(asset.template);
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
      if (mixer instanceof AnimationTree) mixer.seed = Math.imul(seed, 7919) + mixer.node.data.index;
    }
    let isEarly = true;
    for (const connect of asset.connections) connect(instance, () => isEarly);
    this.use(...use);
    for (const mixer of this.mixers) if (mixer instanceof AnimationPlayer) mixer.startAutoplay();
    isEarly = false;
  }

  get disposed(): boolean {
    return this.instance.dispatcher.closed;
  }

  /** A node by its path from the root, as in `Body/Sprite2D` or `%Hitbox`. */
  node(path = '.'): SceneNode {
    const { template } = this.instance;
    return this.instance.node(template.find(template.nodes[0], path));
  }

  /** The path may be left out where the scene has one tree. */
  tree(path?: string): AnimationTree {
    return this.#mixer('AnimationTree', path, (mixer) => mixer instanceof AnimationTree);
  }

  /** The path may be left out where the scene has one player. */
  player(path?: string): AnimationPlayer {
    return this.#mixer('AnimationPlayer', path, (mixer) => mixer instanceof AnimationPlayer);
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
    }
    return actor;
  }

  /** Turns extras on. One that is on already stays as it is. */
  use(...extras: readonly Extra[]): void {
    for (const extra of extras) {
      if (this.attached.some((other) => other.extra.name === extra.name)) continue;
      const attached = { extra, behaviour: extra.attach(this.instance) };
      this.attached = [...this.attached, attached].sort((a, b) => (a.extra.order ?? 0) - (b.extra.order ?? 0));
      this.#advancing = this.attached.flatMap(({ behaviour }) => (behaviour?.advance ? behaviour : []));
    }
  }

  /** Takes one frame of so many seconds: every active mixer, then the extras, then the deferred calls and signals. */
  advance(delta: number): void {
    if (!Number.isFinite(delta)) checkFinite('The time step', delta);
    const { mixers, detail } = this;
    const { dispatcher, store } = this.instance;
    this.delta = delta;
    if (dispatcher.closed || detail?.take(this) === false) return;
    dispatcher.enter();
    try {
      for (let i = 0; i < mixers.length; i++) {
        const mixer = mixers[i];
        if (!mixer.isRunning) continue;
        mixer.delta = this.delta;
        mixer.poses = detail?.poses ?? true;
        mixer.advanceByDelta();
        mixer.poses = true;
      }
      const advancing = this.#advancing;
      for (let i = 0; i < advancing.length && !dispatcher.closed; i++) advancing[i].advance?.(this);
      this.instance.aliases?.finish();
      store.notify();
    } finally {
      dispatcher.leave(true);
    }
  }

  /** Runs several advances as one frame: the deferred calls and signals wait for the end of all. */
  batch<Result>(frame: () => Result): Result {
    return this.instance.dispatcher.run(frame, true);
  }

  /** The whole playback state and the animated values: as plain data, or into a buffer. Take it between advances. */
  snapshot(): Snapshot;
  snapshot(buffer: SnapshotBuffer): SnapshotBuffer;
  snapshot(buffer?: SnapshotBuffer): Snapshot | SnapshotBuffer {
    return buffer ? saveToBuffer(this, buffer) : saveToJson(this);
  }

  /** Goes back to a snapshot of any copy of the same asset, and fires no events. One that does not fit changes nothing. */
  restore(snapshot: Snapshot | SnapshotBuffer): void {
    restore(this, snapshot);
  }

  /** Drops every listener, watcher and binding, and settles what waits. A listener may call this. */
  dispose(): void {
    const { dispatcher, store, created } = this.instance;
    if (dispatcher.closed) return;
    dispatcher.closed = true;
    dispatcher.dropDeferred();
    for (const mixer of this.mixers) mixer.release();
    for (const { behaviour } of this.attached) behaviour?.dispose?.();
    for (const node of created) node?.release();
    store.removeWatchers();
    this.attached = this.#advancing = [];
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
