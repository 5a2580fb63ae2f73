/**
 * Reads a glTF model as the scene that Godot's importer would make of it, for a project without `.godot/imported`.
 * Only what moves is made: nodes, bones, blend shapes and clips.
 */
import { ImportError, type Warn } from '../errors.ts';
import { packKeys } from '../keys.ts';
import { bonePoseProperties, compose, type Placement3D, toTransform } from '../pose.ts';
import {
  dictionary,
  int,
  type ResourceFile,
  type StoredProperties,
  type StoredResource,
  type Variant,
} from '../resource.ts';
import type { GltfClip } from './bake.ts';
import { makeClips } from './clips.ts';
import type { Gltf, GltfNode } from './document.ts';
import { applyHints } from './hints.ts';
import { ModelNode } from './model-node.ts';
import { type GltfTarget, NodeTree } from './node-tree.ts';
import { ImportSettings } from './settings.ts';

export interface GltfOptions {
  /** The `[params]` of the model's `.import` file. Empty if it has none. */
  params: StoredProperties;
  /** Whether the model is imported as an AnimationLibrary, not as a scene. */
  asLibrary: boolean;
  /** Whether the project has the file at a `res://` or `uid://` path. */
  exists(path: string): boolean;
  warn: Warn;
}

/** Chains of bones run deeper than scenes do. */
const MAX_DEPTH = 1000;
const REMEDY = 'Run `godot --headless --import` in the project';

export function readGltf(gltf: Gltf, path: string, options: GltfOptions): ResourceFile {
  const fail = (cause: string): never => {
    throw new ImportError({ file: path }, cause);
  };
  const settings = new ImportSettings(options.params);
  if (gltf.nodes.some(isTooDeep)) fail(`its nodes form a cycle, or are nested more than ${MAX_DEPTH} deep.`);

  const tree = new NodeTree(gltf, path.replace(/^.*\/|\.[^.]*$/g, ''), settings);
  const { root } = tree;
  const hasClips = options.asLibrary || settings.flag('animation/import', true);
  const clips = makeClips(hasClips ? gltf.animations : [], tree, settings, fail);
  const player = clips.length > 0 ? root.add(new ModelNode('AnimationPlayer')) : undefined;
  applyHints(root, settings);
  applyReset(clips.find((clip) => clip.name === 'RESET'));
  for (const message of differences(gltf, root, settings)) options.warn({ file: path }, message);
  for (const node of root.flatten().slice(1)) {
    if (settings.ofNode(node.pathFrom(root) ?? '').flag('import/skip_import', false)) node.remove();
  }

  const main: StoredResource = { type: 'PackedScene', properties: new Map() };
  const file: ResourceFile = { path, engine: 4, externals: new Map(), subResources: tree.resources, main };
  const library = makeLibrary(clips, root, file, options);
  if (options.asLibrary) return { ...file, main: library };
  file.subResources.set('AnimationLibrary', library);
  player?.properties.set('libraries/', { type: 'SubResource', id: 'AnimationLibrary' });
  if (!settings.isGodot3) root.type = settings.text('nodes/root_type') || root.type;
  root.rename(settings.text('nodes/root_name').replace(/^Scene Root$/, ''));
  return { ...file, scene: { nodes: root.toSceneNodes(), connections: [], editable: [] } };
}

function isTooDeep(node: GltfNode): boolean {
  let above: GltfNode | undefined = node;
  for (let depth = 0; above && depth < MAX_DEPTH; depth++) above = above.parent;
  return above !== undefined;
}

/** The import saves the scene in the pose that its RESET clip starts with. */
function applyReset(reset: GltfClip | undefined): void {
  const poses = new Map<GltfTarget, Placement3D>();
  for (const { part, target, keys } of reset?.tracks ?? []) {
    if (part === 'blend_shape') target.node.properties.set(`blend_shapes/${target.shape}`, keys[0].value[0]);
    else poses.set(target, { ...(poses.get(target) ?? target.rest), [part]: keys[0].value });
  }
  for (const [{ node, bone }, pose] of poses) {
    if (!bone) node.properties.set('transform', toTransform(compose(pose)));
    else for (const [name, value] of bonePoseProperties(bone.index, pose)) node.properties.set(name, value);
  }
}

function* differences({ extensionsUsed }: Gltf, root: ModelNode, settings: ImportSettings): Generator<string> {
  yield `Godot's import of this model is missing, so it was read directly and may differ slightly. ${REMEDY} for an exact result.`;
  if (root.flatten().some((node) => settings.ofNode(node.pathFrom(root) ?? '').has('retarget/bone_map'))) {
    yield `its bones are not retargeted, so clips made for the retargeted names will not find them. ${REMEDY}.`;
  }
  if (settings.text('import_script/path') || settings.text('nodes/custom_script')) {
    yield `its import script is not run. ${REMEDY}.`;
  }
  if (settings.number('animation/clips/amount', 0) > 0) yield 'the clips that Godot 3 cuts from it are not made.';
  if (extensionsUsed.includes('KHR_animation_pointer')) {
    yield `its KHR_animation_pointer channels are left out. ${REMEDY}.`;
  }
}

function makeLibrary(clips: GltfClip[], root: ModelNode, file: ResourceFile, { exists }: GltfOptions): StoredResource {
  const entries = clips.map((clip, index): [string, Variant] => {
    const id = `Animation_${index}`;
    // A clip that the import saved to a file may have been given more tracks there.
    if (clip.savedAt && exists(clip.savedAt)) {
      file.externals.set(id, { type: 'Animation', path: clip.savedAt });
      return [clip.name, { type: 'ExtResource', id }];
    }
    file.subResources.set(id, { type: 'Animation', properties: clipProperties(clip, root) });
    return [clip.name, { type: 'SubResource', id }];
  });
  return { type: 'AnimationLibrary', properties: new Map([['_data', dictionary(Object.fromEntries(entries))]]) };
}

function clipProperties(clip: GltfClip, root: ModelNode): StoredProperties {
  const properties: StoredProperties = new Map([
    ['length', clip.length],
    ['loop_mode', int(clip.loopMode)],
  ]);
  const tracks = clip.tracks.filter((track) => track.target.node.pathFrom(root));
  for (const [index, { part, target, keys, isStepped }] of tracks.entries()) {
    const path = [target.node.pathFrom(root), part === 'blend_shape' ? target.shape : target.bone?.name];
    properties
      .set(`tracks/${index}/type`, part === 'blend_shape' ? part : `${part}_3d`)
      .set(`tracks/${index}/path`, { type: 'NodePath', text: path.filter(Boolean).join(':') })
      .set(`tracks/${index}/interp`, int(isStepped ? 0 : 1))
      .set(`tracks/${index}/keys`, packKeys(keys));
  }
  return properties;
}
