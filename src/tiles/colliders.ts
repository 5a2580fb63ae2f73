/** What a scene gives a physics library to collide with. We run no physics ourselves. */

import { memoize } from '../base/memoize.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { transformsOf } from '../nodes/transforms.ts';
import { invert, multiply } from '../values/matrix.ts';
import type { Resource } from '../values/value.ts';
import type { Pair } from './cell.ts';
import { type Extent, emptyExtent, growExtent } from './cells.ts';
import { type CollisionShape, copyOf, polygonsOf, shapeOf } from './collision-shapes.ts';
import { clockwise, convexParts } from './convex.ts';
import { layersOf } from './node-classes.ts';
import { placedTiles } from './placed-tiles.ts';
import type { TilePolygon } from './tile-data.ts';
import type { TileMapLayer } from './tile-map-layer.ts';
import type { TileSet } from './tile-set.ts';

/** One CollisionShape2D, one CollisionPolygon2D, or one polygon of one cell's tile. It is plain data, and the game's own. */
export interface Collider {
  /** The paths of its node and of its body, from the node that was asked. For a tile, both lead to the tile map. */
  path: string;
  body: string;
  /** The body's class, such as `StaticBody2D`, `Area2D` or `TileMapLayer`. */
  bodyClass: string;
  /** Only for a tile: its cell's coordinates, and the index of its layer in a TileMap. */
  cell?: number[];
  layer?: number;
  shape: CollisionShape;
  /** From the shape's space to the canvas, as six numbers, column by column. */
  transform: number[];
  /** The shape's area on the canvas, as convex polygons that go clockwise on the screen. A circle gets 16 sides. */
  polygons: number[][][];
  collisionLayer: number;
  collisionMask: number;
  disabled: boolean;
  /** Whether it stops only what moves along `oneWayDirection`, a unit vector on the canvas. */
  oneWay: boolean;
  oneWayDirection: number[];
  oneWayMargin: number;
  friction: number;
  bounce: number;
  /** How it moves what touches it, as a conveyor does. */
  constantLinearVelocity: number[];
  constantAngularVelocity: number;
}

export interface ColliderOptions {
  /** An x, y, width and height on the canvas. Only what may touch it is listed, at a cost that does not grow with the map. */
  within?: readonly number[];
  /** Whether to list disabled shapes too, and the tiles of a layer whose collisions are off. */
  includeDisabled?: boolean;
}

const partsOf = memoize(({ points }: TilePolygon) => convexParts(points));

/** No collision polygon reaches further than this from the centre of its cell. */
const reachOf = memoize(({ tiles }: TileSet) => {
  const numbers = tiles.flatMap(({ polygons }) => polygons.flatMap(({ points }) => points.flat()));
  return numbers.reduce((most, number) => Math.max(most, Math.abs(number)), 0);
});

function globalTransform({ instance, data }: SceneNode): Float64Array {
  const transforms = transformsOf(instance);
  transforms.refresh();
  const at = transforms.global(data.index);
  return transforms.numbers.slice(at, at + 6);
}

function transformed(points: readonly Pair[], m: Float64Array): number[][] {
  return points.map(([x, y]) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]]);
}

function extentOf(points: readonly Pair[], margin = 0): Extent {
  const extent = emptyExtent();
  for (const [x, y] of points) for (const side of [-margin, margin]) growExtent(extent, x + side, y + side);
  return extent;
}

function cornersOf([x, y, width, height]: readonly number[]): Pair[] {
  return [x, x + width].flatMap((cornerX) => [y, y + height].map((cornerY) => [cornerX, cornerY]));
}

function mayTouch({ shape, polygons, transform }: Collider, area: Extent): boolean {
  if (shape.type === 'boundary') return true;
  const ends =
    shape.type === 'segments' ? shape.points : shape.type === 'ray' ? cornersOf([0, 0, 0, shape.length]) : [];
  const { left, top, right, bottom } = extentOf([
    ...polygons.flat(),
    ...transformed(ends, Float64Array.from(transform)),
  ]);
  return left <= area.right && right >= area.left && top <= area.bottom && bottom >= area.top;
}

function placed(parts: Pair[][], transform: Float64Array): Pick<Collider, 'transform' | 'polygons'> {
  return { transform: [...transform], polygons: parts.map((part) => clockwise(transformed(part, transform))) };
}

