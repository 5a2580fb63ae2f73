import { checkFinite, fail } from '../base/errors.ts';
import { KeyTimes } from '../clip/key-times.ts';
import { modulo } from '../values/approx.ts';
import { LOOP_NONE } from '../values/wrap.ts';
import { checkSeconds } from './seconds.ts';

/** A clock that leaps, as after a night in a hidden tab, gives the sounds of this many cycles at most. */
const MOST_CYCLES = 100;

/** Sounds keyed to a clip's own time, as footsteps are to a walk. Playing them is left to the game. */
export class AudioTrack<Sound = string> {
  readonly #keys: KeyTimes;
  readonly #sounds: readonly Sound[];
  #time: number | undefined;

  constructor(keys: readonly (readonly [time: number, sound: Sound])[], { length }: { readonly length: number }) {
    checkSeconds("An audio track's length", length);
    for (const [time] of keys) {
      if (!(time >= 0 && time <= length)) fail(`A sound's time must be from 0 to ${length}, not ${time}.`);
    }
    const sorted = [...keys].sort((a, b) => a[0] - b[0]);
    this.#sounds = sorted.map(([, sound]) => sound);
    this.#keys = new KeyTimes(
      sorted.map(([time]) => time),
      length,
      LOOP_NONE,
    );
  }

  /**
   * The sounds whose keys were passed since the last call, in order. A time before the last one means that the clip has
   * looped, or with `backward`, a time after it. A clock that grows without wrapping works too.
   */
  advance(time: number, backward = false): Sound[] {
    checkFinite("A clip's time", time);
    const count = this.#sounds.length;
    const last = this.#time;
    this.#time = time;
    let from = last === undefined ? Number(backward) * count : this.#passedBy(last);
    const to = this.#passedBy(time);
    if (last !== undefined && (backward ? time > last : time < last)) {
      const cycles = this.#cycleOf(time) - this.#cycleOf(last) + (backward ? 1 : -1);
      from += cycles * count;
    }
    const length = Math.min(backward ? from - to : to - from, count * MOST_CYCLES);
    return Array.from({ length }, (_, i) => this.#sounds[modulo(backward ? from - 1 - i : from + i, count)]);
  }

  /** Starts again from before the first key or, given a time, goes on from there. Neither gives a sound. */
  reset(time?: number): void {
    checkFinite("A clip's time", time ?? 0);
    this.#time = time;
  }

  /** The clip's very end belongs to the cycle that it ends, so a clip that stops there does not sound its first key. */
  #cycleOf(time: number): number {
    const { length } = this.#keys;
    return time && length && Math.ceil(time / length) - 1;
  }

  /** How many keys lie at or before the time, over all cycles. */
  #passedBy(time: number): number {
    const cycle = this.#cycleOf(time);
    return cycle * this.#sounds.length + this.#keys.before({ time: time - cycle * this.#keys.length }) + 1;
  }
}
