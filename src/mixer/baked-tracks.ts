/** Bakes those of a clip's tracks that the kernel blends. */
import type { Animation } from '../clip/animation.ts';
import type { AnySampler, Samplers } from '../clip/samplers.ts';
import { BEZIER, type TrackData } from '../clip/track-data.ts';
import { BakedClip, type KernelTrack } from '../kernel/baked-clip.ts';
import type { PoseBuffer } from '../kernel/pose-buffer.ts';
import type { ValueType } from '../values/value-type.ts';

/** A track, with its place in a program's pose buffer. */
export interface PlacedTrack extends Omit<KernelTrack, 'sampler'> {
  readonly track: TrackData;
  readonly type: ValueType;
}

export interface BakedTracks {
  readonly baked: BakedClip | undefined;
  /** Each track's sampler, or `undefined` where none of its keys lies within the clip. */
  readonly sampled: readonly (AnySampler | undefined)[];
}

type TrackBaker = (
  tracks: readonly PlacedTrack[],
  samplers: Samplers,
  buffer: PoseBuffer,
  animation: Animation,
) => BakedTracks;

export const bakeTracks: TrackBaker = (tracks, samplers, buffer) => {
  const playing: KernelTrack[] = [];
  const sampled = tracks.map((placed) => {
    const sampler = samplers.create(placed.track, placed.type, placed.rest);
    if (sampler.timeline.count === 0 && placed.track.type !== BEZIER) return undefined;
    playing.push({ ...placed, sampler });
    return sampler;
  });
  return { baked: playing.length > 0 ? new BakedClip(playing, buffer) : undefined, sampled };
};

/** What bakes a clip in place of `bakeTracks`, by the values of its first track. Only shared clips have an entry. */
export const sharedBakers: WeakMap<object, TrackBaker> = new WeakMap();
