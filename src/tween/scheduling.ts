import type { SceneInstance } from '../nodes/instance.ts';
import type { FrameTask, MainLoop } from '../nodes/main-loop.ts';
import type { ProcessPhase } from '../nodes/node-class.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { processModeOf, runsWhile } from '../nodes/process-mode.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Clock } from './clock.ts';
import { Glide } from './glide.ts';
import type { Tween } from './tween.ts';

// Two of Godot's TweenPauseMode. The third stops with the tree.
const PAUSE_BOUND = 0;
const PAUSE_PROCESS = 2;

const frame = { seconds: 0.5 };

/** Gives a tween the time of those steps of its node's tree in which it should run. */
export class Scheduling implements FrameTask {
  node: SceneNode | undefined = undefined;
  phase: ProcessPhase = 'idle';
  pauseMode: number = PAUSE_BOUND;
  ignoresTimeScale = false;
  /** Set for a subtween, which gets its time from its parent. */
  isRetired = false;
  readonly #tween: Tween;
  readonly #glide: Glide;
  // The node's own, kept here so that a glide's frame need not fetch the node.
  #instance!: SceneInstance;
  #data!: NodeData;
  /** The node's `process_mode` may come from any ancestor, so it is looked up only when the tree says that one changed. */
  #nodeMode = 0;
  #seenRevision = -1;

  constructor(tween: Tween, clock: Clock) {
    this.#glide = new Glide(clock);
    this.#tween = tween;
  }

  bind(node: SceneNode): void {
    const [from, to] = [this.node?.instance.loop, node.instance.loop];
    this.node = node;
    this.#instance = node.instance;
    this.#data = node.data;
    this.#seenRevision = -1;
    if (from === to) return;
    from?.tweens.take((task) => task === this);
    if (node.scene.disposed) this.abandon();
    else to.tweens.add(this);
  }

  setPhase(phase: ProcessPhase): void {
    this.phase = phase;
    if (this.node && phase === 'physics') this.#instance.loop.tweens.needsPhysics = true;
  }

  step(phase: ProcessPhase, delta: number, loop: MainLoop): boolean {
    if (phase !== this.phase) return true;
    if (this.isRetired) return false;
    const tween = this.#tween;
    const isFreed = this.#instance.isFreed(this.#data);
    if (!isFreed && !this.#runs(loop) && tween.isValid()) return true;
    frame.seconds = this.ignoresTimeScale ? loop.unscaledDelta : delta;
    if (!isFreed && this.#glide.advance(frame)) return true;
    tween.dispatcher.queue = this.#instance.dispatcher.queue;
    if (tween.spend(frame)) {
      tween.planGlide(this.#glide);
      return true;
    }
    this.abandon();
    return false;
  }

  abandon(): void {
    if (!this.isRetired) this.#tween.kill();
  }

  #runs(loop: MainLoop): boolean {
    if (this.pauseMode !== PAUSE_BOUND) return !loop.paused || this.pauseMode === PAUSE_PROCESS;
    if (this.#seenRevision !== this.#instance.modeRevision) {
      this.#seenRevision = this.#instance.modeRevision;
      this.#nodeMode = processModeOf(this.node as SceneNode);
    }
    return runsWhile(this.#nodeMode, loop.paused);
  }
}
