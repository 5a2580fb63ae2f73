import type { Archive } from '../base/archive.ts';
import { isNumbers } from '../values/value.ts';
import { giveBirth } from './birth.ts';
import { draw, scramble } from './chance.ts';
import { type EmitterDescription, MAX_PARTICLES } from './description.ts';
import { moveParticles } from './motion.ts';
import { POOL_COLUMNS, Pool, Scratch } from './pool.ts';
import type { ParticleStep } from './step.ts';

/** However long the time to be simulated, it is taken in at most this many steps. */
export const MAX_STEPS = 1000;
const JITTER_STEPS = 0x10000;

const scratch = /* @__PURE__ */ new Scratch('seconds');
const NO_PARTICLES = /* @__PURE__ */ new Pool(0);
const NO_NUMBERS: readonly number[] = [];

function isPool(numbers: unknown): boolean {
  return isNumbers(numbers) && numbers.length % POOL_COLUMNS === 0 && numbers.length <= MAX_PARTICLES * POOL_COLUMNS;
}

/** The births, lives and deaths of one emitter's particles. It knows nothing of nodes or frames. */
export class Simulation implements ParticleStep {
  description: EmitterDescription;
  /** It has no places until the first step with births, so an emitter that is never used costs no memory. */
  pool: Pool = NO_PARTICLES;
  readonly frame: Float64Array = Float64Array.of(1, 0, 0, 1, 0, 0);
  readonly emitterVelocity: Float64Array = new Float64Array(2);
  clock = 0;
  seed = 0;
  /** A one-shot emitter clears this at the end of its cycle. */
  isEmitting = false;
  /** The seconds that each step of `run` takes. */
  stepLength = 0;
  /** How far the present cycle has come, in seconds. */
  time = 0;
  /** The place whose moment comes next. It has the oldest particle. */
  nextPlace = 0;
  living = 0;
  /** Whether the last step had any particle to work on, even if only to end its life. */
  wasBusy = false;
  #cycle = 0;
  /** The moment within the cycle that `#findPlace` looks for, or that `#findMoment` found. */
  #moment = 0;

  constructor(description: EmitterDescription) {
    this.description = description;
  }

  /** Removes every particle, and goes back to the start of the first cycle. */
  reset(): void {
    this.clear();
    this.clock = this.time = this.nextPlace = this.#cycle = 0;
  }

  clear(): void {
    this.pool.span.fill(0);
    this.living = 0;
  }

  /** Takes so many steps of `stepLength`. */
  run(steps: number): void {
    if (steps > MAX_STEPS) this.#skip(steps);
    for (let i = 0; i < Math.min(steps, MAX_STEPS); i++) this.#step();
  }

  serialize(archive: Archive): void {
    const saved = archive.restores || this.living === 0 ? NO_NUMBERS : Array.from(this.pool.numbers);
    const numbers = archive.value('particles', saved, isPool);
    this.seed = archive.value('seed', this.seed);
    this.isEmitting = archive.value('isEmitting', this.isEmitting);
    this.wasBusy = archive.value('wasBusy', this.wasBusy);
    this.clock = archive.value('clock', this.clock);
    this.time = archive.value('time', this.time);
    this.nextPlace = archive.value('nextPlace', this.nextPlace);
    this.#cycle = archive.value('cycle', this.#cycle);
    if (!archive.restores) return;
    this.clear();
    if (numbers.length === 0) return;
    if (numbers.length !== this.pool.numbers.length) this.pool = new Pool(numbers.length / POOL_COLUMNS);
    this.pool.numbers.set(numbers);
    this.living = this.pool.span.reduce((count, span) => count + Number(span > 0), 0);
  }

