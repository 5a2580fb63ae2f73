import type { Dispatcher } from '../base/dispatcher.ts';
import type { Clock } from './clock.ts';
import type { Tween } from './tween.ts';
import { DelayedTweener } from './tweener.ts';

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
  override begin(clock: Clock): void {
    super.begin(clock);
    this.subtween.stop();
    if (this.subtween.isValid()) this.subtween.play();
    else this.finish();
  }

  /** @internal */
  override joinGlide(): boolean {
    return false;
  }

  /** @internal */
  override notifyWatchers(): void {
    this.subtween.notifyWatchers();
  }

  /** @internal As in Godot, the end is noticed one advance after the subtween has finished. */
  protected override act(clock: Clock): void {
    this.subtween.dispatcher.queue = this.dispatcher.queue;
    if (this.subtween.spend(clock)) return;
    this.surplus = clock.inStep - this.delay - this.subtween.getTotalElapsedTime();
    this.finish();
  }
}
