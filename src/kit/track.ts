import { checkFinite, fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { Samplers } from '../clip/samplers.ts';
import { BEZIER, type BezierKey, BLEND_SHAPE, TrackData, VALUE } from '../clip/track-data.ts';
import type { Value } from '../values/value.ts';
import { LOOP_NONE } from '../values/wrap.ts';

/** A key's two Bézier handles, in seconds and units from the key, as Godot keeps them. */
export type Handles = readonly [inTime: number, inValue: number, outTime: number, outValue: number];

type TrackKeys<T> = readonly (readonly [time: number, value: T])[];
type Reader = (time: number) => Value;

const readers = /* @__PURE__ */ new WeakMap<Track<Value>, Reader>();

/** Plain keyframes for one property: numbers, or lists of two to four, such as a position or a colour. */
export class Track<T extends Value = number | readonly number[]> {
  readonly target: string;
  readonly property: string;
  /** The one component that is animated, such as `x`, or `null` for the whole value. */
  readonly axis: string | number | null;
  /** In the order of their times. */
  readonly keys: TrackKeys<T>;
  /** One for each key. With these the keys are joined by cubic Bézier curves, and without them by lines. */
  readonly handles: readonly Handles[] | undefined;

  constructor(
    target: string,
    property: string,
    axis: string | number | null,
    keys: TrackKeys<T>,
    handles?: readonly Handles[],
  ) {
    this.target = target;
    this.property = property;
    this.axis = axis;
    this.keys = keys;
    this.handles = handles;
    if (keys.length === 0) refuse(this, 'it has no keys');
    for (const [i, [time]] of keys.entries()) {
      if (!Number.isFinite(time)) refuse(this, `key ${i} is at ${time}`);
      if (time < keys[i - 1]?.[0]) refuse(this, `key ${i} is earlier than the one before it`);
    }
    if (handles && (handles.length !== keys.length || !handles.every((four) => areFinite(four, 4)))) {
      refuse(this, 'its handles must be four numbers for each key');
    }
  }
}

/** The value at a time. Before the first key and after the last, it is that key's. */
export function sampleTrack<T extends Value>(track: Track<T>, time: number): T extends number ? number : T {
  checkFinite("A track's time", time);
  const read = readers.get(track) ?? compile(track);
  readers.set(track, read);
  return read(time) as T extends number ? number : T;
}

/**
 * A clip's tracks that have values and keys: all but those for methods, sounds and other players. They keep their
 * easing and their kind of interpolation.
 */
export function tracksOf(animation: Animation): Track<Value>[] {
  return animation.tracks
    .filter(({ type, enabled, times }) => (type <= BLEND_SHAPE || type === BEZIER) && enabled && times.length > 0)
    .map((data) => {
      const keys = data.times.map((time, key) => [time, data.valueAt(key)] as const);
      const handles = data.type === BEZIER ? (data.values as BezierKey[]).map(handlesOf) : undefined;
      const track = new Track(...addressOf(data), keys, handles);
      readers.set(track, readerOf(Object.assign(new TrackData(data.type), data)));
      return track;
    });
}

function refuse({ target, property }: Track<Value>, cause: string): never {
  fail(`The track "${target}:${property}" cannot be sampled: ${cause}.`);
}

function areFinite(numbers: readonly unknown[], count: number): boolean {
  return numbers.length === count && numbers.every(Number.isFinite);
}

function handlesOf({ inHandle, outHandle }: BezierKey): Handles {
  return [inHandle[0], inHandle[1], outHandle[0], outHandle[1]];
}

function addressOf({ type, path }: TrackData): [target: string, property: string, axis: string | null] {
  if (type !== VALUE && type !== BEZIER)
    return [path, ['position', 'rotation', 'scale', 'blend_shape'][type - 1], null];
  const [target, ...names] = path.split(':');
  const axis = names.length > 1 && /^[xyzwrgbahsv]$/.test(names[names.length - 1]) ? names.pop() : undefined;
  return [target, names.join(':'), axis ?? null];
}

function readerOf(data: TrackData): Reader {
  return new Samplers(data.times[data.times.length - 1], LOOP_NONE).reader(data);
}

/** Each component becomes a track of numbers, since that is the only kind that can follow a Bézier curve. */
function compile(track: Track<Value>): Reader {
  const { keys, handles } = track;
  const rows = keys.map(([, value]) => [value].flat() as number[]);
  const odd = rows.findIndex((row) => !areFinite(row, rows[0].length));
  if (odd >= 0) refuse(track, `key ${odd} must be ${rows[0].length} finite number(s), not ${keys[odd][1]}`);
  const components = rows[0].map((_, lane) => {
    const data = new TrackData(handles ? BEZIER : VALUE);
    data.times = keys.map(([time]) => time);
    data.values = rows.map(({ [lane]: value }, key) =>
      handles ? { value, inHandle: handles[key].slice(0, 2), outHandle: handles[key].slice(2) } : value,
    );
    return readerOf(data);
  });
  return Array.isArray(keys[0][1]) ? (time) => components.map((read) => read(time)) : components[0];
}
