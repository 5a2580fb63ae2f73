import type { Dispatcher } from './dispatcher.ts';

type Listener = (...args: never) => unknown;

/** Godot's signals. `Signals` gives the arguments of each. */
export class Emitter<Signals extends { [Signal in keyof Signals]: unknown[] }> {
  /** @internal */
  readonly dispatcher: Dispatcher;
  // The lists are replaced, never changed, so a listener may unsubscribe while they are being called.
  #listeners: Map<keyof Signals, readonly Listener[]> | undefined;

  /** @internal */
  constructor(dispatcher: Dispatcher) {
    this.dispatcher = dispatcher;
  }

  /** Returns a function that unsubscribes. */
  on<Signal extends keyof Signals>(signal: Signal, listener: (...args: Signals[Signal]) => unknown): () => void {
    this.#listeners ??= new Map();
    this.#listeners.set(signal, [...(this.#listeners.get(signal) ?? []), listener]);
    return () => this.off(signal, listener);
  }

  once<Signal extends keyof Signals>(signal: Signal, listener: (...args: Signals[Signal]) => unknown): () => void {
    let calls = 0;
    const off = this.on(signal, (...args) => {
      off();
      // An earlier listener may have caused the signal again, while the first is still going round.
      if (calls++ === 0) listener(...args);
    });
    return off;
  }

  off<Signal extends keyof Signals>(signal: Signal, listener: (...args: Signals[Signal]) => unknown): void {
    this.#listeners?.set(signal, this.#listeners.get(signal)?.filter((other) => other !== listener) ?? []);
  }

  /** @internal */
  isHeard(signal: keyof Signals): boolean {
    return !!this.#listeners?.get(signal)?.length;
  }

  /** @internal */
  emit<Signal extends keyof Signals>(signal: Signal, ...args: Signals[Signal]): void {
    for (const listener of this.#listeners?.get(signal) ?? []) {
      this.dispatcher.call(listener as (...args: Signals[Signal]) => unknown, ...args);
    }
  }

  /** @internal */
  removeListeners(): void {
    this.#listeners = undefined;
  }
}
