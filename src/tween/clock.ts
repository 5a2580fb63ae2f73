/** When a tweener acts, in seconds from the start of its step. */
export interface Span {
  readonly delay: number;
  readonly duration: number;
}

// The places of a clock's numbers: its speed, the seconds since the step and since the tween began, and the time in the
// step up to which no tweener begins or ends.
export const SPEED = 0;
export const IN_STEP = 1;
export const TOTAL = 2;
export const STEADY_UNTIL = 3;
export const CLOCK_SIZE = 4;

/** A tween's times, in its own seconds. */
export class Clock {
  /** V8 would keep each fraction of a field in a box of its own. The glide's records follow them, to be fetched together. */
  readonly numbers: number[] = [1, 0, 0, -Infinity];
  /** What is left to spend of the advance in progress. */
  seconds = 0;

  /** Since the present step began. */
  get inStep(): number {
    return this.numbers[IN_STEP];
  }

  /** Stops the glide until it has been planned again. Whatever steers the tween, or edits a tweener, calls this. */
  unsettle(): void {
    this.numbers[STEADY_UNTIL] = -Infinity;
  }
}
