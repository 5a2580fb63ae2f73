/** A cut-out fox that faces right: its bones, and a PixiJS drawing for each. */
import type { NodeJson, Scene } from 'animtree';
import { Container, Graphics } from 'pixi.js';

/** The length of a thigh, and of a shin. */
export const LEG = 42;

/** Each bone's parent and its place there, from back to front. */
export const BONES = {
  Hips: ['', 0, 0],
  Tail: ['Hips', -12, -6],
  RightThigh: ['Hips', 0, 0],
  RightShin: ['RightThigh', 0, LEG],
  RightFoot: ['RightShin', 0, LEG],
  LeftThigh: ['Hips', 0, 0],
  LeftShin: ['LeftThigh', 0, LEG],
  LeftFoot: ['LeftShin', 0, LEG],
  Torso: ['Hips', 0, 0],
  RightArm: ['Torso', 0, -54],
  RightForearm: ['RightArm', 0, 28],
  Scarf: ['Torso', -10, -68],
  Head: ['Torso', 2, -70],
  LeftArm: ['Torso', 0, -54],
  LeftForearm: ['LeftArm', 0, 28],
} as const;

export type Bone = keyof typeof BONES;

const NAMES = Object.keys(BONES) as Bone[];
const CREAM = '#fff1dc';
const INK = '#33243a';
const SCARF = '#ffd166';
const NEAR = { fur: '#f2803a', coat: '#3fa39b', trousers: '#454a7d', paw: '#4a3345' };
const FAR = { fur: '#c9622b', coat: '#2a7572', trousers: '#32365e', paw: INK };

export function pathOf(bone: Bone): string {
  const [parent] = BONES[bone];
  return parent ? `${pathOf(parent)}/${bone}` : bone;
}

export const FOX_NODES: readonly NodeJson[] = NAMES.map((bone) => ({
  path: pathOf(bone),
  type: 'Node2D',
  properties: { position: [BONES[bone][1], BONES[bone][2]], rotation: 0 },
}));

function limb(length: number, width: number, color: string): Graphics {
  return new Graphics().moveTo(0, 0).lineTo(0, length).stroke({ width, color, cap: 'round' });
}

function shapes(...paths: [color: string, path: string][]): Graphics {
  return new Graphics().svg(`<svg>${paths.map(([fill, d]) => `<path fill="${fill}" d="${d}"/>`).join('')}</svg>`);
}

function head(): Graphics {
  return shapes(
    [FAR.fur, 'M0 -40 Q4 -62 14 -70 Q24 -54 20 -36 Z'],
    [NEAR.fur, 'M-22 -30 Q-26 -58 -16 -72 Q0 -60 4 -42 Z'],
    [NEAR.paw, 'M-16 -38 Q-19 -53 -14 -62 Q-5 -54 -4 -42 Z'],
    [NEAR.fur, 'M-32 -10 L-24 -20 Q-24 -46 2 -46 Q20 -46 26 -30 Q36 -24 50 -22 Q44 -2 4 0 Q-18 0 -32 -10 Z'],
    [CREAM, 'M-14 -2 Q-6 -20 12 -17 Q30 -14 49 -20 Q42 -1 4 1 Z'],
    [SCARF, 'M-19 -5 Q0 3 17 -1 Q21 6 15 11 Q-2 14 -19 6 Q-23 0 -19 -5 Z'],
  )
    .circle(49, -22, 4.5)
    .ellipse(14, -28, 3.2, 4.6)
    .fill(INK)
    .circle(15, -29.6, 1.2)
    .fill(CREAM);
}

function draw(bone: Bone): Graphics {
  const { fur, coat, trousers, paw } = bone.startsWith('Right') ? FAR : NEAR;
  switch (bone.replace(/^(Left|Right)/, '')) {
    case 'Thigh':
      return limb(LEG, 20, trousers);
    case 'Shin':
      return limb(LEG, 11, fur).moveTo(0, 0).lineTo(0, 16).stroke({ width: 17, color: trousers, cap: 'round' });
    case 'Foot':
      return shapes([paw, 'M-7 -6 L6 -6 Q8 -1 16 0 Q24 2 23 8 L-8 8 Z']);
    case 'Arm':
      return limb(28, 15, bone === 'LeftArm' ? '#54bdb2' : coat);
    case 'Forearm':
      return limb(24, 10, fur).circle(0, 27, 7.5).fill(paw);
    case 'Torso':
      return shapes([coat, 'M-15 -66 Q0 -72 15 -64 Q24 -30 19 6 Q0 13 -20 6 Q-22 -34 -15 -66 Z']);
    case 'Tail':
      return shapes(
        [fur, 'M4 -6 Q-30 -30 -64 -18 Q-84 -10 -98 -16 Q-84 22 -48 22 Q-16 22 4 6 Z'],
        [CREAM, 'M-64 -18 Q-84 -10 -98 -16 Q-88 12 -64 20 L-70 8 L-60 4 L-69 -5 Z'],
      );
    case 'Scarf':
      return shapes([SCARF, 'M0 -4 Q-24 -10 -52 -6 L-45 1 L-53 8 Q-24 4 0 6 Z']);
    case 'Head':
      return head();
    default:
      return new Graphics();
  }
}

/** Its origin is between the feet. The kit knows no renderer: this copies each node's values before it is drawn. */
export function createFoxView(scene: Scene): Container {
  const view = new Container({ pivot: { x: 0, y: 2 * LEG + 8 } });
  const joints = new Map<string, Container>([['', view]]);
  for (const bone of NAMES) {
    const node = scene.node(pathOf(bone));
    const joint = new Container({ children: [draw(bone)] });
    joint.onRender = () => {
      joint.position.set(...node.get<[number, number]>('position'));
      joint.rotation = node.get<number>('rotation');
    };
    const isBehindParent = bone === 'RightArm' || bone === 'Scarf';
    const parent = joints.get(BONES[bone][0]);
    parent?.addChildAt(joint, isBehindParent ? 0 : parent.children.length);
    joints.set(bone, joint);
  }
  return view;
}
