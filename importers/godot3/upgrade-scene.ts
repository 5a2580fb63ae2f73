import { isA } from '../classes.ts';
import type { Context } from '../convert/context.ts';
import type { Place } from '../errors.ts';
import { int, type StoredProperties, type Variant } from '../resource.ts';
import type { ResolvedScene, TreeNode } from '../scene-tree.ts';
import { asArray, asFlag, asMap, asNumber, asText } from '../variant.ts';
import { applyRest, bonePoses, bonesOf } from './bones.ts';
import { editTracks, type ReportDifference, renameTrack, rescaleKeys } from './clips.ts';
import { childrenOf, renameFilters, renameState } from './graphs.ts';
import { invertZoom, upgradeNodeLayer } from './nodes.ts';
import { TextureFlags } from './texture-flags.ts';

const FIRE = 1;
const Discrete = { recessive: 1, forceContinuous: 2 } as const;

/** Finishes what `upgradeGodot3` began, for the nodes that Godot 3 files have a hand in. Changes them in place. */
export function upgradeGodot3Scene(scene: ResolvedScene, context: Context): void {
  const files = context.loader.loadedFiles().filter((file) => file.engine === 3);
  const layers = new Set(files.flatMap((file) => file.scene?.nodes.map((node) => node.properties) ?? []));
  if (layers.size > 0) new SceneUpgrade(context, layers).run(scene);
}

class SceneUpgrade {
  readonly #context: Context;
  /** The layers that come from Godot 3 files. */
  readonly #old: Set<StoredProperties>;
  /** The clips and graph nodes that are done, and the players' references to those clips. */
  readonly #done = new Set<StoredProperties | Variant>();
  readonly #skeletons = new Map<TreeNode, ReturnType<typeof bonesOf>>();
  /** The first picture that a track gives each node, by the layer that all its instances share. */
  readonly #keyedTextures = new Map<StoredProperties, Variant | undefined>();

  constructor(context: Context, old: Set<StoredProperties>) {
    this.#context = context;
    this.#old = old;
  }

