/**
 * Godot 3 files are upgraded in two steps. This one does what a file can tell by itself. upgrade-scene.ts does what
 * takes the whole scene: an override does not name its node's class, and a clip does not know its skeleton.
 */
import type { Warn } from '../errors.ts';
import {
  dictionary,
  type ResourceFile,
  type StoredNode,
  type StoredProperties,
  type StoredResource,
} from '../resource.ts';
import { asArray, asFlag, asMap, asNumber } from '../variant.ts';
import { type ReportDifference, upgradeClip } from './clips.ts';
import { upgradeGraphNode, upgradeStateMachines } from './graphs.ts';
import { renameClass, renameProperties } from './renames.ts';

/** Changes the file in place. */
export function upgradeGodot3(file: ResourceFile, warn: Warn): void {
  const differsAt =
    ({ line }: StoredResource | StoredNode): ReportDifference =>
    (message) =>
      warn({ file: file.path, line }, message);
  for (const external of file.externals.values()) external.type = renameClass(external.type);
  for (const resource of [...file.subResources.values(), file.main]) upgradeResource(resource, differsAt(resource));
  upgradeStateMachines(file, differsAt);
  for (const node of file.scene?.nodes ?? []) {
    if (node.type === 'AnimationTreePlayer')
      differsAt(node)('Godot 4 has no AnimationTreePlayer, so this one does not play.');
    if (node.type === 'YSort')
      node.properties.set('y_sort_enabled', asFlag(node.properties.get('sort_enabled')) ?? true);
    node.type &&= renameClass(node.type);
  }
}

function upgradeResource(resource: StoredResource, differs: ReportDifference): void {
  resource.type = renameClass(resource.type);
  const { type, properties } = resource;
  if (type === 'Animation') upgradeClip(properties, differs);
  else if (type.startsWith('AnimationNode')) upgradeGraphNode(resource, differs);
  else if (type === 'SpriteFrames') upgradeSpriteFrames(properties);
  else if (type === 'CapsuleShape2D') upgradeCapsule(properties);
  else renameProperties(properties, type);
}

/** A frame was its texture alone. */
function upgradeSpriteFrames(properties: StoredProperties): void {
  const animations = (asArray(properties.get('animations')) ?? []).map((stored) => {
    const animation = Object.fromEntries(asMap(stored) ?? []);
    const frames = (asArray(animation.frames) ?? []).map((texture) => dictionary({ duration: 1, texture }));
    return dictionary({ ...animation, frames });
  });
  if (animations.length > 0) properties.set('animations', animations);
}

/** The height left out the two caps. */
function upgradeCapsule(properties: StoredProperties): void {
  const radius = asNumber(properties.get('radius')) ?? 10;
  properties.set('height', (asNumber(properties.get('height')) ?? 20) + 2 * radius);
}
