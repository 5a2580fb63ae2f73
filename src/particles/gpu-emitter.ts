import type { Archive } from '../base/archive.ts';
import { currentTransforms, isVisibleInTree } from '../behaviours/canvas-item.ts';
import { ParticleEmitter } from './emitter.ts';

/** After so many lifetimes with no births, the next start begins a new cycle. An earlier one goes on with the old. */
const LIFETIMES_TO_SLEEP = 1.2;

const POSITION_NAMES = ['x', 'y'];

/**
 * A GPUParticles2D takes its step when the frame is over and all has moved, unless it is hidden. In Godot the node cannot
 * see its particles, so for a one-shot it times the end of `emitting`, and `finished`, by a clock of its own.
 */
export class GpuEmitter extends ParticleEmitter {
  // The node's own clock, and the times on it at which a one-shot stops emitting and finishes.
  #elapsed = 0;
  #stopsAt = 0;
  #finishesAt = 0;
  /** A one-shot that is switched on again in mid-run is `disturbed`, and does not emit `finished`. */
  #run: 'none' | 'running' | 'disturbed' = 'none';
  #isAsleep = true;
  #quietTime = 0;
  /** Where the node was in the last frame. */
  readonly #position = new Float64Array(2);

  ready(): void {
    this.simulation.isEmitting = this.isEmitting;
  }

  setEmitting(isEmitting: boolean): void {
    if (isEmitting && this.refresh().isOneShot) {
      if (!this.isEmitting) this.reseed();
      if (this.#run === 'none' && !this.isEmitting) this.#startClock();
      else if (this.#run === 'running') this.#run = 'disturbed';
    }
    this.storeEmitting(isEmitting);
    this.simulation.isEmitting = isEmitting;
  }

  restart(): void {
    this.simulation.reset();
    this.simulation.isEmitting = this.#isAsleep = true;
    this.storeEmitting(true);
    this.#startClock();
  }

  process(delta: number): void {
    this.frameTime = Math.max(delta, 0);
    if ((this.#run === 'none' && !this.isEmitting) || !this.refresh().isOneShot) return;
    this.#elapsed += delta;
    if (this.#elapsed > this.#stopsAt) this.storeEmitting(false);
    if (this.#elapsed <= this.#finishesAt) return;
    const hasFinished = this.#run === 'running';
    this.#run = 'none';
    if (hasFinished) this.node.emit('finished');
  }

  afterFrame(): void {
    const isDue = this.frameTime > 0 && (this.simulation.isEmitting || !this.#isAsleep);
    if (isDue && isVisibleInTree(this.node)) this.#step();
    this.frameTime = 0;
  }

  override serialize(archive: Archive): void {
    super.serialize(archive);
    this.#elapsed = archive.value('elapsed', this.#elapsed);
    this.#stopsAt = archive.value('stopsAt', this.#stopsAt);
    this.#finishesAt = archive.value('finishesAt', this.#finishesAt);
    this.#run = archive.value('run', this.#run);
    this.#isAsleep = archive.value('isAsleep', this.#isAsleep);
    this.#quietTime = archive.value('quietTime', this.#quietTime);
    archive.numbers(POSITION_NAMES, this.#position);
  }

  /** As in Godot, this clock ignores `speed_scale`. */
  #startClock(): void {
    const { lifetime, explosiveness } = this.refresh();
    this.#run = 'running';
    this.#elapsed = 0;
    this.#stopsAt = lifetime;
    this.#finishesAt = lifetime * (2 - explosiveness);
  }

  #step(): void {
    const { simulation } = this;
    const { lifetime, speedScale, preprocess } = this.refresh();
    this.#measureVelocity();
    if (this.#isAsleep) {
      simulation.reset();
      this.backlog += preprocess;
    }
    this.#quietTime = simulation.isEmitting ? 0 : this.#quietTime + this.frameTime * speedScale;
    this.#isAsleep = this.#quietTime > lifetime * LIFETIMES_TO_SLEEP;
    if (this.#isAsleep) simulation.clear();
    else this.takeFrame();
  }

  #measureVelocity(): void {
    const transforms = currentTransforms(this.node);
    const origin = transforms.global(this.node.data.index) + 4;
    for (let axis = 0; axis < 2; axis++) {
      const coordinate = transforms.numbers[origin + axis];
      this.simulation.emitterVelocity[axis] = this.#isAsleep ? 0 : (coordinate - this.#position[axis]) / this.frameTime;
      this.#position[axis] = coordinate;
    }
  }
}
