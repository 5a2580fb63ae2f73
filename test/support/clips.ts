import { Animation, type LoopMode, type ValueInput } from '../../src/index.ts';

type Keys = readonly (ValueInput | { method: string })[];

const TYPES_3D: Record<string, number> = { position: 1, rotation: 2, scale: 3 };

/** A clip whose keys are spread evenly from its start to its end. `Rig:hip@rotation` is a 3D track. */
export function clipOf(length: number, loopMode: LoopMode, tracks: Record<string, Keys>): Animation {
  const clip = new Animation({ length, loopMode });
  for (const [address, keys] of Object.entries(tracks)) {
    const [path, part] = address.split('@');
    const track = clip.addTrack(path.includes(':') ? (TYPES_3D[part] ?? Animation.TYPE_VALUE) : Animation.TYPE_METHOD);
    clip.trackSetPath(track, path);
    for (const [i, key] of keys.entries()) {
      if (key !== null) clip.trackInsertKey(track, (length * i) / (keys.length - 1 || 1), key as ValueInput);
    }
  }
  return clip;
}

/** A quaternion for so many degrees about z. */
export function aboutZ(degrees: number): number[] {
  return [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
}
