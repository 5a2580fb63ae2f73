import type { Emitter } from '../base/emitter.ts';
import { EPSILON } from '../values/approx.ts';
import type { TimeBudget, Tweener } from './tweener.ts';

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

/**
 * A tween's steps, and its place among them. A step is over when all of its tweeners are. The time that the last of
 * them leaves goes to the next step, so a long frame may pass several steps and loops.
 */
export class Sequence {
  /** How many times all the steps run. 0 or less is for ever. */
  loops = 1;
  readonly #owner: Owner;
  readonly #steps: Tweener[][] = [];
  /** Counts on through the loops. */
  #stepsPassed = 0;
  #current: readonly Tweener[] = [];

  constructor(owner: Owner) {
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

  /** Uses the budget up, unless the sequence ends or is paused first. */
  spend(budget: TimeBudget): Progress {
    const owner = this.#owner;
    const { length } = this.#steps;
    let leftAtLastLoop = Infinity;
    while (budget.seconds > 0 && owner.isRunning() && this.#completeStep(budget)) {
      if (owner.isHeard('step_finished')) owner.emit('step_finished', this.#stepsPassed % length);
      if (++this.#stepsPassed % length === 0) {
        if (this.loopsPassed === this.loops) return 'finished';
        const isUnbounded = this.loopsPassed > this.loops;
        if (isUnbounded && leftAtLastLoop - budget.seconds < EPSILON) return 'endless';
        leftAtLastLoop = budget.seconds;
        if (owner.isHeard('loop_finished')) owner.emit('loop_finished', this.loopsPassed);
      }
      this.#enterStep();
    }
    return 'unfinished';
  }

  notifyWatchers(): void {
    const steps = this.#steps;
    for (let i = 0; i < steps.length; i++) for (let j = 0; j < steps[i].length; j++) steps[i][j].notifyWatchers();
  }

  #enterStep(): void {
    const tweeners = this.#steps[this.#stepsPassed % this.#steps.length];
    this.#current = tweeners;
    for (let i = 0; i < tweeners.length; i++) tweeners[i].begin();
  }

  /** Returns whether the budget was enough to end the step. It then holds what is left. */
  #completeStep(budget: TimeBudget): boolean {
    const tweeners = this.#current;
    let surplus = budget.seconds;
    let isOver = true;
    for (let i = 0; i < tweeners.length; i++) {
      const tweener = tweeners[i];
      if (tweener.isDone) continue;
      tweener.advance(budget);
      if (tweener.isDone) surplus = Math.min(surplus, tweener.surplus);
      else isOver = false;
    }
    budget.seconds = surplus;
    return isOver;
  }
}
