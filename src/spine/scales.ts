import { METHOD } from '../clip/track-data.ts';
import type { Program } from '../mixer/program.ts';
import type { WeightedClip, WeightedClips } from '../mixer/weighted-clips.ts';
import { LEAST_WEIGHT } from '../values/approx.ts';
import { Sample } from './channels.ts';
import { SpineClip } from './clip.ts';
import type { Puppet } from './puppet.ts';
import type { Move, SpineRig } from './rig.ts';

/**
 * Works out what each clip of a step weighs on each part. In Spine an animation that does not key a bone has it in the
 * setup pose, so every clip weighs on every part, and a cross-fade is smooth even where only one side has keys.
 */
export class Scales {
  /** By part: the program's target, or -1 where no clip keys it. */
  readonly #targets: Int32Array;
  /** By part: what the weights are divided by, and how much of the first 1 they have taken so far. */
  readonly #totals: Float64Array;
  readonly #taken: Float64Array;
  readonly #samples: Sample[] = [];
  #count = 0;

  constructor({ parts }: SpineRig, program: Program) {
    const targets = new Map(
      program.targets.all.filter(({ kind }) => kind === METHOD).map((one) => [one.path, one.index]),
    );
    this.#targets = Int32Array.from(parts, ({ path }) => targets.get(path) ?? -1);
    this.#totals = new Float64Array(parts.length);
    this.#taken = new Float64Array(parts.length);
  }

  begin(clips: WeightedClips, normalizes: boolean): void {
    const targets = this.#targets;
    this.#count = 0;
    this.#taken.fill(0);
    this.#totals.fill(normalizes ? 0 : 1);
    for (let i = 0; normalizes && i < clips.count; i++) {
      const item = clips.items[i];
      if (!(item.clip.animation instanceof SpineClip)) continue;
      for (let part = 0; part < targets.length; part++) {
        if (targets[part] >= 0) this.#totals[part] += item.weightOn(targets[part]);
      }
    }
  }

  /** Takes the clips in the order in which they blend. The result is valid until the next `begin`. */
  weigh(item: WeightedClip, { parts }: Move, { switches }: Puppet): Sample {
    const targets = this.#targets;
    const totals = this.#totals;
    const taken = this.#taken;
    if (this.#count === this.#samples.length) this.#samples.push(new Sample(targets.length));
    const sample = this.#samples[this.#count++];
    const { weights, mixed } = sample;
    for (let part = 0; part < targets.length; part++) {
      const counts = targets[part] >= 0 && switches[part].active && Math.abs(totals[part]) >= LEAST_WEIGHT;
      const weight = counts ? item.weightOn(targets[part]) / totals[part] : 0;
      weights[part] = Math.abs(weight) < LEAST_WEIGHT ? 0 : weight;
      mixed[part] = Math.max(Math.min(weights[part], 1 - taken[part]), 0);
      taken[part] += mixed[part];
    }
    const whole = targets.length;
    weights[whole] = 0;
    for (let i = 0; i < parts.length; i++) weights[whole] = Math.max(weights[whole], weights[parts[i].index]);
    sample.time = item.time;
    return sample;
  }
}

// A program has the clips of one rig only.
const known = /* @__PURE__ */ new WeakMap<Program, Scales>();

export function scalesFor(rig: SpineRig, program: Program): Scales {
  if (!known.has(program)) known.set(program, new Scales(rig, program));
  return known.get(program) as Scales;
}