  run({ root, connections }: ResolvedScene): void {
    const nodes = descendants(root).filter((node) => node.layers.some((layer) => this.#old.has(layer)));
    for (const { layers } of nodes) for (const layer of layers) this.#context.spend(layer.size);
    for (const node of nodes) if (node.type === 'AnimationPlayer') this.#upgradePlayer(node);
    const textures = new TextureFlags(this.#context.loader);
    for (const node of nodes) this.#upgradeNode(node, textures);
    for (const { from, stored } of connections) {
      if (stored.signal !== 'animation_finished' || !isAnimatedSprite(from.type) || !this.#old.has(from.layers[0]))
        continue;
      this.#differsAt(from.place)(
        'a looping animation signals animation_looped, where Godot 3 signals animation_finished.',
      );
    }
  }

  #upgradeNode(node: TreeNode, textures: TextureFlags): void {
    const whole = node.merged();
    const type = node.type ?? (whole.has('tree_root') ? 'AnimationTree' : 'Node');
    const added: StoredProperties[] = [];
    if (this.#old.has(node.layers[0])) {
      added.push(
        textures.of(type, whole.get('texture') ?? whole.get('frames') ?? this.#keyedTextures.get(node.layers[0])),
      );
      if (type === 'Skeleton3D') added.push(bonePoses(whole));
      if (type === 'AnimationTree') added.push(this.#upgradeTree(node, whole));
    }
    // Every instance of a scene shares its layers, so each gets an upgraded copy.
    for (const [index, stored] of node.layers.entries()) {
      if (!this.#old.has(stored)) continue;
      const layer = new Map(stored);
      upgradeNodeLayer(layer, type, whole);
      if (type === 'AnimationTree') this.#upgradeParameters(layer, whole.get('tree_root'));
      this.#old.add(layer);
      node.layers[index] = layer;
    }
    node.layers.splice(1, 0, ...added);
  }

  #upgradePlayer(player: TreeNode): void {
    const root = rootOf(player);
    for (const [name, value] of player.merged()) {
      const clip = name.startsWith('anims/') ? this.#context.follow(value) : undefined;
      if (!clip || this.#done.has(value)) continue;
      const isNew = !this.#done.has(clip.properties);
      this.#done.add(clip.properties).add(value);
      this.#context.spend(clip.properties.size);
      editTracks(clip.properties, (track) => {
        const path = asText(track.get('path')) ?? '';
        const target = find(root, path);
        if (target && track.has('from_rest')) this.#fitToSkeleton(track, target, this.#differsAt(clip.place));
        else if (target && isNew) this.#fitToNode(track, target, this.#differsAt(clip.place));
        return [track];
      });
    }
  }

  #fitToSkeleton(track: StoredProperties, skeleton: TreeNode, differs: ReportDifference): void {
    const bones = this.#skeletons.get(skeleton) ?? bonesOf(skeleton.merged());
    this.#skeletons.set(skeleton, bones);
    const bone = bones.get(asText(track.get('path'))?.split(':')[1] ?? '');
    if (bone) applyRest(track, bone.rest, differs);
  }

  #fitToNode(track: StoredProperties, target: TreeNode, differs: ReportDifference): void {
    const { type = '' } = target;
    renameTrack(track, type);
    const path = asText(track.get('path')) ?? '';
    const [, property = ''] = path.split(':');
    if (property === 'texture' && !this.#keyedTextures.has(target.layers[0])) {
      this.#keyedTextures.set(target.layers[0], asArray(asMap(track.get('keys'))?.get('values'))?.[0]);
    } else if (type === 'Camera2D' && property === 'zoom') {
      rescaleKeys(track, invertZoom);
      differs(`"${path}" is inverted at its keys, as Godot 4 counts zoom, and so moves differently between them.`);
    } else if (hasNoCounterpart(type, property)) {
      differs(`"${path}" has no counterpart in Godot 4, so its track has no effect.`);
    }
  }

  /** Gives the settings under which Godot 4 mixes most like Godot 3. */
  #upgradeTree(tree: TreeNode, whole: StoredProperties): StoredProperties {
    const player = find(tree, asText(whole.get('anim_player')) ?? '');
    const root = player && rootOf(player);
    const graph = this.#graphNodes(whole.get('tree_root'));
    for (const node of graph) {
      if (!this.#done.has(node)) renameFilters(node, (path) => find(root, path)?.type);
      this.#done.add(node);
    }
    // A discrete blend space enters a clip between its keys, and would show the last clip's frame until the next one.
    const switchesPoints = [...graph].some((node) => asNumber(node.get('blend_mode')));
    this.#differsAt(tree.place)(
      'this Godot 3 tree plays by the rules of Godot 4: clips and fades may start or end a frame apart, and three or more clips at once mix differently.',
    );
    return new Map<string, Variant>([
      ['active', whole.get('active') ?? false],
      ['deterministic', false],
      ['callback_mode_discrete', int(switchesPoints ? Discrete.forceContinuous : Discrete.recessive)],
    ]);
  }

  #graphNodes(root: Variant | undefined): Set<StoredProperties> {
    const nodes = new Set<StoredProperties>();
    const add = (value: Variant | undefined): void => {
      const node = this.#context.follow(value)?.properties;
      if (node) nodes.add(node);
    };
    add(root);
    for (const node of nodes) {
      this.#context.spend(node.size);
      for (const [, child] of childrenOf(node)) add(child);
    }
    return nodes;
  }

  #upgradeParameters(layer: StoredProperties, graph: Variant | undefined): void {
    for (const [path, value] of [...layer]) {
      if (!path.startsWith('parameters/')) continue;
      const names = path.split('/').slice(1);
      const parameter = names.pop();
      let node = this.#context.follow(graph);
      for (const [depth, name] of names.entries()) {
        if (node?.type === 'AnimationNodeStateMachine') names[depth] = renameState(name);
        const stems = [`nodes/${name}`, `states/${names[depth]}`, `blend_point_${name}`];
        node = this.#context.follow(stems.map((stem) => node?.properties.get(`${stem}/node`)).find(Boolean));
      }
      const prefix = ['parameters', ...names, ''].join('/');
      layer.delete(path);
      if (node?.type === 'AnimationNodeOneShot' && parameter === 'active') {
        layer.set(`${prefix}request`, int(asFlag(value) ? FIRE : 0));
      } else if (node?.type === 'AnimationNodeTransition' && parameter === 'current') {
        layer.set(`${prefix}current_index`, value);
      } else {
        layer.set(prefix + parameter, value);
      }
    }
  }

  #differsAt(place: Place): ReportDifference {
    return (message) => this.#context.warn(place, message);
  }
}

function isAnimatedSprite(type = ''): boolean {
  return isA(type, 'AnimatedSprite2D', 'AnimatedSprite3D');
}

/** What Godot 3 switches with a property, and Godot 4 with a method or a request. */
function hasNoCounterpart(type: string, property: string): boolean {
  if (type === 'AnimationTree') return /^parameters\/.+\/(active|current)$/.test(property);
  return isAnimatedSprite(type) && property === 'playing';
}

function descendants(root: TreeNode): TreeNode[] {
  const nodes = [root];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes;
}

/** The node that a player's tracks start from. */
function rootOf(player: TreeNode): TreeNode | undefined {
  return find(player, asText(player.merged().get('root_node')) ?? '..');
}

function find(from: TreeNode | undefined, path: string): TreeNode | undefined {
  let node = from;
  for (const name of path.split(':')[0].split('/')) {
    if (name === '..') node = node?.parent;
    else if (name !== '.' && name !== '') node = node?.child(name);
  }
  return node;
}
