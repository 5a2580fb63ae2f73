import { bezier } from '../values/curve.ts';
import type { Lanes } from '../values/lanes.ts';
import type { Sampler } from './sampler.ts';
import type { Timeline } from './timeline.ts';
import type { BezierKey } from './track-data.ts';

const f32 = Math.fround;
const HALVINGS = 10;

/** A Bézier track. It never wraps, and its curve runs on towards a key past the clip's end. */
export class BezierSampler implements Sampler {
  declare readonly timeline: Timeline;
  value = 0.5;
  /** For each segment, the x and then the y of its four control points. */
  readonly #controls: Float32Array;
  // Halving brackets the curve's parameter between two points, each kept as parameter, x and y.
  readonly #bracket = new Float32Array(6);

  constructor(timeline: Timeline, keys: readonly BezierKey[]) {
    this.timeline = timeline;
    const { times } = timeline.keys;
    this.#controls = Float32Array.from(
      keys.flatMap((key, i) => {
        const next = keys[i + 1] ?? key;
        const [duration, from, to] = [times[i + 1] - times[i], key.value, next.value].map(f32);
        const [outX, outY, inX, inY] = [...key.outHandle, ...next.inHandle].map(f32);
        return [0, outX, duration + inX, duration, from, from + outY, to + inY, to];
      }),
    );
  }

  sample(): void {
    const { timeline } = this;
    const { times } = timeline.keys;
    const key = timeline.count > 1 ? timeline.keys.before(timeline) : -1;
    if (key < 0 || key === times.length - 1) {
      this.value = timeline.count && this.#controls[Math.max(key, 0) * 8 + 4];
      return;
    }
    const time = timeline.time - times[key];
    const bracket = this.#bracket;
    bracket[0] = 0;
    bracket[3] = 1;
    for (let i = 0; i < HALVINGS; i++) {
      const high = bracket[3];
      bracket[3] = (bracket[0] + high) / 2;
      this.#evaluate(key, 3, 0);
      if (bracket[4] < time) {
        bracket[0] = bracket[3];
        bracket[3] = high;
      }
    }
    for (let i = 0; i < 4; i++) this.#evaluate(key, i < 2 ? 0 : 3, i % 2);
    this.value = f32(bracket[2] + (bracket[5] - bracket[2]) * ((time - bracket[1]) / (bracket[4] - bracket[1]) || 0));
  }

  sampleInto(out: Lanes): void {
    this.sample();
    out.length = 1;
    out.values[0] = this.value;
  }

  #evaluate(key: number, point: number, axis: number): void {
    const c = this.#controls;
    const at = key * 8 + axis * 4;
    this.#bracket[point + 1 + axis] = bezier(c[at], c[at + 1], c[at + 2], c[at + 3], this.#bracket[point]);
  }
}