  /** Only the last two cycles leave a trace, so whole ones before them are left out. What remains takes longer steps. */
  #skip(steps: number): void {
    const { lifetime } = this.description.timing;
    const seconds = steps * this.stepLength;
    const cycles = Math.max(Math.floor(seconds / lifetime) - 2, 0);
    this.stepLength = Math.min(seconds - cycles * lifetime, 3 * lifetime) / MAX_STEPS;
  }

  #step(): void {
    const { timing, conventions } = this.description;
    if (this.pool.size !== timing.amount && (this.isEmitting || this.living > 0)) this.pool = new Pool(timing.amount);
    const { seconds } = scratch.for(this.pool);
    this.#shareOutTime(seconds);
    this.clock += this.stepLength;
    this.#passTime(seconds);
    if (conventions.keepsPlacesFull && timing.lifetimeRandomness > 0) this.#refill(seconds);
    this.wasBusy = false;
    if (conventions.lingers) this.living = this.#retire();
    this.#age(seconds);
    if (timing.hurry > 0) this.#hurry();
    if (!conventions.lingers) this.living = this.#retire();
    if (this.living > 0) this.wasBusy = true;
    if (this.living > 0) moveParticles(this, seconds);
  }

  #shareOutTime(seconds: Float64Array): void {
    const { stepLength } = this;
    const { span, size } = this.pool;
    for (let i = 0; i < size; i++) seconds[i] = span[i] > 0 ? stepLength : 0;
  }

  /** Goes through the places whose moments fall within the step. The step may reach into the next cycle. */
  #passTime(seconds: Float64Array): void {
    const { lifetime, isOneShot } = this.description.timing;
    this.#moment = this.time;
    let first = this.#findPlace();
    this.time += this.stepLength;
    if (this.time > lifetime) {
      // As in Godot, a one-shot emitter loses the births that are left in its last step.
      if (isOneShot) this.isEmitting = false;
      this.#serve(first, this.pool.size, seconds);
      this.time %= lifetime;
      this.#cycle++;
      first = 0;
    }
    this.#moment = this.time;
    this.nextPlace = this.#findPlace();
    this.#serve(first, this.nextPlace, seconds);
  }

  #serve(first: number, end: number, seconds: Float64Array): void {
    for (let place = first; place < end; place++) {
      this.#findMoment(place);
      if (this.description.timing.splitsSteps) seconds[place] = Math.min(this.time - this.#moment, this.stepLength);
      else seconds[place] = this.stepLength;
      this.#renew(place, seconds);
    }
  }

  /** An explosive emitter waits for the next cycle, and one in between waits for a while. */
  #refill(seconds: Float64Array): void {
    const { lifetime, explosiveness } = this.description.timing;
    const { age, span, size } = this.pool;
    for (let i = 0; i < size; i++)
      if (span[i] > 0 && age[i] * (1 - explosiveness) > span[i] * lifetime) this.#renew(i, seconds);
  }

  #renew(place: number, seconds: Float64Array): void {
    const { pool } = this;
    const { keepsPlacesFull, coastsAtBirth } = this.description.conventions;
    if (!this.isEmitting) {
      if (keepsPlacesFull) pool.span[place] = 0;
      seconds[place] = pool.span[place] > 0 ? this.stepLength : 0;
      return;
    }
    giveBirth(this, place, draw(draw(this.seed, this.#cycle), place));
    if (!coastsAtBirth) return;
    pool.x[place] += pool.velocityX[place] * seconds[place];
    pool.y[place] += pool.velocityY[place] * seconds[place];
    seconds[place] = 0;
  }

  #age(seconds: Float64Array): void {
    const { age, size } = this.pool;
    for (let i = 0; i < size; i++) age[i] += seconds[i];
  }

  #hurry(): void {
    const { lifetime, hurry } = this.description.timing;
    const { age, size } = this.pool;
    for (let i = 0; i < size; i++) age[i] += (lifetime - age[i]) * hurry;
  }

  /** Returns how many particles are left. */
  #retire(): number {
    const { lifetime } = this.description.timing;
    const { age, span, size } = this.pool;
    let living = 0;
    for (let i = 0; i < size; i++) {
      if (span[i] === 0) continue;
      if (age[i] <= span[i] * lifetime) {
        living++;
      } else {
        span[i] = 0;
        this.wasBusy = true;
      }
    }
    return living;
  }

  /** The moments are in the order of the places. As in Godot, their jitter is the same for every seed. */
  #findMoment(place: number): void {
    const { lifetime, explosiveness, randomness } = this.description.timing;
    const { size } = this.pool;
    const jitter = (scramble((this.#cycle * size + place) & 0x3fffffff) % JITTER_STEPS) / JITTER_STEPS;
    this.#moment = ((place + randomness * jitter) / size) * (1 - explosiveness) * lifetime;
  }

  /** The first place whose moment is not before `#moment`. */
  #findPlace(): number {
    const time = this.#moment;
    let low = 0;
    for (let high = this.pool.size; low < high; ) {
      const middle = (low + high) >> 1;
      this.#findMoment(middle);
      if (this.#moment < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
