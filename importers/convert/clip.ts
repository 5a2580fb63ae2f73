import type { ClipJson, TrackJson } from '../../src/format/clip-schema.ts';
import { LOOP_LINEAR } from '../../src/values/wrap.ts';
import type { LoadedResource } from '../loader.ts';
import { asMap } from '../variant.ts';
import type { Context } from './context.ts';
import { Fields } from './fields.ts';
import { defined, unlessEmpty } from './json.ts';
import { type ConvertedKeys, inserted, KEY_READERS } from './keys.ts';

const SHORTEST_CLIP = 0.001;
const LINEAR = 1;
/** Godot 4.8's Makima and Makima angle, each with the cubic kind that stands in for it. */
const STAND_INS = new Map([
  [5, 2],
  [6, 4],
]);

function interpolation(track: Fields): number | undefined {
  const stored = track.choice('interp', 7, LINEAR);
  const standIn = STAND_INS.get(stored ?? LINEAR);
  if (standIn) track.warn(`the track "${track.text('path')}" has Makima interpolation, and plays as cubic instead.`);
  return standIn ?? stored;
}

function ascending(keys: ConvertedKeys, track: Fields): ConvertedKeys {
  const { times } = keys;
  if (times.every((time, i) => i === 0 || time >= times[i - 1])) return keys;
  track.warn(`the keys of "${track.text('path')}" were out of order, and have been sorted.`);
  const order = [...times.keys()].sort((a, b) => times[a] - times[b]);
  const sorted = <Item>(items: Item[]): Item[] => order.map((i) => items[i]);
  return {
    ...keys,
    times: sorted(times),
    values: sorted(keys.values),
    transitions: keys.transitions && sorted(keys.transitions),
    valueTypes: keys.valueTypes && sorted(keys.valueTypes),
  };
}

function valueType(types: string[] = []): string | string[] {
  return types.every((type) => type === types[0]) ? (types[0] ?? 'Nil') : types;
}

function convertTrack(track: Fields, context: Context): TrackJson | undefined {
  const type = track.text('type') ?? '';
  const path = track.text('path') ?? '';
  const stored = track.get('keys') ?? track.get('key_values');
  const read = KEY_READERS.get(type);
  const unsorted = stored === undefined ? { times: [], values: [] } : read?.(stored, track, context);
  if (!read || !unsorted) {
    track.warn(
      `the ${type} track "${path}" ${read ? 'has malformed keys' : 'is of an unknown kind'}, and is left out.`,
    );
    return undefined;
  }
  if (track.get('from_rest') === true) {
    track.warn('Godot 3 keys bones relative to their rests, and without their skeleton the keys stay relative.');
  }
  const { times, transitions, values, updateMode, valueTypes } = ascending(unsorted, track);
  return defined({
    type,
    path,
    enabled: track.flag('enabled', true),
    interpolation: interpolation(track),
    loopWrap: track.flag('loop_wrap', true),
    updateMode,
    useBlend: type === 'audio' ? track.flag('use_blend', true) : undefined,
    valueType: type === 'value' ? valueType(valueTypes) : undefined,
    times,
    transitions: transitions?.some((easing) => easing !== 1) ? transitions : undefined,
    values,
  }) as TrackJson;
}

function convertMarkers(clip: Fields, context: Context): ClipJson['markers'] {
  const markers = clip.list('markers').map((stored) => {
    const marker = new Fields({ properties: asMap(stored) ?? new Map(), place: clip.place }, context.warn);
    return { name: marker.text('name') ?? '', time: marker.double('time') ?? 0 };
  });
  return unlessEmpty(inserted(markers));
}

/** Adds an Animation to the asset, once, and gives its key. */
export function addClip(resource: LoadedResource, context: Context): string {
  if (context.clips.has(resource.key)) return resource.key;
  const clip = new Fields(resource, context.warn);
  const tracks = clip.series('tracks/', 'type');
  const stored = [...clip.properties.keys()].filter((name) => name.endsWith('/type') && name.startsWith('tracks/'));
  if (stored.length > tracks.length) clip.warn(`track ${tracks.length} is missing, so those after it are left out.`);
  const json = defined({
    length: Math.max(SHORTEST_CLIP, clip.single('length', 1) ?? 1),
    loopMode: clip.flag('loop') ? LOOP_LINEAR : clip.choice('loop_mode', 3),
    markers: convertMarkers(clip, context),
    tracks: tracks.flatMap((track) => convertTrack(track, context) ?? []),
  });
  context.clips.set(resource.key, json);
  return resource.key;
}

/** Adds an AnimationLibrary and its clips to the asset, once, and gives its key. */
export function addLibrary({ key, properties, place }: LoadedResource, context: Context): string {
  if (context.libraries.has(key)) return key;
  const clips = new Map<string, string>();
  for (const [name, value] of asMap(properties.get('_data')) ?? []) {
    const clip = context.follow(value, 'Animation');
    if (!/^[^/:,[]+$/.test(name)) context.warn(place, `Godot refuses the clip name "${name}", so it is left out.`);
    else if (clip) clips.set(name, addClip(clip, context));
  }
  context.libraries.set(key, Object.fromEntries(clips));
  return key;
}
