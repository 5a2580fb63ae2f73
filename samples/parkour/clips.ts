/** The parkour moves. Each is made for one obstacle, and the movement controller fits it to the others. */
import type { AnimationClip, Vector3Tuple } from 'three';
import { bake, type Pose, STANDING, through } from '../three/mannequin/bake.ts';
import { gaitPose, RUN } from '../three/mannequin/gaits.ts';

/** When the vault is over the near edge and the far one. It was made for a box of this height, 1 m long. */
export const VAULT = { nearEdge: 0.3, farEdge: 0.6, height: 0.9 };

/** Where the ledge is, from the root of a character that hangs from it. */
export const LEDGE = { up: 1.9, ahead: 0.3 };

const RUNNING = gaitPose(RUN, 0);

function hands(y: number, z: number, x = 0.27): Partial<Pose> {
  return { handL: [x, y, z], handR: [-x, y, z] };
}

const vault = through(
  [0, RUNNING],
  [
    0.13,
    {
      root: [0, 0.08, 0.48],
      hips: [0, 0.9, 0],
      footL: [0.1, 0.05, -0.35],
      footR: [-0.1, 0.5, 0.2],
      handL: [0.3, 1.1, 0.5],
      handR: [-0.35, 1.3, 0.2],
      back: [18, 0, 0],
    },
  ],
  [
    0.3,
    {
      root: [0, 0.32, 1.1],
      hips: [0, 0.82, 0],
      footL: [-0.12, 0.78, 0.45],
      footR: [-0.3, 0.9, 0.62],
      handL: [0.38, 0.68, 0.05],
      handR: [-0.45, 1.5, 0.25],
      pelvis: [-18, -10, -18],
      back: [22, 0, -14],
      head: [0, 8, 22],
    },
  ],
  [
    0.6,
    {
      root: [0, 0.27, 2.1],
      hips: [0, 0.8, 0],
      footL: [-0.05, 0.74, 0.6],
      footR: [-0.22, 0.86, 0.78],
      handL: [0.36, 0.72, -0.3],
      handR: [-0.5, 1.4, 0.15],
      pelvis: [-38, -10, -14],
      back: [26, 0, -10],
      head: [14, 8, 16],
    },
  ],
  [
    0.76,
    {
      root: [0, 0.14, 2.7],
      hips: [0, 0.9, 0],
      footL: [0.08, 0.14, 0.35],
      footR: [-0.12, 0.35, 0.15],
      ...hands(1.25, 0, 0.5),
      pelvis: [-8, 0, -3],
      back: [14, 0, 0],
      head: [0, 0, 0],
    },
  ],
  [0.9, { ...RUNNING, root: [0, 0, 3.2], hips: [0, 0.77, 0] }],
);

const HANGING: Partial<Pose> = {
  ...hands(LEDGE.up + 0.03, LEDGE.ahead),
  hips: [0, 0.97, -0.1],
  footL: [0.12, 0.55, 0.12],
  footR: [-0.12, 0.25, 0.12],
  pelvis: [5, 0, 0],
  back: [6, 0, 0],
  head: [-25, 0, 0],
};

const leap = through(
  [0, RUNNING],
  [
    0.12,
    { root: [0, 0, 0.42], hips: [0, 0.78, 0], footL: [0.1, 0.07, -0.4], footR: [-0.1, 0.25, 0.15], ...hands(0.9, 0.1) },
  ],
  [
    0.3,
    {
      root: [0, 0.32, 0.92],
      hips: [0, 0.95, 0],
      footL: [0.1, 0.15, -0.25],
      footR: [-0.1, 0.55, 0.25],
      ...hands(1.7, 0.42),
      head: [-25, 0, 0],
    },
  ],
  [0.5, { ...HANGING, root: [0, 0.5, 1.2] }],
);

