import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { pointsOf } from './baked.ts';
import type { Pair } from './cell.ts';
import { convexParts } from './convex.ts';

/** A shape in its own space, as Godot describes it. A capsule stands upright, and its `height` includes its caps. */
export type CollisionShape =
  | { type: 'polygon'; points: number[][] }
  | { type: 'rectangle'; width: number; height: number }
  | { type: 'circle'; radius: number }
  | { type: 'capsule'; radius: number; height: number }
  /** Each two points are the ends of one segment. */
  | { type: 'segments'; points: number[][] }
  | { type: 'boundary'; normal: number[]; distance: number }
  | { type: 'ray'; length: number };

const BUILD_SEGMENTS = 1;
/** A circle is given as a polygon with twice this many sides. */
const SIDES_OF_HALF_CIRCLE = 8;

export function copyOf(points: readonly Pair[]): number[][] {
  return points.map((point) => [...point]);
}

/** What a CollisionPolygon2D or a CollisionShape2D has now. */
export function shapeOf(node: SceneNode): CollisionShape | undefined {
  const { instance, data } = node;
  const properties = propertiesOf(instance);
  if (data.isClass('CollisionPolygon2D')) {
    const points = pointsOf(properties.value(data, 'polygon'));
    if (properties.number(data, 'build_mode') !== BUILD_SEGMENTS) return { type: 'polygon', points: copyOf(points) };
    return { type: 'segments', points: copyOf(points.flatMap((point, i) => [point, points[(i + 1) % points.length]])) };
  }
  const shape = properties.resource(data, 'shape');
  if (!shape) return undefined;
  const number = (name: string): number => properties.number(shape, name);
  const pair = (name: string): number[] => [...properties.vector(new Float64Array(2), shape, name)];
  const points = (name: string): number[][] => copyOf(pointsOf(properties.value(shape, name)));
  switch (shape.type) {
    case 'RectangleShape2D':
      return { type: 'rectangle', width: pair('size')[0], height: pair('size')[1] };
    case 'CircleShape2D':
      return { type: 'circle', radius: number('radius') };
    case 'CapsuleShape2D':
      return { type: 'capsule', radius: Math.min(number('radius'), number('height') / 2), height: number('height') };
    case 'ConvexPolygonShape2D':
      return { type: 'polygon', points: points('points') };
    case 'ConcavePolygonShape2D':
      return { type: 'segments', points: points('segments') };
    case 'SegmentShape2D':
      return { type: 'segments', points: [pair('a'), pair('b')] };
    case 'WorldBoundaryShape2D':
      return { type: 'boundary', normal: pair('normal'), distance: number('distance') };
    case 'SeparationRayShape2D':
      return { type: 'ray', length: number('length') };
    default:
      return undefined;
  }
}

/** Two half circles, whose centres are `reach` above and below the origin. */
function stadium(radius: number, reach: number): Pair[] {
  const lower = Array.from({ length: SIDES_OF_HALF_CIRCLE + (reach > 0 ? 1 : 0) }, (_, i) => {
    const angle = (i * Math.PI) / SIDES_OF_HALF_CIRCLE;
    return [Math.cos(angle) * radius, Math.sin(angle) * radius + reach];
  });
  return [...lower, ...lower.map(([x, y]) => [-x, -y])];
}

/** The shape's area as convex polygons. Segments, boundaries and rays have none. */
export function polygonsOf(shape: CollisionShape): Pair[][] {
  switch (shape.type) {
    case 'polygon':
      return convexParts(shape.points);
    case 'rectangle': {
      const [x, y] = [shape.width / 2, shape.height / 2];
      return [[-x, x, x, -x].map((cornerX, i) => [cornerX, i < 2 ? -y : y])];
    }
    case 'circle':
      return [stadium(shape.radius, 0)];
    case 'capsule':
      return [stadium(shape.radius, shape.height / 2 - shape.radius)];
    default:
      return [];
  }
}
