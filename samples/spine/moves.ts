/** The fox's animations in Spine's JSON format. Each is keyed from formulas of its phase, which runs from 0 to 1. */

/** A bone's offset from the setup pose. */
interface Offset {
  readonly turn?: number;
  readonly x?: number;
  readonly y?: number;
}

const KEYS = 24;

/** The seconds of two steps. The gaits agree on it, so that they blend in step. */
export const CYCLE = 0.8;
/** How far a foot reaches ahead of the hip and behind it, and how much of the cycle it is on the ground. */
export const WALK = { reach: 27, contact: 0.55, lift: 14, lean: 4, swing: 28, elbow: 10, bounce: 2.5 };
export const RUN = { reach: 36, contact: 0.32, lift: 34, lean: 17, swing: 58, elbow: 70, bounce: 7 };

const wave = (phase: number): number => Math.sin(2 * Math.PI * phase);
const arch = (phase: number): number => Math.sin(Math.PI * phase);

function keyed(seconds: number, poseAt: (phase: number) => Record<string, Offset>): object {
  const poses = Array.from({ length: KEYS + 1 }, (_, i) => ({ time: (seconds * i) / KEYS, pose: poseAt(i / KEYS) }));
  const timelines = (bone: string): object => ({
    rotate: poses.map(({ time, pose }) => ({ time, value: pose[bone].turn })),
    translate: poses.map(({ time, pose }) => ({ time, x: pose[bone].x, y: pose[bone].y })),
  });
  return Object.fromEntries(Object.keys(poseAt(0)).map((bone) => [bone, timelines(bone)]));
}

function gait({ reach, contact, lift, lean, swing, elbow, bounce }: typeof WALK): object {
  const side = (name: string, phase: number): Record<string, Offset> => {
    const air = Math.max(phase - contact, 0) / (1 - contact);
    const x = air > 0 ? -reach * Math.cos(Math.PI * air) : reach * (1 - (2 * phase) / contact);
    return {
      [`${name}-step`]: { x, y: lift * arch(air) },
      [`${name}-foot`]: { turn: -lift * (wave(air) + arch(air)) },
      [`${name}-arm`]: { turn: -swing * wave(phase + 0.25) },
      [`${name}-paw`]: { turn: elbow - 12 * wave(phase + 0.15) },
    };
  };
  const bones = keyed(CYCLE, (phase) => ({
    hip: { y: -6 - bounce * wave(2 * phase) },
    torso: { turn: -lean - 2 * wave(2 * phase) },
    head: { turn: 0.7 * lean + 2.5 * wave(2 * phase - 0.15) },
    tail: { turn: lean + 6 * wave(2 * phase - 0.2) },
    scarf: { turn: 48 - 2.2 * lean + 10 * wave(2 * phase - 0.3) },
    'near-ear': { turn: lean + 5 * wave(2 * phase - 0.3) },
    'far-ear': { turn: lean + 5 * wave(2 * phase - 0.4) },
    ...side('near', phase),
    ...side('far', (phase + 0.5) % 1),
  }));
  return { bones, events: [0.02, 0.52].map((phase) => ({ time: phase * CYCLE, name: 'footstep' })) };
}

const face = (eyes: string, mouth: string): object => ({
  eyes: { attachment: [{ name: eyes }] },
  mouth: { attachment: [{ name: mouth }] },
});

export const animations = {
  idle: {
    bones: keyed(3 * CYCLE, (phase) => ({
      hip: { y: -2 + 1.5 * wave(phase) },
      head: { turn: 2 * wave(phase - 0.15) },
      tail: { turn: -8 + 7 * wave(phase - 0.2) },
      scarf: { turn: 55 + 4 * wave(phase) },
      'near-step': { x: -8 },
      'far-step': { x: 8 },
      'near-arm': { turn: -8 + 3 * wave(phase) },
      'far-arm': { turn: 20 + 3 * wave(phase) },
    })),
  },
  walk: gait(WALK),
  run: gait(RUN),
  wave: {
    bones: keyed(1.4, (phase) => ({
      torso: { turn: 3 },
      head: { turn: 9 + 3 * wave(2 * phase) },
      scarf: { turn: 40 + 8 * wave(3 * phase) },
      'far-arm': { turn: 82 + 6 * wave(3 * phase), x: 26 },
      'far-paw': { turn: 30 + 32 * wave(3 * phase - 0.15) },
      'near-arm': { turn: -25 },
    })),
    slots: face('shut', 'glad'),
    events: [{ time: 0.4, name: 'hello' }],
  },
  /** One pose, to be added to any gait. */
  sneak: {
    bones: keyed(CYCLE, () => ({
      hip: { x: -6, y: -16 },
      torso: { turn: -20 },
      head: { turn: 14 },
      tail: { turn: 16 },
      'near-ear': { turn: 38 },
      'far-ear': { turn: 42 },
      'near-paw': { turn: 45 },
      'far-paw': { turn: 45 },
    })),
  },
  blink: { slots: { eyes: { attachment: [{ name: 'shut' }, { time: 0.14, name: 'open' }] } } },
};
