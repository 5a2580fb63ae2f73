import { LOOPED_AT_END, LOOPED_AT_START, LOOPED_NOT } from '../clip/key-times.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import { LOOP_LINEAR, LOOP_NONE } from '../values/wrap.ts';

/** A place in a clip. Unlike a player's, it counts the cycles that a step passes. */
export class ClipClock {
  time = 0.5;
  /** The seconds that `tick` is to take. Afterwards, how far `time` moved, in the direction that it set out. */
  delta = 0.5;
  /** How many times the last step went over the seam of a loop: fewer than none going backwards. */
  cycles = 0;
  looped: number = LOOPED_NOT;
  /** Whether a ping-pong is on its way back. */
  isReturning = false;

  constructor() {
    this.time = this.delta = 0;
  }

  tick({ length, loopMode }: Clip): void {
    if (this.isReturning) this.delta = -this.delta;
    const ahead = this.time + this.delta;
    const edges = loopMode === LOOP_NONE ? 0 : Math.floor(ahead / length);
    const time = Math.min(Math.max(ahead - edges * length, 0), length);
    const bounces = loopMode !== LOOP_LINEAR && edges % 2 !== 0;
    if (loopMode === LOOP_NONE) this.delta = time - this.time;
    this.cycles = loopMode === LOOP_LINEAR ? edges : 0;
    this.looped = edges === 0 ? LOOPED_NOT : edges > 0 ? LOOPED_AT_END : LOOPED_AT_START;
    this.isReturning = this.isReturning !== bounces;
    this.time = bounces ? length - time : time;
  }
}
