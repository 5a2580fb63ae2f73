/** Guesses what kind of thing a scene is, and so how it is best shown. */
import type { Asset } from '../../../src/index.ts';
import type { NodeData } from '../../../src/nodes/node-data.ts';

function count(nodes: readonly NodeData[], type: string): number {
  return nodes.filter((node) => node.isClass(type)).length;
}

/** A menu or a HUD, and all that is in one. */
export function isInterface(node: NodeData | undefined): boolean {
  return !!node && (node.isClass('Control') || node.isClass('CanvasLayer') || isInterface(node.parent));
}

/** Whether it has a camera or an interface, and so looks otherwise in the game's window. */
export function hasWindow({ template: { nodes } }: Asset): boolean {
  return nodes.some((node) => node.isClass('Camera2D') || isInterface(node));
}

/** A level or a menu, as against one character or prop. */
export function isWholeScreen(asset: Asset): boolean {
  const { nodes } = asset.template;
  const [root] = nodes;
  const isAnimated = (node: NodeData): boolean => node.isClass('AnimationMixer') || node.isClass('AnimatedSprite2D');
  if (['PhysicsBody2D', 'Area2D', 'Node3D'].some((type) => root.isClass(type))) return false;
  if (count(nodes, 'TileMapLayer') + count(nodes, 'TileMap') > 0) return true;
  // The root of a character is a Node2D, since it has to be moved about.
  if (!root.isClass('Node2D')) return hasWindow(asset);
  return count(nodes, 'Camera2D') > 0 && ![root, ...root.children.values()].some(isAnimated);
}

/** It goes by what the mixer moves, since a 3D character may stand in a SubViewport of a 2D scene. */
export function is3D(asset: Asset, mixerPath: string | undefined): boolean {
  const { nodes } = asset.template;
  const mixer = asset.instantiate().mixers.find(({ node }) => node.path === mixerPath);
  const moved = mixer?.program.targets.all.map(({ node }) => node) ?? [];
  const lead = count(moved, 'Node3D') - count(moved, 'CanvasItem');
  if (lead !== 0) return lead > 0;
  return nodes[0].isClass('Node3D') || count(nodes, 'Node3D') > count(nodes, 'CanvasItem');
}
