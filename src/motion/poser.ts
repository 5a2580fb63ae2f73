import { AnimationMixer } from '../mixer/mixer.ts';
import type { MixerSignals } from '../mixer/signals.ts';
import type { Step } from '../mixer/step.ts';
import type { ClipClock } from './clip-clock.ts';

/** Poses one clip of another mixer's at a clock's time. Its keys are announced by that mixer. */
export class RootPoser extends AnimationMixer {
  readonly owner: AnimationMixer;
  #name = '';
  #clock: ClipClock | undefined;
  #jumps = false;

  constructor(owner: AnimationMixer) {
    super(owner.node);
    this.owner = owner;
    this.source = owner.source;
    this.deterministic = owner.deterministic;
    this.callbackModeMethod = owner.callbackModeMethod;
    this.callbackModeDiscrete = owner.callbackModeDiscrete;
  }

  /**
   * Fires the keys that the clock's last step passed. A jump only catches up on discrete values, but for one to the
   * clip's very start, which fires the keys that lie there.
   */
  pose(name: string, clock: ClipClock, jumps: boolean): void {
    this.#name = name;
    this.#clock = clock;
    this.#jumps = jumps;
    this.step(jumps ? 0 : clock.delta, jumps && clock.time > 0 ? 'values' : 'all');
  }

  override isHeard(signal: keyof MixerSignals): boolean {
    return this.owner.isHeard(signal);
  }

  override emit<Signal extends keyof MixerSignals>(signal: Signal, ...args: MixerSignals[Signal]): void {
    this.owner.emit(signal, ...args);
  }

  protected override drive({ clips }: Step): boolean {
    const clock = this.#clock as ClipClock;
    const item = clips.add(this.clip(this.#name));
    item.time = clock.time;
    item.seeked = this.#jumps;
    item.external = this.#jumps && clock.time > 0;
    if (!this.#jumps) {
      item.delta = clock.delta;
      item.looped = clock.looped;
    }
    return true;
  }
}
