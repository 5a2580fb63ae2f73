import type { Dispatcher } from './dispatcher.ts';
import { UnknownNameError } from './errors.ts';

type Listener = (...args: never) => unknown;

interface Subscription {
  /** What the game gave, by which `off` knows it. */
  readonly listener: Listener;
  readonly call: Listener;
}

/** Godot's signals. `Signals` gives the arguments of each. */
export class Emitter<Signals extends { [Signal in keyof Signals]: unknown[] }> {
  /** @internal */
  declare readonly dispatcher: Dispatcher;
  // The lists are replaced, never changed, so a listener may unsubscribe while they are being called.
  #listeners: Map<keyof Signals, readonly Subscription[]> | undefined;

  /** @internal */
  constructor(dispatcher: Dispatcher) {
    this.dispatcher = dispatcher;
  }

  /** Returns a function that unsubscribes. */
  on<Signal extends keyof Signals>(signal: Signal, listener: (...args: Signals[Signal]) => unknown): () => void {
    return this.connect(signal, listener, false);
  }

  once<Signal extends keyof Signals>(signal: Signal, listener: (...args: Signals[Signal]) => unknown): () => void {
    return this.connect(signal, listener, true);
  }

  /** @internal */
  connect<Signal extends keyof Signals>(
    signal: Signal,
    listener: (...args: Signals[Signal]) => unknown,
    isOnce: boolean,
  ): () => void {
    if (!isOnce) return this.#subscribe(signal, { listener, call: listener });
    let calls = 0;
    const call = (...args: Signals[Signal]): void => {
      off();
      // An earlier listener may have caused the signal again, while the first is still going round.
      if (calls++ === 0) listener(...args);
    };
    const off = this.#subscribe(signal, { listener, call });
    return off;
  }

  /** Ends every subscription of the listener to the signal, whether by `on` or by `once`. */
  off<Signal extends keyof Signals>(signal: Signal, listener: (...args: Signals[Signal]) => unknown): void {
    this.#keep(signal, (other) => other.listener !== listener);
  }

  /** @internal All that `on` takes, or `undefined` if any name will do. */
  get signalNames(): readonly PropertyKey[] | undefined {
    return undefined;
  }

  /** @internal */
  isHeard(signal: keyof Signals): boolean {
    return !!this.#listeners?.get(signal)?.length;
  }

  /** @internal */
  emit<Signal extends keyof Signals>(signal: Signal, ...args: Signals[Signal]): void {
    for (const { call } of this.#listeners?.get(signal) ?? []) {
      this.dispatcher.call(call as (...args: Signals[Signal]) => unknown, ...args);
    }
  }

  /** @internal */
  removeListeners(): void {
    this.#listeners = undefined;
  }

  #subscribe(signal: keyof Signals, subscription: Subscription): () => void {
    const names = this.signalNames;
    if (names && !names.includes(signal)) throw new UnknownNameError('signal', String(signal), names.map(String));
    this.#listeners ??= new Map();
    this.#listeners.set(signal, [...(this.#listeners.get(signal) ?? []), subscription]);
    return () => this.#keep(signal, (other) => other !== subscription);
  }

  #keep(signal: keyof Signals, stays: (subscription: Subscription) => boolean): void {
    this.#listeners?.set(signal, this.#listeners.get(signal)?.filter(stays) ?? []);
  }
}
