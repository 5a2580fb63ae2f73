import type { Dispatcher } from '../base/dispatcher.ts';
import type { Tween } from './tween.ts';
import { DelayedTweener, type TimeBudget } from './tweener.ts';

/** What `tweenSubtween` makes. It plays another Tween from its start, each time that its step begins. */
export class SubtweenTweener extends DelayedTweener {
  /** @internal */
  readonly subtween: Tween;

  /** @internal */
  constructor(dispatcher: Dispatcher, subtween: Tween) {
    super(dispatcher, 0);
    this.subtween = subtween;
  }

  /** @internal */
  override begin(): void {
    super.begin();
    this.subtween.stop();
    if (this.subtween.isValid()) this.subtween.play();
    else this.finish();
  }

  /** @internal */
  override notifyWatchers(): void {
    this.subtween.notifyWatchers();
  }

  /** @internal As in Godot, the end is noticed one advance after the subtween has finished. */
  protected override act(budget: TimeBudget): void {
    this.subtween.dispatcher.queue = this.dispatcher.queue;
    if (this.subtween.spend(budget)) return;
    this.surplus = this.elapsed - this.delay - this.subtween.getTotalElapsedTime();
    this.finish();
  }
}
