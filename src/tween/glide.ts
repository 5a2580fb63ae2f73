import type { ClassTable } from '../nodes/class-table.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { WRITTEN } from '../nodes/store.ts';
import { Easing } from '../values/easing.ts';
import type { Clock, Seconds, Span } from './clock.ts';
import type { LinearChange } from './interpolation.ts';
import type { StoredNumbers } from './target.ts';

// The fields of one write's record. Its lanes follow, each as a start and a change.
const DELAY = 0;
const DURATION = 1;
const TRANSITION = 2;
const EASE = 3;
const SLOT = 4;
const OFFSET = 5;
const LANE_COUNT = 6;
const LANES = 7;

const easing = /* @__PURE__ */ new Easing();

/**
 * The quick way through the frames in which nothing begins or ends, which are most of a tween's. What its tweeners would
 * write into a scene's store is laid out here as one run of numbers, since fetching their many small objects from
 * memory takes several times as long as the arithmetic.
 */
export class Glide {
  readonly #clock: Clock;
  readonly #records: number[] = [0.5];
  #length = 0;
  // The one scene that is written to, and what it was like when the records were made.
  #instance: SceneInstance | undefined = undefined;
  #freed: unknown = undefined;
  #classes: ClassTable | undefined = undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  clear(): void {
    this.#length = 0;
    this.#instance = undefined;
  }

  /** Has it give way when something in that scene is freed. Returns false if it already watches another scene. */
  watch({ instance }: StoredNumbers): boolean {
    if ((this.#instance ?? instance) !== instance) return false;
    this.#instance = instance;
    this.#freed = instance.freed;
    this.#classes = instance.classes;
    return true;
  }

  /** Returns false as `watch` does. */
  add(stored: StoredNumbers, span: Span, curve: Easing, { start, end }: LinearChange): boolean {
    if (!this.watch(stored)) return false;
    const records = this.#records;
    const at = this.#length;
    records[at + DELAY] = span.delay;
    records[at + DURATION] = Math.fround(span.duration);
    records[at + TRANSITION] = curve.transition;
    records[at + EASE] = curve.ease;
    records[at + SLOT] = stored.slotId;
    records[at + OFFSET] = stored.offset;
    records[at + LANE_COUNT] = end.length;
    for (let lane = 0; lane < end.length; lane++) {
      records[at + LANES + 2 * lane] = start[lane];
      records[at + LANES + 2 * lane + 1] = end[lane] - start[lane];
    }
    this.#length = at + LANES + 2 * end.length;
    return true;
  }

  /** Takes the frame, or returns false and leaves it to the tweeners. */
  advance(frame: Seconds): boolean {
    const instance = this.#instance;
    if (instance === undefined) return this.#clock.takeSteadily(frame);
    const isSame = instance.freed === this.#freed && instance.classes === this.#classes && !instance.dispatcher.closed;
    if (!isSame || !this.#clock.takeSteadily(frame)) return false;
    if (this.#length > 0) this.#write(instance);
    return true;
  }

  #write({ store }: SceneInstance): void {
    const records = this.#records;
    const { numbers, flags } = store;
    for (let at = 0; at < this.#length; ) {
      const slotId = records[at + SLOT] | 0;
      const offset = records[at + OFFSET] | 0;
      const laneCount = records[at + LANE_COUNT] | 0;
      easing.fraction = Math.fround(Math.fround(this.#clock.inStep - records[at + DELAY]) / records[at + DURATION]);
      easing.transition = records[at + TRANSITION] | 0;
      easing.ease = records[at + EASE] | 0;
      easing.apply();
      const fraction = Math.fround(easing.fraction);
      at += LANES;
      for (let lane = 0; lane < laneCount; lane++, at += 2)
        numbers[offset + lane] = records[at] + records[at + 1] * fraction;
      flags[slotId] = WRITTEN;
    }
    store.revision++;
  }
}
