import type { Archive } from '../base/archive.ts';
import { currentTransforms } from '../behaviours/canvas-item.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { copy, invert } from '../values/matrix.ts';
import { portray, type Viewpoint } from './appearance.ts';
import { draw, scramble } from './chance.ts';
import { describeEmitter } from './describe.ts';
import { type EmissionTiming, MAX_PARTICLES } from './description.ts';
import { MAX_STEPS, Simulation } from './simulation.ts';
import { TrackedReader } from './tracked-reader.ts';

/** The step in which time is made up for, where the emitter has no `fixed_fps`. */
const CATCH_UP_STEP = 1 / 30;
/** With `fixed_fps`, a longer frame counts as this long, so that a slow game is not slowed further. */
const LONGEST_FRAME = 0.1;

const IDENTITY = /* @__PURE__ */ Float64Array.of(1, 0, 0, 1, 0, 0);

/** Where the seconds are a whole number of steps, Godot takes one more or not as its subtractions happen to round. */
function stepsToCover(seconds: number, step: number): number {
  if (seconds > MAX_STEPS * step) return Math.ceil(seconds / step);
  let steps = 0;
  for (let left = seconds; left > 0; left -= step) steps++;
  return steps;
}

/** Ties a simulation to a node: to its settings, its place and its frames. A subclass says when it runs and finishes. */
export abstract class ParticleEmitter implements Viewpoint {
  readonly node: SceneNode;
  readonly simulation: Simulation;
  readonly toNode: Float64Array = new Float64Array(6);
  /** The seconds that were too few for a fixed step. */
  lag = 0;
  /** The seconds that are still to be simulated at once, for `preprocess` and `request_particles_process`. */
  backlog = 0;
  /** The seconds of the frame that `takeFrame` will take. */
  protected frameTime = 0;
  #reader: TrackedReader;
  #starts = 0;

  constructor(node: SceneNode) {
    this.node = node;
    this.#reader = new TrackedReader(node.instance.store);
    this.simulation = new Simulation(describeEmitter(this.#reader, node.data));
    this.#checkAmount();
    this.reseed();
  }

  get isEmitting(): boolean {
    return propertiesOf(this.node.instance).flag(this.node.data, 'emitting', true);
  }

  /** Starts it as the file left it. */
  abstract ready(): void;
  abstract setEmitting(isEmitting: boolean): void;
  abstract restart(): void;
  abstract process(delta: number): void;

  /** Each start has its own chance, from the scene's seed, unless the node has `use_fixed_seed`. */
  reseed(): void {
    const { instance, data } = this.node;
    const isFixed = propertiesOf(instance).flag(data, 'use_fixed_seed');
    const seed = isFixed ? propertiesOf(instance).number(data, 'seed') : draw(scramble(instance.seed), data.index);
    this.simulation.seed = draw(scramble(seed), isFixed ? 0 : this.#starts++);
  }

  /** Writes the living particles as instances in the node's own space, and returns how many there are. */
  portray(out: Float32Array): number {
    const { simulation, node, toNode } = this;
    if (simulation.living === 0) return 0;
    const transforms = currentTransforms(node);
    if (simulation.description.isLocal) copy(toNode, 0, IDENTITY, 0);
    else invert(toNode, 0, transforms.numbers, transforms.global(node.data.index));
    return portray(out, simulation, this);
  }

  serialize(archive: Archive): void {
    this.simulation.serialize(archive);
    this.lag = archive.value('lag', this.lag);
    this.backlog = archive.value('backlog', this.backlog);
    this.#starts = archive.value('starts', this.#starts);
  }

  /** Takes in what tracks and the game have changed. */
  refresh(): EmissionTiming {
    const { node, simulation } = this;
    if (this.#reader.isStale) {
      this.#reader = new TrackedReader(node.instance.store);
      simulation.description = describeEmitter(this.#reader, node.data);
      this.#checkAmount();
    }
    return simulation.description.timing;
  }

  protected storeEmitting(isEmitting: boolean): void {
    if (isEmitting !== this.isEmitting) this.node.setStored('emitting', isEmitting);
  }

  /** Simulates the backlog and then `frameTime`, from where the node is now. */
  protected takeFrame(): void {
    const { simulation, node } = this;
    const { timing, conventions, isLocal } = simulation.description;
    const { fixedStep, speedScale } = timing;
    const transforms = currentTransforms(node);
    if (isLocal) copy(simulation.frame, 0, IDENTITY, 0);
    else copy(simulation.frame, 0, transforms.numbers, transforms.global(node.data.index));

    if (this.backlog > 0) {
      simulation.stepLength = fixedStep || CATCH_UP_STEP;
      simulation.run(stepsToCover(this.backlog, simulation.stepLength));
      this.backlog = 0;
    }
    if (fixedStep === 0) {
      simulation.stepLength = this.frameTime * speedScale;
      simulation.run(1);
      return;
    }
    this.lag += Math.min(this.frameTime, LONGEST_FRAME) * (conventions.speedStretchesSteps ? 1 : speedScale);
    const steps = Math.floor(this.lag / fixedStep);
    this.lag -= steps * fixedStep;
    simulation.stepLength = fixedStep * (conventions.speedStretchesSteps ? speedScale : 1);
    simulation.run(steps);
  }

  #checkAmount(): void {
    const { instance, data, path } = this.node;
    if (propertiesOf(instance).number(data, 'amount') <= MAX_PARTICLES) return;
    instance.template.warn(`"${path}" asks for more than ${MAX_PARTICLES} particles, and gets that many.`);
  }
}
