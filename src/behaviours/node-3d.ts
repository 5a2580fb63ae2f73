/** A Node3D's `quaternion` is the truth, and is what three.js is given. Its other forms of rotation lead to that. */
import type { Accessor, NodeClass } from '../nodes/node-class.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { DEGREE } from '../values/matrix.ts';
import { basisOf, decomposeBasis, eulerFromQuaternion } from '../values/transform.ts';
import { sameValue } from '../values/value.ts';

type Vector3Value = readonly number[];

/** By `rotation_order`, the axes from the outermost turn to the innermost. */
const ORDERS = ['012', '021', '102', '120', '201', '210'];
const YXZ = 2;
const BASIS = 9;

function quaternionOf(node: SceneNode, euler: Vector3Value): Vector3Value {
  const q = [0, 0, 0, 1];
  for (const digit of ORDERS[node.getStored<number>('rotation_order') ?? YXZ] ?? ORDERS[YXZ]) {
    const [a, b, c] = [0, 1, 2].map((step) => (Number(digit) + step) % 3);
    const [sin, cos] = [Math.sin(euler[a] / 2), Math.cos(euler[a] / 2)];
    [q[a], q[b], q[c], q[3]] = [
      q[a] * cos + q[3] * sin,
      q[b] * cos + q[c] * sin,
      q[c] * cos - q[b] * sin,
      q[3] * cos - q[a] * sin,
    ];
  }
  return q;
}

/** Angles that were set are read back as they were, even past half a turn, until something else turns the node. */
function getEuler(node: SceneNode): Vector3Value {
  const euler = node.getStored<Vector3Value>('rotation') ?? [0, 0, 0];
  const quaternion = node.getStored<Vector3Value>('quaternion');
  const isCurrent = !node.isWritten('quaternion') || sameValue(quaternionOf(node, euler), quaternion);
  return isCurrent ? euler : eulerFromQuaternion(quaternion);
}

function setEuler(node: SceneNode, euler: Vector3Value): void {
  node.setStored('rotation', euler);
  node.setStored('quaternion', quaternionOf(node, euler));
}

function matrix(hasOrigin: boolean): Accessor<SceneNode> {
  return {
    get(node) {
      const basis: number[] = [];
      const scale = node.getStored<Vector3Value>('scale') ?? [1, 1, 1];
      basisOf(basis, node.getStored<Vector3Value>('quaternion') ?? [0, 0, 0, 1]);
      const origin = hasOrigin ? (node.getStored<Vector3Value>('position') ?? [0, 0, 0]) : [];
      return [...basis.map((cell, i) => cell * scale[Math.floor(i / 3)]), ...origin];
    },
    set(node, numbers: Vector3Value) {
      const { rotation, scale } = decomposeBasis(numbers);
      node.setStored('quaternion', rotation);
      node.setStored('scale', scale);
      if (hasOrigin) node.setStored('position', numbers.slice(BASIS));
    },
  };
}

export const node3d: NodeClass = {
  name: 'Node3D',
  properties: {
    rotation: { get: getEuler, set: setEuler },
    rotation_degrees: {
      get: (node) => getEuler(node).map((angle) => angle / DEGREE),
      set: (node, degrees: Vector3Value) =>
        setEuler(
          node,
          degrees.map((angle) => angle * DEGREE),
        ),
    },
    basis: /* @__PURE__ */ matrix(false),
    transform: /* @__PURE__ */ matrix(true),
  },
};