/** The pull and the mantle are one movement, keyed with the hands and feet in the wall's space, where they stay put. */
const climbOnWall = through(
  [0, HANGING],
  [0.12, { root: [0, -0.02, 0] }],
  [
    0.4,
    { root: [0, 0.5, 0], footR: [-0.12, 0.95, 0.12], footL: [0.12, 0.62, 0.12], back: [12, 0, 0], head: [-15, 0, 0] },
  ],
  [
    0.7,
    {
      root: [0, 0.98, 0.16],
      ...hands(LEDGE.up + 0.05, LEDGE.ahead + 0.08),
      footL: [0.14, 1.35, 0],
      footR: [-0.12, 1.1, 0.1],
      pelvis: [22, 0, 0],
      back: [30, 0, 0],
      head: [-30, 0, 0],
    },
  ],
  [
    1,
    {
      root: [0, 1.32, 0.24],
      footL: [0.24, 1.97, 0.38],
      footR: [-0.12, 1.55, 0.02],
      pelvis: [48, 0, 0],
      back: [44, 0, 0],
      head: [-45, 0, 0],
    },
  ],
  [
    1.25,
    {
      root: [0, 1.6, 0.48],
      hips: [0, 0.93, -0.06],
      footR: [-0.12, 2.1, 0.22],
      ...hands(2.4, 0.8),
      pelvis: [28, 0, 0],
      back: [20, 0, 0],
      head: [-28, 0, 0],
    },
  ],
  [
    1.5,
    {
      root: [0, LEDGE.up, 0.8],
      hips: [0, 0.88, 0],
      footL: [0.14, 2.1, 0.5],
      footR: [-0.1, 1.97, 0.85],
      ...hands(2.9, 1),
      pelvis: [10, 0, 0],
      back: [8, 0, 0],
      head: [-12, 0, 0],
    },
  ],
);

function climb(time: number): Pose {
  const pose = climbOnWall(time);
  for (const limb of ['handL', 'handR', 'footL', 'footR'] as const) {
    pose[limb] = pose[limb].map((lane, i) => lane - pose.root[i]) as Vector3Tuple;
  }
  return pose;
}

const PULL_SECONDS = 0.7;

/** As happens with clips from different takes, its root starts lower than the pull's ends. */
function mantle(time: number): Pose {
  const pose = climb(PULL_SECONDS + time);
  pose.root[1] -= 0.35 * Math.max(1 - time / 0.3, 0);
  return pose;
}

const FALLING: Pose = {
  ...STANDING,
  ...hands(1.6, 0.1, 0.55),
  footL: [0.13, 0.3, 0.22],
  footR: [-0.13, 0.25, -0.2],
  back: [10, 0, 0],
  head: [12, 0, 0],
};

const fall = through([0, FALLING], [0.3, { ...hands(1.72, 0, 0.5), footL: [0.13, 0.2, 0.1] }], [0.6, FALLING]);

const land = through(
  [0, { ...hands(1.4, 0.2, 0.5), hips: [0, 0.88, 0], footL: [0.14, 0.07, 0.3], footR: [-0.14, 0.07, 0.1] }],
  [
    0.14,
    {
      root: [0, 0, 0.22],
      hips: [0, 0.5, -0.08],
      footL: [0.14, 0.07, 0.08],
      footR: [-0.14, 0.07, -0.12],
      ...hands(0.4, 0.45),
      pelvis: [28, 0, 0],
      back: [26, 0, 0],
      head: [-25, 0, 0],
    },
  ],
  [0.4, { ...RUNNING, root: [0, 0, 0.55], footL: [0.12, 0.07, -0.25] }],
);

export function parkourClips(): AnimationClip[] {
  return [
    bake('vault', 0.9, vault),
    bake('leap', 0.5, leap),
    bake('pull', PULL_SECONDS, climb),
    bake('mantle', 0.8, mantle),
    bake('fall', 0.6, fall),
    bake('land', 0.4, land),
  ];
}
