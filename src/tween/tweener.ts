import type { Dispatcher } from '../base/dispatcher.ts';
import { Emitter } from '../base/emitter.ts';
import { checkFinite } from '../base/errors.ts';

/** Seconds that are handed down in an object, because V8 allocates to pass a bare number. */
export interface TimeBudget {
  seconds: number;
}

const SIGNALS = ['finished'];

/** One command of a Tween. It waits for its delay, acts for its duration, and then emits `finished`. */
export class Tweener extends Emitter<{ finished: [] }> {
  /** @internal */
  isDone = false;
  /** @internal How many seconds it had no use for, in the advance that finished it. */
  surplus = 0;
  /** @internal Since its step began, the delay included. */
  protected elapsed = 0;
  /** @internal */
  protected delay = 0;
  /** @internal */
  protected readonly duration: number;

  /** @internal */
  constructor(dispatcher: Dispatcher, duration: number) {
    super(dispatcher);
    checkFinite("A tweener's duration", duration);
    this.duration = duration;
  }

  /** @internal */
  override get signalNames(): readonly string[] {
    return SIGNALS;
  }

  /** @internal Its step begins, for the first time or again. */
  begin(): void {
    this.elapsed = 0;
    this.isDone = false;
  }

  /** @internal */
  advance(budget: TimeBudget): void {
    if (this.hasLostTarget()) {
      this.surplus = budget.seconds;
      this.finish();
      return;
    }
    this.elapsed += budget.seconds;
    if (this.elapsed >= this.delay) this.act(budget);
  }

  /** @internal Tells watchers what it has written. A frame does that by itself, but a custom step does not. */
  notifyWatchers(): void {}

  /** @internal */
  protected hasLostTarget(): boolean {
    return false;
  }

  /** @internal Runs in each advance from the end of the delay. */
  protected act(_budget: TimeBudget): void {
    if (this.elapsed - this.delay < this.duration) return;
    this.surplus = this.elapsed - this.delay - this.duration;
    this.finish();
  }

  /** @internal */
  protected finish(): void {
    this.isDone = true;
    if (this.isHeard('finished')) this.emit('finished');
  }
}

/** A tweener that can start later than its step. */
export class DelayedTweener extends Tweener {
  setDelay(seconds: number): this {
    checkFinite("A tweener's delay", seconds);
    this.delay = seconds;
    return this;
  }
}

/** What `tweenCallback` makes. */
export class CallbackTweener extends DelayedTweener {
  readonly #callback: () => unknown;

  /** @internal */
  constructor(dispatcher: Dispatcher, callback: () => unknown) {
    super(dispatcher, 0);
    this.#callback = callback;
  }

  /** @internal */
  protected override act(budget: TimeBudget): void {
    this.dispatcher.call(this.#callback);
    super.act(budget);
  }
}
