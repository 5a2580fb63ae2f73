import type { Archive } from '../base/archive.ts';
import { isVisibleInTree } from '../behaviours/canvas-item.ts';
import { ParticleEmitter } from './emitter.ts';

/** The step that a start takes at once. Godot repeats its last frame's, which a replay would not know. */
const HEAD_START = 1 / 60;

/**
 * A CPUParticles2D takes its step in its turn among the nodes, unless it is hidden. It has finished when its last
 * particle is gone. A start shows at once, from where the node is at that moment.
 */
export class CpuEmitter extends ParticleEmitter {
  /** Set from a start until `finished`. */
  #isActive = false;
  /** A scene is often placed after it is made, so nothing is born before its first frame. */
  #awaitsFirstFrame = true;
  /** Godot tries the head start again when it first draws, so an emitter with long fixed steps gets two. */
  #awaitsDrawing = false;

  ready(): void {
    if (this.isEmitting) this.#start();
  }

  setEmitting(isEmitting: boolean): void {
    if (isEmitting === this.isEmitting) return;
    this.storeEmitting(isEmitting);
    if (!isEmitting) return;
    if (this.refresh().isOneShot) this.reseed();
    this.#start();
  }

  restart(): void {
    this.#rewind();
    this.storeEmitting(true);
    this.#start();
  }

  process(delta: number): void {
    if (this.#awaitsDrawing && this.isEmitting) this.#takeHeadStart();
    this.#awaitsFirstFrame = this.#awaitsDrawing = false;
    if (this.#isActive || this.isEmitting) {
      this.frameTime = Math.max(delta, 0);
      this.#step();
    } else if (this.simulation.clock > 0) {
      this.#rewind();
    }
  }

  override serialize(archive: Archive): void {
    super.serialize(archive);
    this.#isActive = archive.value('isActive', this.#isActive);
    this.#awaitsFirstFrame = archive.value('awaitsFirstFrame', this.#awaitsFirstFrame);
    this.#awaitsDrawing = archive.value('awaitsDrawing', this.#awaitsDrawing);
  }

  #start(): void {
    this.#isActive = this.#awaitsDrawing = true;
    if (!this.#awaitsFirstFrame) this.#takeHeadStart();
  }

  #takeHeadStart(): void {
    this.frameTime = HEAD_START;
    if (this.simulation.clock === 0) this.#step();
  }

  #rewind(): void {
    this.simulation.reset();
    this.lag = 0;
  }

  #step(): void {
    const { simulation, node } = this;
    if (!isVisibleInTree(node)) return;
    const { preprocess } = this.refresh();
    if (simulation.clock === 0) this.backlog += preprocess;
    simulation.isEmitting = this.isEmitting;
    this.takeFrame();
    this.storeEmitting(simulation.isEmitting);
    if (!this.#isActive || simulation.wasBusy || simulation.clock === 0) return;
    this.#isActive = false;
    node.emit('finished');
  }
}
