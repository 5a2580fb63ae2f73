/** When a tweener acts, in seconds from the start of its step. */
export interface Span {
  readonly delay: number;
  readonly duration: number;
}

// The places of a clock's numbers.
const SPEED = 0;
const IN_STEP = 1;
const TOTAL = 2;
/** The time in the step up to which no tweener begins or ends. */
const STEADY_UNTIL = 3;

/** Seconds are handed down in an object, because V8 allocates to pass a bare fraction. */
export interface Seconds {
  readonly seconds: number;
}

/** A tween's times, in its own seconds. */
export class Clock {
  /** What is left to spend of the advance in progress. */
  seconds = 0;
  /** They share an array, since V8 would keep each fraction of a field in a box of its own. */
  readonly #numbers = [1, 0, 0, -Infinity];

  /** Since the present step began. */
  get inStep(): number {
    return this.#numbers[IN_STEP];
  }

  /** Since the tween started. */
  get total(): number {
    return this.#numbers[TOTAL];
  }

  setSpeed(speed: number): void {
    this.#numbers[SPEED] = speed;
  }

  rewind(): void {
    this.#numbers[TOTAL] = 0;
  }

  /** Begins an advance, in which anything may happen. */
  take(given: Seconds): void {
    this.unsettle();
    this.seconds = given.seconds * this.#numbers[SPEED];
    this.#numbers[TOTAL] += this.seconds;
  }

  beginStep(): void {
    this.#numbers[IN_STEP] = 0;
  }

  /** Offers what is left of the advance to the present step. */
  advanceStep(): void {
    this.#numbers[IN_STEP] += this.seconds;
  }

  /** Promises that no tweener begins or ends before that time in the step. */
  settleUntil(time: Seconds): void {
    this.#numbers[STEADY_UNTIL] = time.seconds;
  }

  /** Takes that promise back. Whatever steers the tween, or edits a tweener, calls this. */
  unsettle(): void {
    this.#numbers[STEADY_UNTIL] = -Infinity;
  }

  /** Takes a whole advance if that promise covers it, and says whether it did. */
  takeSteadily(given: Seconds): boolean {
    const numbers = this.#numbers;
    const seconds = given.seconds * numbers[SPEED];
    if (!(seconds > 0 && numbers[IN_STEP] + seconds < numbers[STEADY_UNTIL])) return false;
    numbers[IN_STEP] += seconds;
    numbers[TOTAL] += seconds;
    return true;
  }
}