function downOf(transform: Float64Array): number[] {
  const length = Math.hypot(transform[2], transform[3]) || 1;
  return [transform[2] / length + 0, transform[3] / length + 0];
}

function surfaceOf({ instance }: SceneNode, material: Resource | undefined): Pick<Collider, 'friction' | 'bounce'> {
  if (!material) return { friction: 1, bounce: 0 };
  const properties = propertiesOf(instance);
  return { friction: properties.number(material, 'friction', 1), bounce: properties.number(material, 'bounce') };
}

/** As in Godot, a shape counts only as the child of a body or an area. */
function nodeCollider(node: SceneNode, from: SceneNode): Collider | undefined {
  const [shape, body] = [shapeOf(node), node.getParent()];
  if (!shape || !body?.isClass('CollisionObject2D')) return undefined;
  const [own, bodies] = [propertiesOf(node.instance), propertiesOf(body.instance)];
  const transform = globalTransform(node);
  return {
    path: from.getPathTo(node),
    body: from.getPathTo(body),
    bodyClass: body.type,
    shape,
    ...placed(polygonsOf(shape), transform),
    collisionLayer: bodies.number(body.data, 'collision_layer', 1),
    collisionMask: bodies.number(body.data, 'collision_mask', 1),
    disabled: own.flag(node.data, 'disabled'),
    oneWay: own.flag(node.data, 'one_way_collision'),
    oneWayDirection: downOf(transform),
    oneWayMargin: own.number(node.data, 'one_way_collision_margin', 1),
    ...surfaceOf(body, bodies.resource(body.data, 'physics_material_override')),
    constantLinearVelocity: [...bodies.vector(new Float64Array(2), body.data, 'constant_linear_velocity')],
    constantAngularVelocity: bodies.number(body.data, 'constant_angular_velocity'),
  };
}

function* tileColliders(
  layer: TileMapLayer,
  index: number,
  from: SceneNode,
  within?: readonly number[],
): Generator<Collider> {
  const { node, tileSet } = layer;
  if (!tileSet) return;
  const path = from.getPathTo(node);
  const toCanvas = globalTransform(node);
  const matrix = new Float64Array(6);
  invert(matrix, 0, toCanvas, 0);
  const area = within && extentOf(transformed(cornersOf(within), matrix), reachOf(tileSet));
  for (const { coords, data, transform } of placedTiles(layer, ({ polygons }) => polygons.length > 0, area)) {
    matrix.set(transform);
    multiply(matrix, 0, toCanvas, 0, matrix, 0);
    for (const polygon of data.polygons) {
      const physics = tileSet.physicsLayers[polygon.physicsLayer];
      if (!physics || partsOf(polygon).length === 0) continue;
      yield {
        path,
        body: path,
        bodyClass: node.type,
        cell: [...coords],
        layer: index,
        shape: { type: 'polygon', points: copyOf(polygon.points) },
        ...placed(partsOf(polygon), matrix),
        collisionLayer: physics.collisionLayer,
        collisionMask: physics.collisionMask,
        disabled: !layer.flag('collision_enabled', true),
        oneWay: polygon.oneWay,
        // A cell's flips turn the polygon, but not the side from which it stops things.
        oneWayDirection: downOf(toCanvas),
        oneWayMargin: polygon.oneWayMargin,
        ...surfaceOf(node, physics.material),
        constantLinearVelocity: [...polygon.linearVelocity],
        constantAngularVelocity: polygon.angularVelocity,
      };
    }
  }
}

/** The colliders of a node and of all below it, in added scenes too, as they are now. They come in tree order. */
export function getColliders(root: SceneNode, { within, includeDisabled = false }: ColliderOptions = {}): Collider[] {
  const area = within && extentOf(cornersOf(within));
  const colliders: Collider[] = [];
  const add = (collider: Collider | undefined): void => {
    if (collider && (includeDisabled || !collider.disabled) && (!area || mayTouch(collider, area)))
      colliders.push(collider);
  };
  const visit = (node: SceneNode): void => {
    if (node.isClass('CollisionShape2D') || node.isClass('CollisionPolygon2D')) add(nodeCollider(node, root));
    for (const [index, layer] of layersOf(node).entries())
      for (const tile of tileColliders(layer, index, root, within)) add(tile);
    node.getChildren().forEach(visit);
  };
  visit(root);
  return colliders;
}
