/** A fox in Spine's JSON format, as the editor would export it. Its y axis points up. */
import { animations } from './moves.ts';

/** A picture of the atlas, placed by its centre. */
function region(path: string, width: number, height: number, x: number, y: number): object {
  return { path, width, height, x, y };
}

const SIDES = ['far', 'near'] as const;
type Side = (typeof SIDES)[number];

const limbs = SIDES.flatMap((side) => {
  const x = side === 'far' ? 8 : -8;
  return [
    { name: `${side}-step`, parent: 'root', x, y: 18 },
    { name: `${side}-thigh`, parent: 'hip', x, rotation: -90, length: 32 },
    { name: `${side}-shin`, parent: `${side}-thigh`, x: 32, length: 32 },
    { name: `${side}-foot`, parent: `${side}-shin`, x: 32, inherit: 'onlyTranslation' },
    { name: `${side}-arm`, parent: 'torso', x: x * 1.2, y: 54 },
    { name: `${side}-paw`, parent: `${side}-arm`, y: -24, rotation: 12 },
    { name: `${side}-ear`, parent: 'head', x: x * 3.6, y: 90, rotation: -x * 2, length: 50 },
  ];
});

/** Back to front: the slot's bone, then its attachments. The first is the one that shows in the setup pose. */
type Slot = [name: string, bone: string, attachments: Record<string, object>];

const plain = (bone: string, picture: object): Slot => [bone, bone, { [bone]: picture }];
const arm = (side: Side): Slot[] => [
  plain(`${side}-arm`, region('arm', 28, 52, 0, -12)),
  plain(`${side}-paw`, region('paw', 32, 56, 0, -15)),
];
const leg = (side: Side): Slot[] => [
  plain(`${side}-shin`, region('shin', 60, 28, 16, 0)),
  plain(`${side}-thigh`, region('thigh', 64, 34, 14, 0)),
  plain(`${side}-foot`, region('boot', 56, 34, 11, -4)),
];

const slots: Slot[] = [
  ...arm('far'),
  ...leg('far'),
  plain('tail', region('tail', 160, 100, -72, 16)),
  plain('scarf', region('scarf', 84, 34, -38, 0)),
  ...leg('near'),
  plain('torso', region('torso', 80, 100, 0, 32)),
  ...arm('near'),
  ...SIDES.map((side) => plain(`${side}-ear`, region('ear', 52, 72, 0, 24))),
  ['collar', 'torso', { collar: region('collar', 80, 36, 1, 70) }],
  plain('head', region('head', 150, 124, 6, 54)),
  ['eyes', 'head', { open: region('eyes-open', 64, 30, 25, 60), shut: region('eyes-shut', 64, 30, 25, 60) }],
  ['mouth', 'head', { calm: region('mouth-calm', 36, 26, 36, 17), glad: region('mouth-glad', 36, 26, 36, 17) }],
];

const ik = SIDES.map((side, order) => ({
  name: `${side}-leg`,
  order,
  bones: [`${side}-thigh`, `${side}-shin`],
  target: `${side}-step`,
  bendPositive: false,
}));
const physics = [{ name: 'tail', order: 2, bone: 'tail', rotate: 0.5, inertia: 0.4, strength: 120, damping: 0.8 }];

export const fox = {
  bones: [
    { name: 'root' },
    { name: 'hip', parent: 'root', y: 80 },
    { name: 'tail', parent: 'hip', x: -18, y: 8, length: 110 },
    { name: 'torso', parent: 'hip' },
    { name: 'scarf', parent: 'torso', x: -22, y: 70 },
    { name: 'head', parent: 'torso', x: 2, y: 76 },
    ...limbs,
  ],
  slots: slots.map(([name, bone, attachments]) => ({
    name,
    bone,
    attachment: Object.keys(attachments)[0],
    color: name.startsWith('far') ? 'd8c4c4ff' : 'ffffffff',
  })),
  // Spine 4.2 lists constraints by kind, and 4.3 together.
  ik,
  physics,
  constraints: [...ik.map((one) => ({ type: 'ik', ...one })), ...physics.map((one) => ({ type: 'physics', ...one }))],
  skins: [{ name: 'default', attachments: Object.fromEntries(slots.map(([name, , pictures]) => [name, pictures])) }],
  events: { footstep: {}, hello: { string: 'Hello!' } },
  animations,
};
