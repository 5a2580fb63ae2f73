import type { Emitter } from '../base/emitter.ts';
import { EPSILON } from '../values/approx.ts';
import type { Clock } from './clock.ts';
import type { Glide } from './glide.ts';
import type { Tweener } from './tweener.ts';

export interface TweenSignals {
  step_finished: [index: number];
  /** Follows every loop but the last. */
  loop_finished: [loopCount: number];
  finished: [];
}

/** The tween whose steps these are. A listener may pause it between two of them. */
type Owner = Emitter<TweenSignals> & { isRunning(): boolean };

/** `endless` is a sequence that loops for ever and takes no time. */
export type Progress = 'unfinished' | 'finished' | 'endless';

const nextEvent = { seconds: 0.5 };

/**
 * A tween's steps, and its place among them. A step is over when all of its tweeners are. The time that the last of
 * them leaves goes to the next step, so a long frame may pass several steps and loops.
 */
export class Sequence {
  /** How many times all the steps run. 0 or less is for ever. */
  loops = 1;
  readonly #owner: Owner;
  readonly #clock: Clock;
  readonly #steps: Tweener[][] = [];
  /** Counts on through the loops. */
  #stepsPassed = 0;
  #current: readonly Tweener[] = [];

  constructor(owner: Owner, clock: Clock) {
    this.#clock = clock;
    this.#owner = owner;
  }

  get isEmpty(): boolean {
    return this.#steps.length === 0;
  }

  get loopsPassed(): number {
    return this.#stepsPassed && Math.floor(this.#stepsPassed / this.#steps.length);
  }

  get tweeners(): Tweener[] {
    return this.#steps.flat();
  }

  add(tweener: Tweener, joinsLastStep: boolean): void {
    if (!joinsLastStep || this.isEmpty) this.#steps.push([]);
    this.#steps[this.#steps.length - 1].push(tweener);
  }

  rewind(): void {
    this.#stepsPassed = 0;
    this.#enterStep();
  }

  /** Uses the clock's seconds up, unless the sequence ends or is paused first. */
  spend(): Progress {
    const clock = this.#clock;
    const owner = this.#owner;
    const { length } = this.#steps;
    let leftAtLastLoop = Infinity;
    while (clock.seconds > 0 && owner.isRunning() && this.#completeStep(clock)) {
      if (owner.isHeard('step_finished')) owner.emit('step_finished', this.#stepsPassed % length);
      if (++this.#stepsPassed % length === 0) {
        if (this.loopsPassed === this.loops) return 'finished';
        const isUnbounded = this.loopsPassed > this.loops;
        if (isUnbounded && leftAtLastLoop - clock.seconds < EPSILON) return 'endless';
        leftAtLastLoop = clock.seconds;
        if (owner.isHeard('loop_finished')) owner.emit('loop_finished', this.loopsPassed);
      }
      this.#enterStep();
    }
    return 'unfinished';
  }

  /** Sets the glide up for the frames until a tweener next begins or ends, if it can stand in for them all. */
  planGlide(glide: Glide): void {
    const clock = this.#clock;
    const tweeners = this.#current;
    glide.clear();
    nextEvent.seconds = Infinity;
    for (let i = 0; i < tweeners.length; i++) {
      const tweener = tweeners[i];
      if (tweener.isDone) continue;
      const { delay, duration } = tweener;
      // A step that has had no time yet may still have starts to read.
      if (clock.inStep === 0 || !tweener.joinGlide(glide, clock)) return;
      nextEvent.seconds = Math.min(nextEvent.seconds, (clock.inStep < delay ? delay : delay + duration) - EPSILON);
    }
    if (nextEvent.seconds < Infinity) clock.settleUntil(nextEvent);
  }

  notifyWatchers(): void {
    const steps = this.#steps;
    for (let i = 0; i < steps.length; i++) for (let j = 0; j < steps[i].length; j++) steps[i][j].notifyWatchers();
  }

  #enterStep(): void {
    const tweeners = this.#steps[this.#stepsPassed % this.#steps.length];
    this.#current = tweeners;
    this.#clock.beginStep();
    for (let i = 0; i < tweeners.length; i++) tweeners[i].begin(this.#clock);
  }

  /** Returns whether the seconds were enough to end the step. The clock then holds what is left. */
  #completeStep(clock: Clock): boolean {
    const tweeners = this.#current;
    let surplus = clock.seconds;
    let isOver = true;
    clock.advanceStep();
    for (let i = 0; i < tweeners.length; i++) {
      const tweener = tweeners[i];
      if (tweener.isDone) continue;
      tweener.advance(clock);
      if (tweener.isDone) surplus = Math.min(surplus, tweener.surplus);
      else isOver = false;
    }
    clock.seconds = surplus;
    return isOver;
  }
}
