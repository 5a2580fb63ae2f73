/** The fox's clips. Each gait is keyed from the path of its feet, and the left foot lands at the start of all of them. */
import { Animation, LOOP_LINEAR, type ValueInput } from 'animtree';
import { BONES, type Bone, LEG, pathOf } from './fox.ts';

export interface Gait {
  readonly name: string;
  /** Its speed and crouch in the blend space. */
  readonly place: readonly [number, number];
  readonly seconds: number;
  /** How far a planted foot travels, and the fraction of the cycle for which it is planted. */
  readonly stride: number;
  readonly stance: number;
  /** How high the feet lift, how far the hips sink, and how much they bob. */
  readonly lift: number;
  readonly sink: number;
  readonly bob: number;
  /** In radians: the body's lean, the arms' swing and the elbows' bend. */
  readonly lean: number;
  readonly swing: number;
  readonly elbow: number;
}

// biome-ignore format: a table
export const GAITS: readonly Gait[] = [
  { name: 'walk', place: [0, 0], seconds: 1.1, stride: 66, stance: 0.58, lift: 13, sink: 5, bob: -2.5, lean: 0.03, swing: 0.45, elbow: 0.3 },
  { name: 'jog', place: [0.5, 0], seconds: 0.76, stride: 70, stance: 0.4, lift: 30, sink: 7, bob: 5, lean: 0.14, swing: 0.7, elbow: 1.3 },
  { name: 'run', place: [1, 0], seconds: 0.56, stride: 84, stance: 0.3, lift: 50, sink: 10, bob: 7, lean: 0.36, swing: 1.15, elbow: 1.6 },
  { name: 'sneak', place: [0.1, 1], seconds: 1.5, stride: 64, stance: 0.62, lift: 22, sink: 21, bob: -4, lean: 0.55, swing: 0.15, elbow: 1.9 },
  { name: 'scurry', place: [0.85, 1], seconds: 0.52, stride: 76, stance: 0.45, lift: 22, sink: 22, bob: 3, lean: 0.85, swing: 0.5, elbow: 1.1 },
];

export const FLINCH_SECONDS = 0.7;

const KEYS = 24;
const TAU = Math.PI * 2;

type Angles = Partial<Record<Bone, number>>;

/** How fast the ground passes, in pixels a second. */
export function speedOf({ stride, stance, seconds }: Gait): number {
  return stride / (stance * seconds);
}

function hipDrop({ sink, bob, stance }: Gait, phase: number): number {
  return sink + bob * Math.cos(2 * TAU * (phase - stance / 2));
}

/** The angles of thigh, shin and foot that put the ankle on its path. */
function leg(gait: Gait, phase: number): [number, number, number] {
  const { stride, stance, lift } = gait;
  const swung = Math.max(0, (phase - stance) / (1 - stance));
  const x = stride * (phase < stance ? 0.45 - phase / stance : -0.05 - Math.cos(Math.PI * swung) / 2);
  const y = 2 * LEG - hipDrop(gait, phase) - lift * Math.sin(Math.PI * swung ** 0.8);
  const bend = Math.acos(Math.min(Math.hypot(x, y) / (2 * LEG), 0.995));
  const thigh = Math.atan2(-x, y) - bend;
  const toesDown = Math.sin(Math.PI * swung ** 0.6) * lift * 0.022;
  return [thigh, 2 * bend, toesDown - thigh - 2 * bend];
}

function anglesAt(gait: Gait, phase: number): Angles {
  const { lean, swing, elbow } = gait;
  const wave = (cycles: number, lag: number): number => Math.cos(TAU * (cycles * phase - lag));
  const [LeftThigh, LeftShin, LeftFoot] = leg(gait, phase);
  const [RightThigh, RightShin, RightFoot] = leg(gait, (phase + 0.5) % 1);
  return {
    ...{ LeftThigh, LeftShin, LeftFoot, RightThigh, RightShin, RightFoot },
    Torso: lean + 0.025 * wave(2, 0.3),
    Head: -lean * 0.8 + 0.04 * wave(2, 0.5),
    LeftArm: swing * wave(1, 0) - lean * 0.3,
    LeftForearm: -elbow + 0.25 * wave(1, 0.1),
    RightArm: swing * wave(1, 0.5) - lean * 0.3,
    RightForearm: -elbow + 0.25 * wave(1, 0.6),
    Tail: 0.45 - swing * 0.4 + 0.12 * wave(2, 0.6),
    Scarf: swing * 1.1 - 1.2 - lean * 0.7 + 0.16 * wave(2, 0.75),
  };
}

function addTrack(clip: Animation, path: string, valueAt: (phase: number) => ValueInput): void {
  const track = clip.addTrack(Animation.TYPE_VALUE);
  clip.trackSetPath(track, path);
  for (let key = 0; key <= KEYS; key++) clip.trackInsertKey(track, (clip.length * key) / KEYS, valueAt(key / KEYS));
}

function addAngles(clip: Animation, at: (phase: number) => Angles): Animation {
  for (const bone of Object.keys(BONES) as Bone[]) {
    if (bone in at(0)) addTrack(clip, `${pathOf(bone)}:rotation`, (phase) => at(phase)[bone] ?? 0);
  }
  return clip;
}

function gaitClip(gait: Gait): Animation {
  const clip = new Animation({ length: gait.seconds, loopMode: LOOP_LINEAR });
  addTrack(clip, 'Hips:position', (phase) => [0, hipDrop(gait, phase)]);
  return addAngles(clip, (phase) => anglesAt(gait, phase % 1));
}

function flinchClip(): Animation {
  return addAngles(new Animation({ length: FLINCH_SECONDS }), (phase) => {
    const recoil = Math.sin(Math.PI * phase ** 0.45);
    const [arm, forearm] = [-0.7 - 0.8 * recoil, -1.2 - 0.5 * recoil];
    return {
      ...{ Torso: -0.5 * recoil, Head: -0.35 * recoil, Scarf: -0.9 + recoil },
      ...{ LeftArm: arm, LeftForearm: forearm, RightArm: arm + 0.5, RightForearm: forearm },
    };
  });
}

export function createClips(): Record<string, Animation> {
  return { ...Object.fromEntries(GAITS.map((gait) => [gait.name, gaitClip(gait)])), flinch: flinchClip() };
}
