import { Lanes } from '../values/lanes.ts';
import { isNumbers, type Value } from '../values/value.ts';
import { fromLanes, inferTypeName, toLanes, type ValueType, valueType } from '../values/value-type.ts';
import { LOOP_NONE, type LoopMode } from '../values/wrap.ts';
import { BezierSampler } from './bezier-sampler.ts';
import { KeyTimes } from './key-times.ts';
import { type Keys, LanesSampler, NumberSampler } from './sampler.ts';
import { Timeline } from './timeline.ts';
import { BEZIER, type BezierKey, NEAREST, type TrackData } from './track-data.ts';

export type AnySampler = NumberSampler | BezierSampler | LanesSampler;

export function keyType(track: TrackData, key: number): ValueType | undefined {
  const value = track.valueAt(key);
  const name = typeof track.valueType === 'string' ? track.valueType : track.valueType[key];
  return valueType(name || inferTypeName(value), value);
}

function keysAs(type: ValueType, track: TrackData, rest: readonly number[]): Keys {
  const { values } = track;
  const isVector = type.form === 'vector' || type.form === 'quaternion';
  const { length } = type.zero;
  // Dense clips are nearly all of this kind, whose keys serve as they are.
  if (isVector && track.valueType === type.family && values.every((key) => isNumbers(key) && key.length === length)) {
    return { lanes: values as Keys['lanes'], types: Array(values.length).fill(valueType(type.family)) };
  }
  const lanes: (readonly number[])[] = [];
  const types = values.map((_, key) => {
    const own = keyType(track, key);
    const numbers = own?.family === type.family ? toLanes(type, track.valueAt(key)) : undefined;
    lanes.push(numbers ?? rest);
    return numbers && own;
  });
  return { lanes, types };
}

/** Makes the samplers of one clip, and shares a timeline between those that can. */
export class Samplers {
  /** By their times as text, and then by the lists that have been seen, since most tracks of a clip share one. */
  readonly #keyTimes = new Map<string | readonly number[], KeyTimes>();
  readonly #timelines = new Map<KeyTimes, Map<string, Timeline>>();
  readonly #length: number;
  readonly #loopMode: LoopMode;

  constructor(length: number, loopMode: LoopMode) {
    this.#length = length;
    this.#loopMode = loopMode;
  }

  keyTimes({ times }: TrackData): KeyTimes {
    const known = this.#keyTimes.get(times);
    if (known) return known;
    const text = times.join();
    const keys = this.#keyTimes.get(text) ?? new KeyTimes(times, this.#length, this.#loopMode);
    this.#keyTimes.set(text, keys).set(times, keys);
    return keys;
  }

  /** Samples the track as `type`. A key of another type stands for `rest`, and is not interpolated to or from. */
  create(track: TrackData, type: ValueType, rest: readonly number[]): AnySampler {
    const keys = keysAs(type, track, rest);
    const timeline = this.#timeline(track, keys.types);
    if (type.form !== 'number') return new LanesSampler(timeline, track, keys, type);
    if (track.type === BEZIER) return new BezierSampler(timeline, track.values as BezierKey[]);
    return new NumberSampler(timeline, track, keys);
  }

  #timeline(track: TrackData, types: Keys['types']): Timeline {
    const holds = track.isDiscrete || track.interpolation === NEAREST;
    const keys = this.keyTimes(track);
    const count = keys.before({ time: this.#length }) + 1;
    const isLinear = !holds && track.transitions.length === 0 && types[0] && new Set(types).size === 1;
    let easing = (isLinear ? [] : types).map((type, key) => {
      const next = types[(key + 1) % count];
      const blends = type && next && (type.rounds === 'bool') === (next.rounds === 'bool');
      return holds || !blends ? 0 : Math.fround(track.transitions[key] ?? 1);
    });
    if (easing.every((curve) => curve === 1)) easing = [];
    const wrap = track.loopWrap ? this.#loopMode : LOOP_NONE;
    const timelines = this.#timelines.get(keys) ?? new Map<string, Timeline>();
    const id = `${wrap} ${track.isDiscrete} ${easing}`;
    const timeline = timelines.get(id) ?? new Timeline(keys, wrap, easing, track.isDiscrete);
    this.#timelines.set(keys, timelines.set(id, timeline));
    return timeline;
  }

  /** A function that reads one track, outside any mixer. It gives `null` where the track has no key within the clip. */
  reader(track: TrackData): (time: number, backward?: boolean) => Value {
    const type = track.values.map((_, key) => keyType(track, key)).find(Boolean);
    const sampler = type && this.create(track, type, type.zero);
    const timeline = sampler?.timeline ?? this.#timeline(track, Array(track.values.length).fill(undefined));
    const lanes = new Lanes();
    return (time, backward = false) => {
      timeline.locate({ time }, backward);
      if (timeline.count === 0) return null;
      if (!sampler || keyType(track, timeline.from)?.family !== type.family) return track.valueAt(timeline.from);
      sampler.sampleInto(lanes);
      return fromLanes(type, lanes);
    };
  }
}
