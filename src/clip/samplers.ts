import { Lanes } from '../values/lanes.ts';
import { sameValue, type Value } from '../values/value.ts';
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

/** Makes the samplers of one clip, and shares a timeline between those that can. */
export class Samplers {
  readonly timelines: Timeline[] = [];
  readonly #length: number;
  readonly #loopMode: LoopMode;

  constructor(length: number, loopMode: LoopMode) {
    this.#length = length;
    this.#loopMode = loopMode;
  }

  keyTimes(track: TrackData): KeyTimes {
    return new KeyTimes(track.times, this.#length, this.#loopMode);
  }

  /** Samples the track as `type`. A key of another type stands for `rest`, and is not interpolated to or from. */
  create(track: TrackData, type: ValueType, rest: readonly number[]): AnySampler {
    const lanes: (readonly number[])[] = [];
    const types = track.values.map((_, key) => {
      const own = keyType(track, key);
      const numbers = own?.family === type.family ? toLanes(type, track.valueAt(key)) : undefined;
      lanes.push(numbers ?? rest);
      return numbers && own;
    });
    const keys: Keys = { lanes, types };
    const timeline = this.#timeline(track, types);
    if (type.form !== 'number') return new LanesSampler(timeline, track, keys, type);
    if (track.type === BEZIER) return new BezierSampler(timeline, track.values as BezierKey[]);
    return new NumberSampler(timeline, track, keys);
  }

  #timeline(track: TrackData, types: Keys['types']): Timeline {
    const holds = track.isDiscrete || track.interpolation === NEAREST;
    const keys = this.keyTimes(track);
    const count = keys.before({ time: this.#length }) + 1;
    let easing = types.map((type, key) => {
      const next = types[(key + 1) % count];
      const blends = type && next && (type.rounds === 'bool') === (next.rounds === 'bool');
      return holds || !blends ? 0 : Math.fround(track.transitions[key] ?? 1);
    });
    if (easing.every((curve) => curve === 1)) easing = [];
    const wrap = track.loopWrap ? this.#loopMode : LOOP_NONE;
    let timeline = this.timelines.find(
      (other) =>
        other.wrap === wrap &&
        other.isDiscrete === track.isDiscrete &&
        other.keys.times.length === track.times.length &&
        other.keys.times.every((time, key) => time === track.times[key]) &&
        sameValue(other.easing, easing),
    );
    if (!timeline) {
      timeline = new Timeline(keys, wrap, easing, track.isDiscrete);
      this.timelines.push(timeline);
    }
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
