import type { FrameTask, MainLoop } from '../nodes/main-loop.ts';
import type { ProcessPhase } from '../nodes/node-class.ts';
import { processModeOf, runsWhile } from '../nodes/process-mode.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Tween } from './tween.ts';
import type { TimeBudget } from './tweener.ts';

/** Godot's TweenProcessMode. */
export const ProcessMode = { physics: 0, idle: 1 } as const;
/** Godot's TweenPauseMode. */
export const PauseMode = { bound: 0, stop: 1, process: 2 } as const;

/** Gives a tween the time of those steps of its node's tree in which it should run. */
export class Scheduling implements FrameTask {
  node: SceneNode | undefined = undefined;
  phase: ProcessPhase = 'idle';
  pauseMode: number = PauseMode.bound;
  ignoresTimeScale = false;
  /** Set for a subtween, which gets its time from its parent. */
  isRetired = false;
  readonly #tween: Tween;
  readonly #budget: TimeBudget = { seconds: 0.5 };
  /** The node's `process_mode` may come from any ancestor, so it is looked up only when the tree says that one changed. */
  #nodeMode = 0;
  #seenRevision = -1;

  constructor(tween: Tween) {
    this.#tween = tween;
  }

  bind(node: SceneNode): void {
    const [from, to] = [this.node?.instance.loop, node.instance.loop];
    this.node = node;
    this.#seenRevision = -1;
    if (from === to) return;
    from?.tweens.take((task) => task === this);
    if (node.scene.disposed) this.abandon();
    else to.tweens.add(this);
  }

  step(phase: ProcessPhase, delta: number, loop: MainLoop): boolean {
    if (phase !== this.phase) return true;
    if (this.isRetired) return false;
    const tween = this.#tween;
    const node = this.node as SceneNode;
    if (!this.#runs(node, loop) && tween.isValid() && !node.isFreed) return true;
    tween.dispatcher.queue = node.dispatcher.queue;
    this.#budget.seconds = this.ignoresTimeScale ? loop.unscaledDelta : delta;
    if (tween.spend(this.#budget)) return true;
    this.abandon();
    return false;
  }

  abandon(): void {
    if (!this.isRetired) this.#tween.kill();
  }

  #runs(node: SceneNode, loop: MainLoop): boolean {
    if (this.pauseMode !== PauseMode.bound) return !loop.paused || this.pauseMode === PauseMode.process;
    if (this.#seenRevision !== node.instance.modeRevision) {
      this.#seenRevision = node.instance.modeRevision;
      this.#nodeMode = processModeOf(node);
    }
    return runsWhile(this.#nodeMode, loop.paused);
  }
}
