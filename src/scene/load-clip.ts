import { Animation } from '../clip/animation.ts';
import { type KeyValue, TrackData } from '../clip/track-data.ts';
import type { ClipJson, TrackJson } from '../format/clip-schema.ts';
import type { Value } from '../values/value.ts';
import type { LoopMode } from '../values/wrap.ts';
import { type JsonPlace, lookUp, reject, type ValueLoader } from './value-loader.ts';

// In the order of Godot's track types.
const TYPES = 'value position_3d rotation_3d scale_3d blend_shape method bezier audio animation'.split(' ');

export type KeyLists = Pick<TrackData, 'times' | 'transitions' | 'values'>;

/** For each track that several assets share, what gives them all the keys that the first of them loads. */
export const sharedKeys: WeakMap<TrackJson, (load: () => KeyLists) => KeyLists> = new WeakMap();

function sumDeltas(deltas: readonly number[][], unit: number): number[][] {
  let previous = [0, 0, 0, 0];
  return deltas.map((delta) => (previous = delta.map((change, lane) => previous[lane] + change * unit)));
}

function loadValues(track: TrackJson, loader: ValueLoader, place: JsonPlace): readonly KeyValue[] {
  switch (track.type) {
    case 'method':
      return track.values.map(({ method, args }) => ({ method, args: loader.value(args, place) as Value[] }));
    case 'audio':
      return track.values.map(({ stream, startOffset = 0, endOffset = 0 }) => ({
        stream: stream === null ? null : lookUp(loader.resources, stream, place),
        startOffset,
        endOffset,
      }));
    case 'bezier':
      return [...track.values];
    case 'position_3d':
    case 'rotation_3d':
    case 'scale_3d':
      return track.deltaUnit ? sumDeltas(track.values, track.deltaUnit) : [...track.values];
    default:
      return loader.value(track.values, place) as Value[];
  }
}

/** The tracks of a sampled clip all have the same times, and share one list of them. */
function loadTimes(json: readonly number[], previous: readonly number[], place: JsonPlace): readonly number[] {
  const times = json.map(Math.fround);
  if (times.length === previous.length && times.every((time, i) => time === previous[i])) return previous;
  const disordered = times.findIndex((time, i) => !Number.isFinite(time) || time < times[i - 1]);
  return disordered < 0 ? times : reject([...place, 'times', disordered], 'times must be finite, and ascend.');
}

function loadTrack(json: TrackJson, loader: ValueLoader, place: JsonPlace, previous?: TrackData): TrackData {
  const track = new TrackData(TYPES.indexOf(json.type));
  for (const name in json) {
    const given = json[name as keyof TrackJson];
    if (Array.isArray(given) && given.length !== json.times.length) {
      reject([...place, name], 'needs one entry for each time.');
    }
    if (given !== undefined && name !== 'type' && name in track) Reflect.set(track, name, given);
  }
  const load = (): KeyLists => ({
    times: loadTimes(json.times, previous?.times ?? [], place),
    transitions: json.transitions?.map(Math.fround) ?? [],
    values: loadValues(json, loader, [...place, 'values']),
  });
  return Object.assign(track, sharedKeys.get(json)?.(load) ?? load());
}

export function loadClip(json: ClipJson, loader: ValueLoader, place: JsonPlace): Animation {
  if (!Number.isFinite(Math.fround(json.length))) reject([...place, 'length'], 'must be finite.');
  const clip = new Animation({ length: json.length, loopMode: (json.loopMode ?? 0) as LoopMode });
  for (const { name, time } of json.markers ?? []) clip.addMarker(name, time);
  const { tracks } = clip;
  json.tracks.forEach((track, i) => {
    tracks.push(loadTrack(track, loader, [...place, 'tracks', i], tracks.at(-1)));
  });
  return clip;
}
