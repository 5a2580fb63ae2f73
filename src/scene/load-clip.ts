import { definedOf } from '../base/settings.ts';
import { Animation } from '../clip/animation.ts';
import { type KeyValue, TrackData } from '../clip/track-data.ts';
import type { ClipJson, TrackJson } from '../format/clip-schema.ts';
import type { Value } from '../values/value.ts';
import type { LoopMode } from '../values/wrap.ts';
import { type JsonPlace, lookUp, reject, type ValueLoader } from './value-loader.ts';

// In the order of Godot's track types.
const TYPES = 'value position_3d rotation_3d scale_3d blend_shape method bezier audio animation'.split(' ');

function loadKeys(track: TrackJson, loader: ValueLoader, place: JsonPlace): readonly KeyValue[] {
  if (track.type === 'method') {
    return track.values.map(({ method, args }) => ({ method, args: loader.value(args, place) as Value[] }));
  }
  if (track.type === 'audio') {
    return track.values.map(({ stream, startOffset = 0, endOffset = 0 }) => ({
      stream: stream === null ? null : lookUp(loader.resources, stream, place),
      startOffset,
      endOffset,
    }));
  }
  return track.type === 'bezier' ? track.values : (loader.value(track.values, place) as Value[]);
}

function loadTrack(json: TrackJson, loader: ValueLoader, place: JsonPlace): TrackData {
  const { type, times, transitions = [], values, ...settings } = json;
  const track = Object.assign(new TrackData(TYPES.indexOf(type)), definedOf(settings));
  for (const [name, list] of Object.entries({ values, transitions: json.transitions, valueType: track.valueType })) {
    if (Array.isArray(list) && list.length !== times.length) reject([...place, name], 'needs one entry for each time.');
  }
  track.times = times.map(Math.fround);
  const disordered = track.times.findIndex((time, i) => !Number.isFinite(time) || time < track.times[i - 1]);
  if (disordered >= 0) reject([...place, 'times', disordered], 'times must be finite, and ascend.');
  track.transitions = transitions.map(Math.fround);
  track.values = loadKeys(json, loader, [...place, 'values']);
  return track;
}

export function loadClip(json: ClipJson, loader: ValueLoader, place: JsonPlace): Animation {
  if (!Number.isFinite(Math.fround(json.length))) reject([...place, 'length'], 'must be finite.');
  const clip = new Animation({ length: json.length, loopMode: (json.loopMode ?? 0) as LoopMode });
  for (const { name, time } of json.markers ?? []) clip.addMarker(name, time);
  for (const [i, track] of json.tracks.entries()) clip.tracks.push(loadTrack(track, loader, [...place, 'tracks', i]));
  return clip;
}
