/** The mannequin as a loader would deliver it: a skinned mesh, and a face with morph targets. */
import {
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { createRig, type Rig, SIDES } from './rig.ts';

const [JACKET, TROUSERS, SHELL, VISOR, GLOW] = ['#f2793d', '#34466b', '#f3efe6', '#1b2130', '#7ff0d0'];

/** How far to either side of a joint the skin follows both bones. */
const BEND = 0.07;

function capsule(radius: number, top: number, bottom: number): BufferGeometry {
  return new CapsuleGeometry(radius, top - bottom, 6, 16, 16).translate(0, (top + bottom) / 2, 0);
}

function ball(x: number, y: number, z: number): BufferGeometry {
  return new SphereGeometry(1, 32, 24).scale(x, y, z);
}

/** Colours a shape that was made around the first bone, and skins it to a chain that runs straight up or down. */
function dress(rig: Rig, geometry: BufferGeometry, colour: string, ...chain: string[]): BufferGeometry {
  const joints = chain.map((name) => rig[name].getWorldPosition(new Vector3()));
  const bones = chain.map((name) => Object.keys(rig).indexOf(name));
  const { position } = geometry.translate(...joints[0].toArray()).attributes;
  const vertices = Array.from({ length: position.count }, (_, vertex) => {
    const past = joints.map(({ y }, i) =>
      i === 0 ? 1 : MathUtils.smoothstep((position.getY(vertex) - y) * Math.sign(y - joints[0].y), -BEND, BEND),
    );
    return [0, 1, 2, 3].map((i) => (past[i] ?? 0) - (past[i + 1] ?? 0));
  });
  const everywhere = (values: number[]): number[] => vertices.flatMap(() => values);
  return geometry
    .setAttribute('skinWeight', new Float32BufferAttribute(vertices.flat(), 4))
    .setAttribute('skinIndex', new Uint16BufferAttribute(everywhere([0, 1, 2, 3].map((i) => bones[i] ?? 0)), 4))
    .setAttribute('color', new Float32BufferAttribute(everywhere(new Color(colour).toArray()), 3));
}

function createBody(rig: Rig): SkinnedMesh {
  const geometry = mergeGeometries([
    dress(rig, ball(0.18, 0.14, 0.13), TROUSERS, 'hips'),
    dress(rig, capsule(0.14, 0.42, 0.15).scale(1.35, 1, 0.95), JACKET, 'hips', 'spine', 'chest'),
    dress(rig, capsule(0.09, 0.08, -0.08).scale(1.4, 1, 0.7).translate(0, 0, -0.15), SHELL, 'chest'),
    dress(rig, capsule(0.055, 0.04, -0.02), VISOR, 'head'),
    dress(rig, ball(0.17, 0.16, 0.16).translate(0, 0.17, 0), SHELL, 'head'),
    dress(rig, ball(0.14, 0.115, 0.11).translate(0, 0.16, 0.07), VISOR, 'head'),
    ...SIDES.flatMap(([side, x]) => [
      dress(rig, ball(0.03, 0.055, 0.055).translate(0.165 * x, 0.17, 0), JACKET, 'head'),
      dress(rig, ball(0.09, 0.075, 0.08).translate(-0.025 * x, -0.01, 0), JACKET, `arm${side}`),
      dress(rig, capsule(0.058, 0, -0.48), JACKET, `arm${side}`, `forearm${side}`),
      dress(rig, ball(0.058, 0.07, 0.062).translate(0, -0.02, 0), SHELL, `hand${side}`),
      dress(rig, capsule(0.078, -0.02, -0.75), TROUSERS, `thigh${side}`, `shin${side}`),
      dress(
        rig,
        capsule(0.065, 0.13, -0.02)
          .rotateX(Math.PI / 2)
          .scale(1.15, 1, 1),
        SHELL,
        `foot${side}`,
      ),
    ]),
  ]);
  const body = new SkinnedMesh(geometry, new MeshStandardMaterial({ vertexColors: true, roughness: 0.6 }));
  body.bind(new Skeleton(Object.values(rig)));
  return Object.assign(body, { name: 'Body', castShadow: true, frustumCulled: false });
}

/** Two eyes and a mouth, laid on the visor. */
function faceGeometry(smile: number, blink: number): BufferGeometry {
  const mouth = new PlaneGeometry(0.06 + 0.06 * smile, 0.01, 12, 1);
  const { position } = mouth.attributes;
  for (let i = 0; i < position.count; i++) {
    const sag = 1 - ((i % 13) / 6 - 1) ** 2;
    position.setY(i, position.getY(i) - 0.04 + smile * (0.018 - sag * (i < 13 ? 0.012 : 0.04)));
  }
  const eyes = SIDES.map(([, x]) =>
    ball(0.017, 0.028 * (1 - 0.9 * blink - 0.25 * smile), 0.001).translate(0.05 * x, 0.025, 0),
  );
  const face = mergeGeometries([mouth, ...eyes]);
  const points = face.attributes.position;
  for (let i = 0; i < points.count; i++) {
    points.setZ(i, 0.114 * Math.sqrt(1 - (points.getX(i) / 0.14) ** 2 - (points.getY(i) / 0.115) ** 2));
  }
  return face.translate(0, 0.16, 0.07);
}

function createFace(): Mesh {
  const geometry = faceGeometry(0, 0);
  geometry.morphAttributes.position = [
    Object.assign(faceGeometry(1, 0).attributes.position, { name: 'smile' }),
    Object.assign(faceGeometry(0, 1).attributes.position, { name: 'blink' }),
  ];
  return Object.assign(new Mesh(geometry, new MeshBasicMaterial({ color: GLOW })), { name: 'Face' });
}

export function createMannequin(): Group {
  const rig = createRig();
  rig.head.add(createFace());
  return Object.assign(new Group(), { name: 'Mannequin' }).add(rig.root, createBody(rig));
}
