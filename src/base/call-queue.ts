import { AnimtreeError, fail } from './errors.ts';

const MAX_NESTING = 64;
/** How many deferred calls may be added while a frame's are being delivered. */
const MAX_FOLLOWERS = 100_000;
const ENDLESS = 'Animations or their listeners start each other without end.';

/**
 * What a tree of scenes puts off. Deferred calls wait for the next flush, as Godot's wait for its message queue, and
 * what a listener throws is held until the outermost operation is whole.
 */
export class CallQueue {
  /** Counts the flushes. */
  flushes = 0;
  #depth = 0;
  #deferred: (() => void)[] | undefined;
  #errors: unknown[] | undefined;

  enter(): void {
    if (this.#depth >= MAX_NESTING) fail(ENDLESS);
    this.#depth++;
  }

  leave(): void {
    const errors = this.#errors;
    if (--this.#depth > 0 || errors === undefined) return;
    this.#errors = undefined;
    throw errors.length > 1 ? new AggregateError(errors, 'Several listeners threw.') : errors[0];
  }

  /** Delivers the deferred calls, and says if there were any. An operation within another leaves that to the outer one. */
  flush(): boolean {
    if (this.#depth !== 1) return false;
    this.flushes = (this.flushes + 1) & 0xfffffff;
    const deferred = this.#deferred;
    if (deferred === undefined) return false;
    const limit = deferred.length + MAX_FOLLOWERS;
    for (let i = 0; i < deferred.length && i < limit; i++) deferred[i]();
    if (deferred.length > limit) this.postpone(new AnimtreeError(ENDLESS));
    this.#deferred = undefined;
    return true;
  }

  /** Throws once the operation in progress is whole. */
  postpone(error: unknown): void {
    if (this.#depth === 0) throw error;
    this.#errors ??= [];
    this.#errors.push(error);
  }

  /** `call` must not throw. */
  defer(call: () => void): void {
    this.#deferred ??= [];
    this.#deferred.push(call);
  }

  /** Takes over the calls that wait in another queue. */
  adopt(other: CallQueue): void {
    for (const call of other.#deferred?.splice(0) ?? []) this.defer(call);
  }
}
