import type { Dispatcher } from '../base/dispatcher.ts';
import { Emitter } from '../base/emitter.ts';
import type { MainLoop } from './main-loop.ts';
import type { ProcessPhase } from './node-class.ts';

/** What `scene.createTimer` makes. It runs once, and outlives the node that asked for it. */
export class SceneTreeTimer extends Emitter<{ timeout: [] }> {
  /** The seconds that remain. */
  declare timeLeft: number;
  /** @internal */
  readonly node = undefined;
  /** @internal */
  readonly phase: ProcessPhase;
  readonly #runsPaused: boolean;
  readonly #ignoresTimeScale: boolean;
  readonly #finished: Promise<boolean>;
  #settle!: (hasTimedOut: boolean) => void;

  /** @internal */
  constructor(dispatcher: Dispatcher, seconds: number, runsPaused: boolean, phase: ProcessPhase, isUnscaled: boolean) {
    super(dispatcher);
    this.timeLeft = seconds;
    this.#runsPaused = runsPaused;
    this.phase = phase;
    this.#ignoresTimeScale = isUnscaled;
    this.#finished = new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  /** Godot's `await timeout`. It gives false if the whole tree is disposed first. */
  finished(): Promise<boolean> {
    return this.#finished;
  }

  /** @internal */
  override get signalNames(): readonly string[] {
    return ['timeout'];
  }

  /** @internal */
  step(phase: ProcessPhase, delta: number, loop: MainLoop): boolean {
    if (phase !== this.phase || (loop.paused && !this.#runsPaused)) return true;
    this.timeLeft = Math.max(this.timeLeft - (this.#ignoresTimeScale ? loop.unscaledDelta : delta), 0);
    if (this.timeLeft > 0) return true;
    this.emit('timeout');
    this.#settle(true);
    return false;
  }

  /** @internal */
  abandon(): void {
    this.#settle(false);
  }
}
