import type { Archive } from '../base/archive.ts';
import { isZero } from '../values/approx.ts';

/** Godot's stand-in for no end: a year, in seconds. */
const NEVER = 31540000;
const NAMES = ['length', 'position', 'delta'];
const saved = /* @__PURE__ */ new Float64Array(NAMES.length);

/** What a node tells its parent after a visit: where it is in its timeline. */
export class Timing {
  length = 0.5;
  position = 0.5;
  delta = 0.5;
  loops = false;
  /** Whether one more step like the last would reach the end. */
  nearsEnd = false;
  /** Set by a state machine that has no way out yet. */
  isEndless = false;

  constructor() {
    this.length = this.position = this.delta = 0;
  }

  /** The seconds to the end. With `breaksLoop`, a loop counts as ending with its cycle. */
  remaining(breaksLoop: boolean): number {
    if (this.isEndless || (this.loops && !breaksLoop)) return +NEVER;
    const seconds = this.length - this.position;
    return (this.loops && this.nearsEnd) || isZero(seconds) ? 0 : seconds;
  }

  copy(other: Timing): void {
    this.length = other.length;
    this.position = other.position;
    this.delta = other.delta;
    this.loops = other.loops;
    this.nearsEnd = other.nearsEnd;
    this.isEndless = other.isEndless;
  }

  serialize(archive: Archive, name: string): void {
    archive.open(name);
    saved[0] = this.length;
    saved[1] = this.position;
    saved[2] = this.delta;
    archive.numbers(NAMES, saved);
    this.length = saved[0];
    this.position = saved[1];
    this.delta = saved[2];
    this.loops = archive.value('loops', this.loops);
    this.nearsEnd = archive.value('nearsEnd', this.nearsEnd);
    this.isEndless = archive.value('endless', this.isEndless);
    archive.close();
  }
}

/** The timing of a node that plays nothing. */
export const NO_TIME: Timing = /* @__PURE__ */ new Timing();
