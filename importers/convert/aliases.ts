/**
 * Some properties are another view of stored ones, and no file holds them. A track that writes a part of one, or
 * captures it, starts from its value all the same.
 */
import type { ClipJson } from '../../src/format/clip-schema.ts';
import type { NodeJson } from '../../src/format/schema.ts';
import { isA } from '../classes.ts';
import { compose, type Matrix } from '../pose.ts';
import { shortestFloat32 } from './float32.ts';
import { numberOf, vectorOf } from './json.ts';

type DerivedProperty = [name: string, classes: string[], derive: (node: NodeJson) => number | number[]];

const degrees = (radians: number): number => (radians * 180) / Math.PI;

function frameCoords(sprite: NodeJson): number[] {
  const [frame, columns] = [numberOf(sprite, 'frame', 0), numberOf(sprite, 'hframes', 1)];
  return [frame % columns, Math.floor(frame / columns)];
}

function transform2D(node: NodeJson): number[] {
  const [across, skew] = [numberOf(node, 'rotation', 0), numberOf(node, 'skew', 0)];
  const [x, y] = vectorOf(node, 'scale', [1, 1]);
  const axes = [Math.cos(across) * x, Math.sin(across) * x, -Math.sin(across + skew) * y, Math.cos(across + skew) * y];
  return [...axes, ...vectorOf(node, 'position', [0, 0])];
}

function transform3D(node: NodeJson): Matrix {
  return compose({
    position: vectorOf(node, 'position', [0, 0, 0]),
    rotation: vectorOf(node, 'quaternion', [0, 0, 0, 1]),
    scale: vectorOf(node, 'scale', [1, 1, 1]),
  });
}

const ALIASES: DerivedProperty[] = [
  ['rotation_degrees', ['Node2D', 'Control'], (node) => degrees(numberOf(node, 'rotation', 0))],
  ['rotation_degrees', ['Node3D'], (node) => vectorOf(node, 'rotation', [0, 0, 0]).map(degrees)],
  ['frame_coords', ['Sprite2D', 'Sprite3D'], frameCoords],
  ['transform', ['Node2D'], transform2D],
  ['transform', ['Node3D'], transform3D],
  ['basis', ['Node3D'], (node) => transform3D(node).slice(0, 9)],
];

/** Gives each node the aliases that tracks name on a node of its name. */
export function addAliases(nodes: NodeJson[], clips: Iterable<ClipJson>): void {
  const paths = [...clips].flatMap(({ tracks }) => tracks.map(({ path }) => path));
  const tracked = new Set(
    paths.map((path) =>
      path
        .split(':', 2)
        .join(':')
        .replace(/^[^:]*[/%]/, ''),
    ),
  );
  // A path that ends in dots leads to a mixer's root or above it, whatever that is called.
  const isTracked = ({ path }: NodeJson, alias: string): boolean =>
    [path.slice(path.lastIndexOf('/') + 1), '', '.', '..'].some((name) => tracked.has(`${name}:${alias}`));
  for (const node of nodes) {
    for (const [name, classes, derive] of ALIASES) {
      if (!isTracked(node, name) || !isA(node.type, ...classes)) continue;
      const numbers = [derive(node)].flat().map(shortestFloat32);
      if (!numbers.every(Number.isFinite)) continue;
      node.properties = { [name]: numbers.length > 1 ? numbers : numbers[0], ...node.properties };
    }
  }
}
