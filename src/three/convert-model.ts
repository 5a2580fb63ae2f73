/**
 * Describes a three.js model as a scene. All that moves is a bone of one skeleton, so that it has a rest pose to blend
 * from, and a layer can select it with what hangs from it:
 *
 *     .                    the model
 *     ├ Skeleton3D         its bones, its other animated objects, and those above them
 *     ├ Face …             each mesh that has morph targets, and each object that a clip hides
 *     ├ AnimationPlayer    the clips
 *     └ AnimationTree      with no graph yet
 */
import type { Object3D } from 'three';
import type { AnimationLibrary } from '../clip/library.ts';
import { type AssetJson, FORMAT_VERSION, type NodeJson } from '../format/schema.ts';
import { parseAsset } from '../scene/parse.ts';
import { ClipConverter, type ClipOptions, type ThreeClips } from './convert-clips.ts';
import { CONVERTED_MODEL, hasMorphs, isBone, morphNames, PLAYER, SKELETON, TREE } from './objects.ts';

function clipTables(converter: ClipConverter, source: ThreeClips): AssetJson {
  const clips = converter.convert(source);
  const library = Object.fromEntries(Object.keys(clips).map((name) => [name, name]));
  return {
    format: 'animtree',
    version: FORMAT_VERSION,
    source: CONVERTED_MODEL,
    libraries: { [CONVERTED_MODEL]: library },
    clips,
  };
}

function bonesOf({ names, moved }: ClipConverter): NonNullable<NodeJson['bones']> {
  const needed = new Set([...names.keys()].filter((object) => isBone(object) || moved.has(object)));
  for (const { parent } of needed) if (parent && names.has(parent)) needed.add(parent);
  const bones = [...names].filter(([object]) => needed.has(object));
  const indices = new Map<Object3D | null, number>(bones.map(([object], index) => [object, index]));
  return bones.map(([{ parent, position, quaternion, scale }, name]) => {
    const rest = { position: position.toArray(), rotation: quaternion.toArray(), scale: scale.toArray() };
    return { name, parent: indices.get(parent) ?? -1, rest, pose: rest };
  });
}

function nodeOf(object: Object3D, path: string): NodeJson {
  const properties = { visible: object.visible };
  if (!hasMorphs(object)) return { path, type: 'Node3D', properties };
  return { path, type: 'MeshInstance3D', properties, blendShapes: morphNames(object) };
}

/**
 * Makes an asset of a model and its clips, as three.js has loaded them from glTF, FBX or anything else. The model's
 * present pose becomes the rest pose.
 *
 *     const scene = parseAsset(convertModel(gltf.scene, gltf.animations)).instantiate();
 */
export function convertModel(
  model: Object3D,
  clips: ThreeClips = model.animations,
  options: ClipOptions = {},
): AssetJson {
  const converter = new ClipConverter(model, options);
  const tables = clipTables(converter, clips);
  const shown = [...converter.names].filter(([object]) => hasMorphs(object) || converter.hidden.has(object));
  const nodes: NodeJson[] = [
    nodeOf(model, '.'),
    { path: SKELETON, type: SKELETON, bones: bonesOf(converter) },
    ...shown.map(([object, name]) => nodeOf(object, name)),
    { path: PLAYER, type: PLAYER, player: { libraries: { '': CONVERTED_MODEL } } },
    { path: TREE, type: TREE, tree: { animPlayer: `../${PLAYER}`, active: false } },
  ];
  return { ...tables, nodes };
}

/**
 * More clips for a model that `convertModel` has converted, such as those of another file with the same bones.
 *
 *     scene.player().addAnimationLibrary('moves', convertClips(model, { dance: fbx.animations[0] }));
 */
export function convertClips(model: Object3D, clips: ThreeClips, options: ClipOptions = {}): AnimationLibrary {
  return parseAsset(clipTables(new ClipConverter(model, options), clips)).library;
}
