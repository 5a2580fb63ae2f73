/** Makes three.js clips from poses that say where the hands and feet go. */
import {
  AnimationClip,
  MathUtils,
  Matrix4,
  type Object3D,
  Quaternion,
  QuaternionKeyframeTrack,
  Vector3,
  type Vector3Tuple,
  VectorKeyframeTrack,
} from 'three';
import { createRig, type Rig, SIDES } from './rig.ts';

/** The hips, hands and feet are measured from the root. Angles are a pitch forwards, a yaw and a roll, in degrees. */
export type Pose = Record<
  'root' | 'hips' | 'handL' | 'handR' | 'footL' | 'footR' | 'pelvis' | 'back' | 'head',
  Vector3Tuple
>;

export const STANDING: Pose = {
  root: [0, 0, 0],
  hips: [0, 0.935, 0],
  handL: [0.28, 0.91, 0.06],
  handR: [-0.28, 0.91, 0.06],
  footL: [0.12, 0.07, 0],
  footR: [-0.12, 0.07, 0],
  pelvis: [0, 0, 0],
  back: [0, 0, 0],
  head: [0, 0, 0],
};

const KEYS_PER_SECOND = 30;
const SIDEWAYS = new Vector3(1, 0, 0);

function turn(object: Object3D, degrees: Vector3Tuple, share = 1): void {
  object.rotation.set(...(degrees.map((angle) => MathUtils.degToRad(angle * share)) as Vector3Tuple), 'YXZ');
}

function setWorldRotation(bone: Object3D, rotation: Quaternion): void {
  bone.quaternion.copy((bone.parent as Object3D).getWorldQuaternion(new Quaternion()).invert().multiply(rotation));
}

/** Bends a limb of two bones to reach a point. A `bend` of 1 is a knee's and -1 an elbow's. `flare` turns it outwards. */
function reach([upper, lower, end]: Object3D[], target: Vector3, bend: number, flare: number): void {
  const [a, b] = [lower.position.length(), end.position.length()];
  const start = upper.getWorldPosition(new Vector3());
  const line = target
    .clone()
    .sub(start)
    .clampLength(0.1, a + b - 0.002);
  const along = (a * a - b * b + line.lengthSq()) / (2 * line.length());
  const pole = line.clone().cross(SIDEWAYS).setLength(bend).addScaledVector(SIDEWAYS, flare).projectOnPlane(line);
  const joint = line
    .clone()
    .setLength(along)
    .add(pole.setLength(Math.sqrt(a * a - along * along)));
  const hinge = pole.clone().cross(line).setLength(bend);
  for (const [bone, direction] of [
    [upper, joint],
    [lower, line.clone().sub(joint)],
  ] as const) {
    const up = direction.clone().setLength(-1);
    setWorldRotation(
      bone,
      new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(hinge, up, hinge.clone().cross(up))),
    );
  }
}

function strike(rig: Rig, pose: Pose): void {
  rig.hips.position.set(...pose.hips);
  turn(rig.hips, pose.pelvis);
  turn(rig.spine, pose.back, 0.5);
  turn(rig.chest, pose.back, 0.5);
  turn(rig.head, pose.head);
  for (const [side, x] of SIDES) {
    const [arm, leg] = [
      ['arm', 'forearm', 'hand'],
      ['thigh', 'shin', 'foot'],
    ].map((names) => names.map((name) => rig[name + side]));
    const foot = new Vector3(...pose[`foot${side}`]);
    reach(arm, new Vector3(...pose[`hand${side}`]), -1, 0.4 * x);
    reach(leg, foot, 1, 0.1 * x);
    // A foot lies flat on the ground, and follows its shin as it lifts.
    const lifted = MathUtils.smoothstep(foot.y, 0.07, 0.35);
    setWorldRotation(leg[2], new Quaternion().slerp(leg[1].getWorldQuaternion(new Quaternion()), lifted * 0.8));
  }
}

export function bake(name: string, seconds: number, poseAt: (time: number) => Pose): AnimationClip {
  const rig = createRig();
  const bones = Object.values(rig).filter((bone) => bone !== rig.root && !bone.name.startsWith('hand'));
  const count = Math.round(seconds * KEYS_PER_SECOND);
  const times = Array.from({ length: count + 1 }, (_, key) => (seconds * key) / count);
  const poses = times.map(poseAt);
  const rotations = poses.map((pose) => {
    strike(rig, pose);
    return bones.map((bone) => bone.quaternion.toArray());
  });
  return new AnimationClip(name, seconds, [
    ...(['root', 'hips'] as const).map(
      (bone) =>
        new VectorKeyframeTrack(
          `${bone}.position`,
          times,
          poses.flatMap((pose) => pose[bone]),
        ),
    ),
    ...bones.map(
      (bone, i) =>
        new QuaternionKeyframeTrack(
          `${bone.name}.quaternion`,
          times,
          rotations.flatMap((key) => key[i]),
        ),
    ),
  ]);
}

/** A smooth path through key poses. It never overshoots, so a hand that two keys agree on stays planted. */
export function through(...keys: [time: number, pose: Partial<Pose>][]): (time: number) => Pose {
  const times = keys.map(([time]) => time);
  const poses: Pose[] = [];
  for (const [, change] of keys) poses.push({ ...(poses.at(-1) ?? STANDING), ...change });
  const ease = (values: number[], time: number): number => {
    const key = MathUtils.clamp(
      times.findLastIndex((start) => start <= time),
      0,
      times.length - 2,
    );
    const slope = (from: number): number => (values[from + 1] - values[from]) / (times[from + 1] - times[from]);
    const tangent = (at: number): number => {
      const [before, after] = [slope(Math.max(at - 1, 0)), slope(Math.min(at, times.length - 2))];
      return before * after > 0 ? (2 * before * after) / (before + after) : 0;
    };
    const span = times[key + 1] - times[key];
    const t = (time - times[key]) / span;
    const bulge = span * t * (1 - t) * ((1 - t) * tangent(key) - t * tangent(key + 1));
    return MathUtils.lerp(values[key], values[key + 1], t * t * (3 - 2 * t)) + bulge;
  };
  const parts = Object.keys(STANDING) as (keyof Pose)[];
  const lanesAt = (part: keyof Pose, time: number): number[] =>
    [0, 1, 2].map((lane) =>
      ease(
        poses.map((pose) => pose[part][lane]),
        time,
      ),
    );
  return (time) => Object.fromEntries(parts.map((part) => [part, lanesAt(part, time)])) as Pose;
}
