import { fail } from '../base/errors.ts';
import type { AnimationPlayer } from '../player/player.ts';
import type { SceneActor } from '../scene/actor.ts';
import type { Asset } from '../scene/asset.ts';
import { createAsset } from '../scene/parse.ts';
import type { Scene } from '../scene/scene.ts';
import type { AnimationNode } from '../tree/animation-node.ts';
import { AnimationTree } from '../tree/tree.ts';
import { SpineClip } from './clip.ts';
import { FilterMatcher } from './filters.ts';
import { type SpineClipOptions, withSpineClips } from './libraries.ts';
import { nameInPath } from './parts.ts';
import { SpinePoser } from './poser.ts';
import { Puppet } from './puppet.ts';
import { rigFor, type SpineRig } from './rig.ts';
import type { SpineSkeleton, SpineView } from './runtime.ts';

export interface SpineDriverOptions extends SpineClipOptions {
  /** The tree's graph: one that is built in code, or a converted `asset.graph`. */
  readonly graph?: AnimationNode;
  /** A converted scene, whose own player and tree then drive the skeleton. It stays the game's to dispose. */
  readonly scene?: Scene;
  /** The path of a player or tree, where several in that scene have clips of their own. */
  readonly mixer?: string;
  /** Spine's bones by the names in a converted graph's filters, as in `{ Chest: 'torso' }`, where the two differ. */
  readonly bones?: Readonly<Record<string, string>>;
}

const assets = /* @__PURE__ */ new WeakMap<SpineRig, Asset>();

/** A scene for a skeleton that comes with none. Its root lists the bones, which is where the kit's layers look for them. */
function assetFor(rig: SpineRig): Asset {
  const known = assets.get(rig);
  if (known) return known;
  const asset = createAsset([
    { path: 'AnimationPlayer', type: 'AnimationPlayer' },
    { path: 'AnimationTree', type: 'AnimationTree', tree: { animPlayer: '../AnimationPlayer' } },
  ]);
  const rest = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  asset.template.nodes[0].bones = rig.data.bones.map((bone) => ({
    name: nameInPath(bone),
    parent: bone.parent?.index ?? -1,
    rest,
  }));
  assets.set(rig, asset);
  return asset;
}

/**
 * Makes a Spine skeleton's animations the clips of a tree, a player and an actor. Whenever one of those advances, it
 * poses the skeleton.
 *
 *     const hero = new SpineDriver(spine, { graph, loop: ['idle', 'run'] });
 *     hero.tree.playback().travel('run');
 *     app.ticker.add((ticker) => hero.update(ticker.deltaMS / 1000));
 */
export class SpineDriver {
  readonly scene: Scene;
  /** For the kit's `applyWeights`, and for `blendTo`. */
  readonly actor: SceneActor;
  readonly #path: string | undefined;
  #tree: AnimationTree | undefined;
  #player: AnimationPlayer | undefined;
  #view: SpineView | undefined;
  readonly #undo: (() => void)[] = [];

  /** Takes a `Spine` of either package, or a bare `Skeleton`. */
  constructor(spine: SpineView | SpineSkeleton, options: SpineDriverOptions = {}) {
    const view = 'skeleton' in spine ? spine : undefined;
    const skeleton = view ? (view.skeleton ?? fail('The Spine object is destroyed.')) : (spine as SpineSkeleton);
    const rig = rigFor(skeleton.data);
    const renamed = FilterMatcher.resolve(rig, options.bones ?? {});
    const scene = options.scene ?? assetFor(rig).instantiate();
    this.scene = scene;
    this.actor = scene.actor(options.mixer);
    this.#path = options.mixer;
    const tree = options.graph && this.tree;
    this.#addClips(rig, options);
    if (tree) tree.treeRoot = options.graph;

    const puppet = new Puppet(rig.core, skeleton, rig.parts, rig.channels.length);
    for (const mixer of this.#mixers()) {
      this.#undo.push(mixer.extend(new SpinePoser(rig, puppet, mixer)));
      if (!(mixer instanceof AnimationTree)) continue;
      const matcher = new FilterMatcher(rig, mixer, renamed);
      matcher.match();
      this.#undo.push(mixer.extend(matcher));
    }
    if (!options.scene) this.#undo.push(() => scene.dispose());
    if (view) this.#follow(view);
  }

  get tree(): AnimationTree {
    this.#tree ??= this.#findTree();
    return this.#tree;
  }

  get player(): AnimationPlayer {
    this.#player ??= this.scene.player(this.actor.source.node.path);
    return this.#player;
  }

  /** Advances the scene, and then the `Spine`, whose `autoUpdate` it turns off so that the two keep that order. */
  update(seconds: number): void {
    if (this.#view?.autoUpdate) this.#view.autoUpdate = false;
    this.scene.advance(seconds);
    // A listener may have destroyed it.
    this.#view?.update(seconds);
  }

  /** Lets go of the skeleton, which keeps its pose. Destroying the `Spine` does this too. */
  dispose(): void {
    for (const undo of this.#undo.splice(0)) undo();
    this.#view = undefined;
  }

  #mixers(): Scene['mixers'] {
    return this.scene.mixers.filter(({ source }) => source === this.actor.source);
  }

  #findTree(): AnimationTree {
    const trees = this.#mixers().filter((mixer) => mixer instanceof AnimationTree);
    return trees.length === 1 ? trees[0] : this.scene.tree(this.#path);
  }

  #addClips(rig: SpineRig, options: SpineClipOptions): void {
    const { source } = this.actor;
    const { libraries } = source;
    for (const { animation } of source.program.clips.values()) {
      if (animation instanceof SpineClip) fail(`"${source.node.path}" already drives a Spine skeleton.`);
    }
    source.libraries = withSpineClips(rig, libraries, options, (message) => this.scene.asset.template.warn(message));
    this.#undo.push(() => {
      source.libraries = libraries;
    });
  }

  #follow(view: SpineView): void {
    const dispose = (): void => this.dispose();
    this.#view = view;
    view.on('destroyed', dispose);
    this.#undo.push(() => view.off('destroyed', dispose));
  }
}
