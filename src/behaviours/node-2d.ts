import type { NodeClass } from '../nodes/node-class.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { createPlacement, invert, multiply, SCALE_X, SCALE_Y } from '../values/matrix.ts';
import { currentTransforms } from './canvas-item.ts';

type Vector2Value = readonly number[];

const matrix = /* @__PURE__ */ new Float64Array(12);
const placement = /* @__PURE__ */ createPlacement();

/** Takes a point out of the node's space, or with `isInward` into it. */
function convert(node: SceneNode, [x, y]: Vector2Value, isInward: boolean): Vector2Value {
  const transforms = currentTransforms(node);
  const at = transforms.global(node.data.index);
  if (isInward) invert(matrix, 0, transforms.numbers, at);
  else matrix.set(transforms.numbers.subarray(at, at + 6));
  matrix.set([x, y], 10);
  multiply(matrix, 0, matrix, 0, matrix, 6);
  return [matrix[4], matrix[5]];
}

function angleTo(node: SceneNode, point: Vector2Value): number {
  const [x, y] = convert(node, point, true);
  currentTransforms(node).getLocal(placement, node.data);
  return Math.atan2(y * placement[SCALE_Y], x * placement[SCALE_X]);
}

function rotate(node: SceneNode, radians: number): void {
  node.set('rotation', node.getStored<number>('rotation') + radians);
}

function shift(node: SceneNode, property: string, offset: Vector2Value): void {
  node.set(
    property,
    node.get<Vector2Value>(property).map((lane, axis) => lane + offset[axis]),
  );
}

export const node2d: NodeClass = {
  name: 'Node2D',
  methods: {
    to_global: (node, point: Vector2Value) => convert(node, point, false),
    to_local: (node, point: Vector2Value) => convert(node, point, true),
    get_angle_to: angleTo,
    look_at: (node, point: Vector2Value) => rotate(node, angleTo(node, point)),
    rotate,
    translate: (node, offset: Vector2Value) => shift(node, 'position', offset),
    global_translate: (node, offset: Vector2Value) => shift(node, 'global_position', offset),
  },
};
