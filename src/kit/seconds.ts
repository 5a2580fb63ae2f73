import { fail } from '../base/errors.ts';
import { isBelow } from '../values/approx.ts';

export function checkSeconds(what: string, seconds: number): void {
  if (!(Number.isFinite(seconds) && seconds >= 0)) fail(`${what} must be 0 or more seconds, not ${seconds}.`);
}

/** How much of a duration has passed, up to 1. Twelve steps of 1/60 complete 0.2 s, though they sum to a little less. */
export function progress(elapsed: number, duration: number): number {
  return isBelow(elapsed, duration) ? elapsed / duration : 1;
}
