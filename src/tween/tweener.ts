import type { Dispatcher } from '../base/dispatcher.ts';
import { Emitter } from '../base/emitter.ts';
import { checkFinite } from '../base/errors.ts';
import type { Clock } from './clock.ts';
import type { Glide } from './glide.ts';

const SIGNALS = ['finished'];

/** One command of a Tween. It waits for its delay, acts for its duration, and then emits `finished`. */
export class Tweener extends Emitter<{ finished: [] }> {
  /** @internal */
  isDone = false;
  /** @internal How many seconds it had no use for, in the advance that finished it. */
  surplus = 0;
  /** @internal */
  delay = 0;
  /** @internal */
  readonly duration: number;
  /** Its tween's, once it has begun. */
  #clock: Clock | undefined = undefined;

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
  begin(clock: Clock): void {
    this.#clock = clock;
    this.isDone = false;
  }

  /** @internal */
  advance(clock: Clock): void {
    if (this.hasLostTarget()) {
      this.surplus = clock.seconds;
      this.finish();
      return;
    }
    if (clock.inStep >= this.delay) this.act(clock);
  }

  /** @internal Says whether the glide can stand in for it until its next event, and adds what that needs. */
  joinGlide(_glide: Glide, _clock: Clock): boolean {
    return true;
  }

  /** @internal Tells watchers what it has written. A frame does that by itself, but a custom step does not. */
  notifyWatchers(): void {}

  /** @internal A setting has changed, perhaps in mid-flight. */
  protected edited(): this {
    this.#clock?.unsettle();
    return this;
  }

  /** @internal */
  protected hasLostTarget(): boolean {
    return false;
  }

  /** @internal Runs in each advance from the end of the delay. */
  protected act(clock: Clock): void {
    if (clock.inStep - this.delay < this.duration) return;
    this.surplus = clock.inStep - this.delay - this.duration;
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
    return this.edited();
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
  protected override act(clock: Clock): void {
    this.dispatcher.call(this.#callback);
    super.act(clock);
  }
}
