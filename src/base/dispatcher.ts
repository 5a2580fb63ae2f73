import { fail } from './errors.ts';

const MAX_NESTING = 64;
/** How many deferred calls may be added while a frame's are being delivered. */
const MAX_FOLLOWERS = 10_000;
const ENDLESS = 'Animations or their listeners start each other without end.';

/**
 * Stands between a scene and the game's code. What a listener throws is held until the operation in progress is whole,
 * and deferred calls wait for the end of the outermost advance, as Godot's wait for the end of the frame.
 */
export class Dispatcher {
  /** Set when the scene is disposed: nothing is called after that. */
  closed = false;
  #depth = 0;
  #deferred: (() => void)[] | undefined;
  #errors: unknown[] | undefined;

  enter(): void {
    if (this.#depth >= MAX_NESTING) fail(ENDLESS);
    this.#depth++;
  }

  leave(endsFrame: boolean): void {
    if (this.#deferred !== undefined && this.#depth === 1 && endsFrame) this.#deliver(this.#deferred);
    const errors = this.#errors;
    if (--this.#depth > 0 || errors === undefined) return;
    this.#errors = undefined;
    throw errors.length > 1 ? new AggregateError(errors, 'Several listeners threw.') : errors[0];
  }

  /** Runs an operation that may call the game. */
  run<Result>(operation: () => Result, endsFrame = false): Result {
    this.enter();
    try {
      return operation();
    } finally {
      this.leave(endsFrame);
    }
  }

  call<Args extends unknown[]>(listener: (...args: Args) => unknown, ...args: Args): void {
    try {
      if (!this.closed) listener(...args);
    } catch (error) {
      this.postpone(error);
    }
  }

  /** Throws once the operation in progress is whole. */
  postpone(error: unknown): void {
    if (this.#depth === 0) throw error;
    this.#errors ??= [];
    this.#errors.push(error);
  }

  defer(call: () => void): void {
    this.#deferred ??= [];
    this.#deferred.push(call);
  }

  dropDeferred(): void {
    if (this.#deferred) this.#deferred.length = 0;
  }

  #deliver(deferred: readonly (() => void)[]): void {
    const limit = deferred.length + MAX_FOLLOWERS;
    for (let i = 0; i < deferred.length && i < limit; i++) this.call(deferred[i]);
    if (deferred.length > limit) this.call(fail, ENDLESS);
    this.#deferred = undefined;
  }
}
