import { CallQueue } from './call-queue.ts';

/** Stands between one scene and the game's code, so that a listener's error never leaves a step half done. */
export class Dispatcher {
  /** Set when the scene is disposed: nothing is called after that. */
  closed = false;
  /** The queue of the tree that the scene is in. An operation keeps the one that it entered, as the scene may move. */
  queue: CallQueue = new CallQueue();
  /** Deferred calls from an earlier epoch are dropped. */
  #epoch = 0;

  /** Runs an operation that may call the game. With `flushes`, the deferred calls follow it. */
  run<Result>(operation: () => Result, flushes = false): Result {
    const { queue } = this;
    queue.enter();
    try {
      return operation();
    } finally {
      if (flushes) queue.flush();
      queue.leave();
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
    this.queue.postpone(error);
  }

  /** Godot's `call_deferred`. */
  defer(call: () => void): void {
    const epoch = this.#epoch;
    this.queue.defer(() => epoch === this.#epoch && this.call(call));
  }

  dropDeferred(): void {
    this.#epoch++;
  }
}
