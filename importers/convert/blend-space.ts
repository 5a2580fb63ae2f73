import type { BlendSpace1DJson, BlendSpace2DJson, GraphJson } from '../../src/format/graph-schema.ts';
import { asNumbers } from '../variant.ts';
import type { Fields } from './fields.ts';
import type { ConvertChild } from './graph-child.ts';
import { defined } from './json.ts';
import { chunks } from './values.ts';

const SYNC_INDEPENDENT = 1;

type TriangleJson = [number, number, number];

const MOST_POINTS = 64;

function settings(space: Fields): Pick<BlendSpace1DJson, 'blendMode' | 'syncMode' | 'cyclicLength'> {
  return {
    blendMode: space.choice('blend_mode', 3),
    syncMode: space.choice('sync_mode', 4) ?? (space.flag('sync') ? SYNC_INDEPENDENT : undefined),
    cyclicLength: space.double('cyclic_length'),
  };
}

/** Godot stops at the first point without a node, as the ones after it would have the wrong index. */
function convertPoints<Position>(
  space: Fields,
  child: ConvertChild,
  position: (point: Fields) => Position,
): { name?: string; position: Position; node: GraphJson }[] {
  const points = [];
  for (const point of space.series('blend_point_', 'node')) {
    const node: GraphJson | undefined = points.length < MOST_POINTS ? child(point.get('node')) : undefined;
    if (!node) {
      space.warn(`blend point ${points.length} cannot be added, so it and those after it are left out.`);
      break;
    }
    points.push(defined({ name: point.text('name'), position: position(point), node }));
  }
  return points;
}

function convertTriangles(space: Fields, pointCount: number): TriangleJson[] {
  const triangles = new Map<string, TriangleJson>();
  for (const corners of chunks(asNumbers(space.get('triangles')) ?? [], 3)) {
    const id = corners.sort((a, b) => a - b).join(', ');
    const isValid = corners.every((corner) => Number.isInteger(corner) && corner >= 0 && corner < pointCount);
    if (isValid && !triangles.has(id)) triangles.set(id, corners as TriangleJson);
    else space.warn(`Godot refuses the triangle ${id}, so it is left out.`);
  }
  return [...triangles.values()];
}

export function convertBlendSpace1D(space: Fields, child: ConvertChild): BlendSpace1DJson {
  return {
    type: 'BlendSpace1D',
    ...settings(space),
    minSpace: space.single('min_space', -1),
    maxSpace: space.single('max_space', 1),
    points: convertPoints(space, child, (point) => point.single('pos') ?? 0),
  };
}

export function convertBlendSpace2D(space: Fields, child: ConvertChild): BlendSpace2DJson {
  const points = convertPoints(space, child, (point): [number, number] => point.vector2('pos') ?? [0, 0]);
  return {
    type: 'BlendSpace2D',
    ...settings(space),
    minSpace: space.vector2('min_space', [-1, -1]),
    maxSpace: space.vector2('max_space', [1, 1]),
    points,
    triangles: space.flag('auto_triangles', true) === false ? convertTriangles(space, points.length) : undefined,
  };
}
