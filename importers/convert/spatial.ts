import type { NodeJson } from '../../src/format/schema.ts';
import { decomposeBasis, eulerFromQuaternion } from '../../src/values/transform.ts';
import type { StoredProperties } from '../resource.ts';
import { type Fields, finiteSingles } from './fields.ts';
import { shortestFloat32 } from './float32.ts';
import { byColumn } from './values.ts';

type BoneJson = NonNullable<NodeJson['bones']>[number];
type PoseJson = BoneJson['pose'];

const YXZ = 2;

function identity(): PoseJson {
  return { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
}

function readNumbers<Tuple extends number[]>(fields: Fields, name: string, count: number): Tuple | undefined {
  const stored = fields.get(name);
  const numbers = finiteSingles(stored, count);
  if (stored !== undefined && !numbers) fields.warn(`"${name}" is not ${count} finite numbers, and is ignored.`);
  return numbers as Tuple | undefined;
}

function readTransform(fields: Fields, name: string): PoseJson | undefined {
  const rows = readNumbers(fields, name, 12);
  if (!rows) return undefined;
  const { rotation, scale } = decomposeBasis(byColumn(rows).map(Math.fround));
  return {
    position: rows.slice(9),
    rotation: finiteSingles(rotation) ?? identity().rotation,
    scale: finiteSingles(scale) ?? identity().scale,
  } as PoseJson;
}

/** Replaces a Node3D's `transform` with the parts that tracks write to. */
export function splitTransform(properties: StoredProperties, node: Fields): void {
  if (node.choice('rotation_order', 6, YXZ) !== undefined) node.warn('`rotation_order` is ignored: angles are YXZ.');
  const pose = readTransform(node, 'transform');
  properties.delete('transform');
  if (!pose) return;
  const euler = eulerFromQuaternion(pose.rotation).map(shortestFloat32);
  properties.set('position', { type: 'Vector3', numbers: pose.position });
  properties.set('quaternion', { type: 'Quaternion', numbers: pose.rotation });
  properties.set('rotation', { type: 'Vector3', numbers: euler });
  properties.set('scale', { type: 'Vector3', numbers: pose.scale });
}

/** Makes roots of the bones whose parents are missing or lead in a circle. */
function repairParents(bones: BoneJson[], skeleton: Fields): void {
  const reachedFrom: number[] = [];
  for (const start of bones.keys()) {
    for (let index = start; index >= 0 && reachedFrom[index] === undefined; index = bones[index].parent) {
      reachedFrom[index] = start;
      const { name, parent } = bones[index];
      if (parent === -1 || (bones[parent] && reachedFrom[parent] !== start)) continue;
      skeleton.warn(`the bone "${name}" has an impossible parent, and becomes a root.`);
      bones[index].parent = -1;
    }
  }
}

export function convertBones(skeleton: Fields): BoneJson[] {
  const bones = skeleton.series('bones/', 'name').map((bone): BoneJson => {
    const { position, rotation, scale } = identity();
    return {
      name: bone.text('name') ?? '',
      parent: bone.double('parent', -1) ?? -1,
      rest: readTransform(bone, 'rest') ?? identity(),
      pose: {
        position: readNumbers(bone, 'position', 3) ?? position,
        rotation: readNumbers(bone, 'rotation', 4) ?? rotation,
        scale: readNumbers(bone, 'scale', 3) ?? scale,
      },
    };
  });
  repairParents(bones, skeleton);
  return bones;
}
