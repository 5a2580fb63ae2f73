import { chunks } from '../convert/values.ts';
import { dictionary, int, type StoredProperties, type Variant } from '../resource.ts';
import { asArray, asFlag, asMap, asNumber, asNumbers, asText } from '../variant.ts';
import { type Rescale, renamePath, rescaled } from './renames.ts';

/** Reports where the thing being upgraded behaves differently from how it did. */
export type ReportDifference = (message: string) => void;

const Update = { continuous: 0, discrete: 1, trigger: 2, capture: 3 } as const;
const CAPTURE_IN_GODOT_4 = 2;
const Interpolation = { nearest: 0, linear: 1, cubic: 2 } as const;

/** Where each part lies among the 12 numbers of a transform key, which start with its time and easing. */
const TRANSFORM_PARTS = [
  ['position_3d', 2, 5],
  ['rotation_3d', 5, 9],
  ['scale_3d', 9, 12],
] as const;

/** Lets `edit` change a clip's tracks, each given as its own properties (`type`, `path`, `keys`), or replace them. */
export function editTracks(clip: StoredProperties, edit: (track: StoredProperties) => StoredProperties[]): void {
  const tracks = new Map<string, StoredProperties>();
  for (const [name, value] of clip) {
    const [, index, field] = /^tracks\/(\d+)\/(.+)$/.exec(name) ?? [];
    if (!field) continue;
    tracks.set(index, (tracks.get(index) ?? new Map()).set(field, value));
    clip.delete(name);
  }
  for (const [index, track] of [...tracks.values()].flatMap(edit).entries()) {
    for (const [field, value] of track) clip.set(`tracks/${index}/${field}`, value);
  }
}

export function upgradeClip(clip: StoredProperties, differs: ReportDifference): void {
  if (asFlag(clip.get('loop'))) clip.set('loop_mode', int(1));
  clip.delete('loop');
  editTracks(clip, (track) => {
    const type = asText(track.get('type'));
    if (asNumber(track.get('interp')) === Interpolation.cubic && (type === 'value' || type === 'transform')) {
      differs('cubic tracks pass through the same keys as in Godot 3, but curve differently between them.');
    }
    // Godot 3 passes over a track without keys, where Godot 4 would write zero.
    if (type === 'value' && asArray(asMap(track.get('keys'))?.get('values'))?.length === 0) return [];
    if (type === 'transform') return splitTransformTrack(track);
    if (type === 'value') upgradeValueTrack(track, differs);
    renameTrack(track);
    return [track];
  });
}

/** Renames a value or Bézier track's property, and brings its keys to the new unit. */
export function renameTrack(track: StoredProperties, nodeType?: string): void {
  const keys = asMap(track.get('keys'));
  if (!keys || !['value', 'bezier'].includes(asText(track.get('type')) ?? '')) return;
  const { name, rescale } = renamePath(asText(track.get('path')) ?? '', nodeType);
  track.set('path', { type: 'NodePath', text: name });
  if (rescale) rescaleKeys(track, rescale);
}

export function rescaleKeys(track: StoredProperties, rescale: Rescale): void {
  const keys = asMap(track.get('keys'));
  const values = asArray(keys?.get('values'));
  const points = asNumbers(keys?.get('points'));
  if (values) setKeys(track, { values: values.map((value) => rescaled(value, rescale)) });
  if (!points) return;
  const numbers = chunks(points, 5).flatMap(([value, inTime, inValue, outTime, outValue]) => {
    const handle = (offset: number): number => rescale(value + offset) - rescale(value);
    return [rescale(value), inTime, handle(inValue), outTime, handle(outValue)];
  });
  setKeys(track, { points: { type: 'PackedFloat32Array', numbers } });
}

function setKeys(track: StoredProperties, changes: Record<string, Variant>): void {
  const keys = asMap(track.get('keys'));
  if (keys) track.set('keys', dictionary({ ...Object.fromEntries(keys), ...changes }));
}

function upgradeValueTrack(track: StoredProperties, differs: ReportDifference): void {
  const keys = asMap(track.get('keys'));
  const path = asText(track.get('path'));
  const update = asNumber(keys?.get('update')) ?? Update.continuous;
  if (update === Update.trigger) {
    setKeys(track, { update: int(Update.discrete) });
    differs(`the trigger track "${path}" plays as a discrete one, which a seek applies too.`);
  } else if (update === Update.capture) {
    setKeys(track, { update: int(CAPTURE_IN_GODOT_4) });
    differs(
      `the capture track "${path}" blends in from the present value as Godot 4 does, not along its first key's easing.`,
    );
  }
  const values = asArray(keys?.get('values')) ?? [];
  if (update !== Update.continuous || values.length < 2 || asNumber(track.get('interp')) === Interpolation.nearest)
    return;
  // Godot 3 holds a bool until the next key, where Godot 4 would switch half way.
  if (values.every((value) => typeof value === 'boolean')) track.set('interp', int(Interpolation.nearest));
  else if (values.every((value) => typeof value === 'object' && asNumber(value) !== undefined)) {
    differs(`the integers between the keys of "${path}" are rounded, where Godot 3 drops the fraction.`);
  }
}

/** A bone's keys start out relative to its rest, which `from_rest` marks until a skeleton supplies it. */
function splitTransformTrack(track: StoredProperties): StoredProperties[] {
  const keys = chunks(asNumbers(track.get('keys')) ?? [], 12);
  return TRANSFORM_PARTS.map(([type, start, end]) => {
    const numbers = keys.flatMap((key) => [key[0], key[1], ...key.slice(start, end)]);
    const part = new Map(track).set('type', type).set('keys', { type: 'PackedFloat32Array', numbers });
    return asText(track.get('path'))?.includes(':') ? part.set('from_rest', true) : part;
  });
}
