/** The mannequin's skeleton. It stands on the origin with its arms down, and faces +z. Lengths are in metres. */
import { Bone, type Vector3Tuple } from 'three';

export const SIDES = [
  ['L', 1],
  ['R', -1],
] as const;

type Joint = [name: string, parent: string, offset: Vector3Tuple];

const JOINTS: Joint[] = [
  ['root', '', [0, 0, 0]],
  ['hips', 'root', [0, 0.95, 0]],
  ['spine', 'hips', [0, 0.12, 0]],
  ['chest', 'spine', [0, 0.2, 0]],
  ['head', 'chest', [0, 0.25, 0]],
  ...SIDES.flatMap(([side, x]): Joint[] => [
    [`arm${side}`, 'chest', [0.22 * x, 0.17, 0]],
    [`forearm${side}`, `arm${side}`, [0, -0.28, 0]],
    [`hand${side}`, `forearm${side}`, [0, -0.26, 0]],
    [`thigh${side}`, 'hips', [0.1 * x, -0.04, 0]],
    [`shin${side}`, `thigh${side}`, [0, -0.42, 0]],
    [`foot${side}`, `shin${side}`, [0, -0.42, 0]],
  ]),
];

export type Rig = Readonly<Record<string, Bone>>;

/** The bones by name, parents first. */
export function createRig(): Rig {
  const rig: Record<string, Bone> = {};
  for (const [name, parent, offset] of JOINTS) {
    rig[name] = Object.assign(new Bone(), { name });
    rig[name].position.set(...offset);
    rig[parent]?.add(rig[name]);
  }
  rig.root.updateMatrixWorld();
  return rig;
}
