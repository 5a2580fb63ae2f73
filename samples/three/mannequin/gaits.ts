/** Standing, walking and running. A foot on the ground moves back exactly as fast as the root moves on. */
import { type AnimationClip, MathUtils, NumberKeyframeTrack, type Vector3Tuple } from 'three';
import { bake, type Pose, STANDING } from './bake.ts';

interface Gait {
  /** In metres a second, along x and z. */
  readonly velocity: readonly [number, number];
  readonly seconds: number;
  /** 0 is a walk and 1 a run. */
  readonly effort: number;
}

const TAU = 2 * Math.PI;

export const RUN: Gait = { velocity: [0, 3.6], seconds: 0.7, effort: 1 };

const GAITS: Record<string, Gait> = {
  walk: { velocity: [0, 1.15], seconds: 1, effort: 0 },
  back: { velocity: [0, -0.9], seconds: 1, effort: 0 },
  left: { velocity: [0.6, 0], seconds: 0.8, effort: 0 },
  right: { velocity: [-0.6, 0], seconds: 0.8, effort: 0 },
  run: RUN,
};

export function gaitPose({ velocity: [vx, vz], seconds, effort }: Gait, time: number): Pose {
  const mix = (walking: number, running: number): number => MathUtils.lerp(walking, running, effort);
  const grounded = mix(0.58, 0.3);
  const cycle = time / seconds;
  /** Phase 0 is the middle of the left foot's stance. */
  const foot = (side: number): Vector3Tuple => {
    const phase = (cycle + grounded / 2 + (side > 0 ? 0 : 0.5)) % 1;
    const swing = Math.max(phase - grounded, 0) / (1 - grounded);
    const ahead = (grounded / 2 - phase + MathUtils.smoothstep(swing, 0, 1)) * seconds;
    const lift = Math.sin(Math.PI * swing ** 0.8) * mix(0.1, 0.38);
    return [side * (0.1 + Math.abs(vx) * 0.15) + vx * ahead, 0.07 + lift, vz * ahead - 0.04 * effort];
  };
  const stride = Math.sin(TAU * cycle) * Math.sign(vz);
  const hand = (side: number): Vector3Tuple => [
    side * mix(0.28, 0.26),
    mix(0.89 + 0.03 * stride ** 2, 1.05 + 0.12 * side * stride),
    mix(0.05, 0.22) + side * stride * mix(0.16, 0.27),
  ];
  return {
    root: [vx * time, 0, vz * time],
    hips: [mix(0.02, 0.01) * Math.cos(TAU * cycle), mix(0.9, 0.87) + mix(0.025, -0.04) * Math.cos(2 * TAU * cycle), 0],
    handL: hand(1),
    handR: hand(-1),
    footL: foot(1),
    footR: foot(-1),
    pelvis: [mix(2, 10), stride * mix(5, 9), 0],
    back: [mix(1, 8), -stride * mix(10, 24), 0],
    head: [mix(-2, -13), stride * mix(5, 14), 0],
  };
}

function idle(): AnimationClip {
  const clip = bake('idle', 3, (time) => {
    const breath = Math.sin((TAU * time) / 3);
    return {
      ...STANDING,
      hips: [0.01 * breath, 0.93 + 0.006 * Math.cos((TAU * time) / 1.5), 0],
      back: [1.5 * breath, 0, 0],
      head: [0, 7 * breath, 0],
    };
  });
  clip.tracks.push(new NumberKeyframeTrack('Face.morphTargetInfluences[blink]', [2, 2.08, 2.2], [0, 1, 0]));
  return clip;
}

export function gaitClips(): AnimationClip[] {
  return [
    idle(),
    ...Object.entries(GAITS).map(([name, gait]) => bake(name, gait.seconds, (time) => gaitPose(gait, time))),
  ];
}
