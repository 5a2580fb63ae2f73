import type { FrameTask, MainLoop } from './main-loop.ts';
import type { ProcessPhase } from './node-class.ts';

/** Timers or tweens, in the order of their making. A task's listeners may add and take tasks while the list runs. */
export class TaskList {
  /** A task that has been taken leaves a gap until the next run. */
  readonly #tasks: (FrameTask | undefined)[] = [];

  /** Set for good once any task wants the physics step. Until then, that step need not visit them. */
  needsPhysics = false;

  get isEmpty(): boolean {
    return this.#tasks.length === 0;
  }

  /** One that is added during a run waits for the next. */
  add(task: FrameTask): void {
    this.#tasks.push(task);
    this.needsPhysics ||= task.phase === 'physics';
  }

  /** The tasks that pass the test. They stay in the list. */
  filter(test: (task: FrameTask) => boolean): FrameTask[] {
    return this.#tasks.filter((task): task is FrameTask => task !== undefined && test(task));
  }

  /** Removes and returns the tasks that pass the test. */
  take(test: (task: FrameTask) => boolean): FrameTask[] {
    const taken = new Set<FrameTask | undefined>(this.filter(test));
    for (const [i, task] of this.#tasks.entries()) if (taken.has(task)) this.#tasks[i] = undefined;
    return [...taken] as FrameTask[];
  }

  run(phase: ProcessPhase, delta: number, loop: MainLoop): void {
    if (phase === 'physics' && !this.needsPhysics) return;
    const tasks = this.#tasks;
    for (let i = 0, count = tasks.length; i < count; i++) if (!tasks[i]?.step(phase, delta, loop)) tasks[i] = undefined;
    let kept = tasks.indexOf(undefined);
    if (kept < 0) return;
    for (let i = kept; i < tasks.length; i++) if (tasks[i] !== undefined) tasks[kept++] = tasks[i];
    tasks.length = kept;
  }
}
