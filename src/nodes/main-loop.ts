/**
 * The engine's frame, for one tree of scenes. It has a physics step and then an idle step, and each goes:
 *
 *     nodes → deferred calls → timers → tweens → frees
 */

import type { CallQueue } from '../base/call-queue.ts';
import { fail } from '../base/errors.ts';
import { clamp, MAX_STEP } from '../values/approx.ts';
import type { Behaviour } from './behaviour.ts';
import { compareInTree, free } from './hierarchy.ts';
import type { SceneInstance } from './instance.ts';
import type { ProcessPhase } from './node-class.ts';
import type { SceneNode } from './scene-node.ts';
import { TaskList } from './task-list.ts';

/** Something that runs after the nodes of a step, and is no node itself: a timer or a tween. */
export interface FrameTask {
  /** The node that it is bound to. It follows that node into another tree. */
  readonly node: SceneNode | undefined;
  readonly phase: ProcessPhase;
  /** May be called in both steps of a frame. `delta` is already scaled. Returns false once the task is over. */
  step(phase: ProcessPhase, delta: number, loop: MainLoop): boolean;
  /** Its tree has been disposed. */
  abandon(): void;
}

/** The limit is for nodes that move each other in a circle. */
const MAX_ROUNDS = 8;

function priorityOf(behaviour: Behaviour, phase: ProcessPhase): number {
  return phase === 'idle' ? behaviour.priority : behaviour.physicsPriority;
}

/** The index after the last behaviour that does not come later in the tree than the node. */
function placeAfter(list: readonly Behaviour[], node: SceneNode): number {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (compareInTree(list[middle].node, node) <= 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function insert(list: Behaviour[], behaviour: Behaviour): void {
  list.splice(placeAfter(list, behaviour.node), 0, behaviour);
}

function discard<Item>(list: Item[], item: Item, lastPossible = list.length): void {
  const index = list.lastIndexOf(item, lastPossible);
  if (index >= 0) list.splice(index, 1);
}

/** What one node moves may concern an earlier one, so this goes round until all are still. */
export function settle(behaviours: readonly Behaviour[]): void {
  for (let round = 0, isMoving = true; isMoving && round < MAX_ROUNDS; round++) {
    isMoving = false;
    for (let i = 0; i < behaviours.length; i++) if (behaviours[i].notify('settle') === true) isMoving = true;
  }
}

export class MainLoop {
  paused = false;
  timeScale = 1;
  /** The seconds of the frame that is being taken, before `timeScale`. */
  unscaledDelta = 0.5;
  readonly timers: TaskList = new TaskList();
  readonly tweens: TaskList = new TaskList();
  readonly queuedFrees: Set<SceneNode> = new Set();
  /** Every scene of the tree, the outermost first. */
  readonly instances: SceneInstance[] = [];
  /** In tree order. */
  readonly #processing: Behaviour[] = [];
  readonly #settling: Behaviour[] = [];
  readonly #afterFrame: Behaviour[] = [];
  /** Those that wanted the present step when it began. A node that starts in mid-step waits for the next one. */
  readonly #due: (Behaviour | undefined)[] = [];
  #isRunning = false;

  constructor(root: SceneInstance) {
    for (const instance of root.withDescendants()) this.add(instance);
  }

  add(instance: SceneInstance): void {
    this.instances.push(instance);
    instance.modeRevision++;
    this.schedule(instance.liveBehaviours());
    for (const node of instance.queuedFrees ?? []) this.queuedFrees.add(node);
  }

  remove(instance: SceneInstance): void {
    discard(this.instances, instance);
    this.unschedule(instance.liveBehaviours());
  }

  schedule(behaviours: readonly Behaviour[]): void {
    for (const behaviour of behaviours) {
      behaviour.readScheduling();
      if (behaviour.nodeClass.process) insert(this.#processing, behaviour);
      if (behaviour.nodeClass.settle) insert(this.#settling, behaviour);
      if (behaviour.nodeClass.afterFrame) insert(this.#afterFrame, behaviour);
    }
  }

  unschedule(behaviours: readonly Behaviour[]): void {
    for (const behaviour of behaviours) {
      const { nodeClass, node } = behaviour;
      behaviour.isDue = false;
      if (nodeClass.process) discard(this.#processing, behaviour, placeAfter(this.#processing, node));
      if (nodeClass.settle) discard(this.#settling, behaviour, placeAfter(this.#settling, node));
      if (nodeClass.afterFrame) discard(this.#afterFrame, behaviour, placeAfter(this.#afterFrame, node));
    }
  }

  advance(delta: number): void {
    if (this.#isRunning) fail('A scene cannot be advanced from within its own frame.');
    const { instances } = this;
    const { queue } = instances[0].dispatcher;
    const scaled = this.timeScale === 1 ? delta : clamp(delta * this.timeScale, -MAX_STEP, MAX_STEP);
    this.unscaledDelta = delta;
    queue.enter();
    this.#isRunning = true;
    try {
      for (let i = 0; i < instances.length; i++) instances[i].rate?.take(scaled, instances[i].scene);
      this.settle();
      this.#step('physics', scaled, queue);
      this.#step('idle', scaled, queue);
      for (let i = 0; i < this.#afterFrame.length; i++) this.#afterFrame[i].notify('afterFrame');
      for (let i = 0; i < instances.length; i++) instances[i].notify();
      queue.flush();
    } finally {
      this.#isRunning = false;
      queue.leave();
    }
  }

  settle(): void {
    settle(this.#settling);
  }

  /** The outermost scene has been disposed. */
  abandon(): void {
    this.unschedule([...this.#processing, ...this.#settling, ...this.#afterFrame]);
    for (const list of [this.timers, this.tweens]) for (const task of list.take(() => true)) task.abandon();
  }

  #step(phase: ProcessPhase, delta: number, queue: CallQueue): void {
    const due = this.#due;
    const count = this.#collectDue(phase);
    for (let i = 0; i < count; i++) {
      due[i]?.process(delta, this.paused);
      due[i] = undefined;
    }
    const hadCalls = queue.flush();
    if (count > 0 || hadCalls) this.settle();
    if (this.timers.isEmpty && this.tweens.isEmpty && this.queuedFrees.size === 0) return;
    this.timers.run(phase, delta, this);
    this.tweens.run(phase, delta, this);
    if (this.queuedFrees.size > 0) {
      for (const node of this.queuedFrees) free(node);
      this.queuedFrees.clear();
    }
    queue.flush();
    this.settle();
  }

  /** Fills `#due` in the order of priority, and returns how many there are. */
  #collectDue(phase: ProcessPhase): number {
    const processing = this.#processing;
    const due = this.#due as Behaviour[];
    let count = 0;
    for (let i = 0; i < processing.length; i++) {
      const behaviour = processing[i];
      const { nodeClass, self } = behaviour;
      if ((nodeClass.phase ? nodeClass.phase(self) : 'idle') !== phase) continue;
      let at = count++;
      for (; at > 0 && priorityOf(due[at - 1], phase) > priorityOf(behaviour, phase); at--) due[at] = due[at - 1];
      due[at] = behaviour;
      behaviour.isDue = true;
    }
    return count;
  }
}
