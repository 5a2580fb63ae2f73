import type { Animation } from '../clip/animation.ts';
import { LOOPED_NOT, type Sweep } from '../clip/key-times.ts';
import type { LoopMode } from '../values/wrap.ts';
import { BoundClip } from './bound-clip.ts';
import type { Program } from './program.ts';

/** A clip as one mixer knows it. Drivers need only its name, length and loop mode. */
export class Clip {
  declare readonly name: string;
  declare readonly animation: Animation;
  readonly length: number = 0.5;
  declare readonly loopMode: LoopMode;
  readonly #program: Program;
  #tracks: BoundClip | undefined;

  constructor(program: Program, name: string, animation: Animation) {
    this.name = name;
    this.animation = animation;
    this.length = animation.length;
    this.loopMode = animation.loopMode;
    this.#program = program;
  }

  /** Compiled when the clip first plays. */
  get tracks(): BoundClip {
    this.#tracks ??= new BoundClip(this.#program, this.animation);
    return this.#tracks;
  }
}

/** One clip's part in a step: all that a driver decides, and all that the mixer is told. */
export class WeightedClip implements Sweep {
  declare clip: Clip;
  time = 0.5;
  /** How far `time` moved. It is -0 for a clip that stands still but faces backwards. */
  delta = 0.5;
  start = 0.5;
  end = 0.5;
  looped: number = LOOPED_NOT;
  /** Whether `time` was jumped to. A jump that the game asked for is external, and catches up on the key before it. */
  seeked = false;
  external = false;
  weight = 0.5;
  /** Where filters weigh the program's targets differently: each target's group, and each group's share of `weight`. */
  groups: Uint16Array | undefined;
  groupWeights: Float32Array = new Float32Array();

  constructor(clip: Clip) {
    this.clip = clip;
  }

  /** Copies the weights, since a driver may use its array again within the step. */
  filter(groups: Uint16Array, weights: ArrayLike<number>): void {
    this.groups = groups;
    if (this.groupWeights.length < weights.length) this.groupWeights = new Float32Array(weights.length);
    for (let i = 0; i < weights.length; i++) this.groupWeights[i] = weights[i];
  }

  /** The weight on one of the program's targets, before normalising. */
  weightOn(target: number): number {
    return this.groups ? Math.fround(this.groupWeights[this.groups[target]] * this.weight) : this.weight;
  }
}

/** The clips of one step, in the order in which they blend. The entries are used again at the next step. */
export class WeightedClips {
  readonly items: WeightedClip[] = [];
  count = 0;

  /** Appends the clip at time 0 and full weight, for the caller to fill in. */
  add(clip: Clip): WeightedClip {
    if (this.count === this.items.length) this.items.push(new WeightedClip(clip));
    const item = this.items[this.count++];
    item.clip = clip;
    item.time = item.delta = item.start = 0;
    item.end = clip.length;
    item.looped = LOOPED_NOT;
    item.seeked = item.external = false;
    item.weight = 1;
    item.groups = undefined;
    return item;
  }

  /** Whether any of the clips has keys that are events. */
  haveEvents(): boolean {
    for (let i = 0; i < this.count; i++) if (this.items[i].clip.tracks.events.length > 0) return true;
    return false;
  }
}
