/**
 * A channel is one keyed property of a skeleton. Spine's own mixing depends on the order of the clips and differs from
 * one property to the next, so a timeline is only sampled, and its channels blend what it gave. What they gather is
 * scratch, shared by all copies of the skeleton.
 */
import { EPSILON } from '../values/approx.ts';
import { cell, type Form } from './forms.ts';
import type { SpinePart } from './parts.ts';
import type { Puppet } from './puppet.ts';
import { BEFORE_KEYS, type PartPose, type SpineTimeline } from './runtime.ts';

/** One clip's part in a step. */
export class Sample {
  // With no initial value V8 keeps it boxed, and does not box it anew for every timeline that it is passed to.
  time!: number;
  /** By part, then one more for what belongs to the whole skeleton. */
  readonly weights: Float64Array;
  /** How much of each weight is left when the clips' total is cut off at 1. The rest is added on top. */
  readonly mixed: Float64Array;

  constructor(partCount: number) {
    this.weights = new Float64Array(partCount + 1);
    this.mixed = new Float64Array(partCount + 1);
  }
}

// The order of writing. A change of attachment clears its deform and sequence, and an IK choice overwrites its numbers.
export const FIRST = 0;
export const SECOND = 1;
export const LAST = 2;

export abstract class SpineChannel {
  /** Its place in `Sample.weights`. */
  readonly part: number;
  readonly turn: number;
  /** Whether a clip of this step keys it. */
  isKeyed = false;

  constructor(part: number, turn: number) {
    this.part = part;
    this.turn = turn;
  }

  abstract add(puppet: Puppet, timeline: SpineTimeline, sample: Sample): void;

  /** Writes the blend, which is the setup pose if nothing was added, and starts afresh. */
  abstract write(puppet: Puppet): void;
}

/** Every clip adds its weight times its difference from the setup pose. `add` reads what the timeline has just posed. */
export class NumberChannel extends SpineChannel {
  protected sum = 0;
  protected readonly setup: number = 0;
  protected readonly form: Form;
  protected readonly name: string;

  constructor({ index, data }: SpinePart, form: Form, name: string) {
    super(index, LAST);
    form.read((data.setupPose ?? data) as PartPose, name);
    this.form = form;
    this.name = name;
    this.setup = cell[0];
  }

  add({ poses }: Puppet, _timeline: SpineTimeline, { weights }: Sample): void {
    this.form.read(poses[this.part], this.name);
    this.sum += (cell[0] - this.setup) * weights[this.part];
  }

  write({ poses }: Puppet): void {
    cell[0] = this.setup + this.sum;
    this.form.write(poses[this.part], this.name);
    this.sum = 0;
  }
}

/** A bone's rotation. Clips that are mixed meet the short way round, and one that is added turns from the setup pose. */
export class AngleChannel extends NumberChannel {
  #mean = 0;
  #meanWeight = 0;

  override add({ poses }: Puppet, _timeline: SpineTimeline, { weights, mixed }: Sample): void {
    const { part } = this;
    this.form.read(poses[part], this.name);
    const turn = cell[0] - this.setup;
    this.sum += (turn - 360 * Math.round(turn / 360)) * (weights[part] - mixed[part]);
    if (mixed[part] === 0) return;
    const gap = turn - this.#mean;
    const shortest = this.#meanWeight > 0 ? gap - 360 * Math.round(gap / 360) : gap;
    this.#meanWeight += mixed[part];
    this.#mean += (shortest * mixed[part]) / this.#meanWeight;
  }

  override write(puppet: Puppet): void {
    // The weight that is left is the setup pose's.
    const mean = this.#mean;
    this.sum += mean - (mean - 360 * Math.round(mean / 360)) * (1 - this.#meanWeight);
    this.#mean = this.#meanWeight = 0;
    super.write(puppet);
  }
}

/** What cannot blend, such as an attachment. The heaviest clip decides, or the later of two. */
export class ChoiceChannel extends SpineChannel {
  #timeline: SpineTimeline;
  #heaviest: Sample | undefined;
  #total = 0;

  /** Any timeline of the property serves to restore the setup pose. */
  constructor(part: number, turn: number, timeline: SpineTimeline) {
    super(part, turn);
    this.#timeline = timeline;
  }

  add(_puppet: Puppet, timeline: SpineTimeline, sample: Sample): void {
    const weight = sample.weights[this.part];
    if (weight <= 0) return;
    this.#total += weight;
    if (this.#heaviest && weight < this.#heaviest.weights[this.part] - EPSILON) return;
    this.#heaviest = sample;
    this.#timeline = timeline;
  }

  write({ core, skeleton }: Puppet): void {
    // The weight that is left is the setup pose's, so a clip that has only begun to fade in does not show its keys.
    const heaviest = this.#heaviest;
    if (heaviest && heaviest.weights[this.part] >= 1 - this.#total - EPSILON) {
      core.set(this.#timeline, skeleton, heaviest.time, 1);
    } else {
      core.set(this.#timeline, skeleton, BEFORE_KEYS, 1);
    }
    this.#heaviest = undefined;
    this.#total = 0;
  }
}

/** A mesh's vertices. Spine's additive mixing is exact for these, so it does the sum. */
export class DeformChannel extends SpineChannel {
  readonly #timelines: SpineTimeline[];
  readonly #samples: Sample[] = [];
  #count = 0;

  constructor(part: number, timeline: SpineTimeline) {
    super(part, SECOND);
    this.#timelines = [timeline];
  }

  add(_puppet: Puppet, timeline: SpineTimeline, sample: Sample): void {
    this.#timelines[this.#count] = timeline;
    this.#samples[this.#count++] = sample;
  }

  write({ core, skeleton }: Puppet): void {
    if (this.#count === 0) core.set(this.#timelines[0], skeleton, BEFORE_KEYS, 1);
    for (let i = 0; i < this.#count; i++) {
      const { time, weights } = this.#samples[i];
      (i === 0 ? core.set : core.add)(this.#timelines[i], skeleton, time, weights[this.part]);
    }
    this.#count = 0;
  }
}
