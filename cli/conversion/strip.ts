import { POSITION_3D, ROTATION_3D, VALUE } from '../../src/clip/track-data.ts';
import type { AssetJson } from '../../src/format/schema.ts';
import { ROOT_AXES, type RootAxis } from '../../src/motion/axes.ts';
import { rootPartOf } from '../../src/motion/root-tracks.ts';
import { stripKeys } from '../../src/motion/strip.ts';
import { UsageError } from '../run.ts';

export interface StripFlags {
  stripRootMotion?: string;
  stripAxes?: string;
}

const TYPES: Record<string, number> = {
  value: VALUE,
  bezier: VALUE,
  position_3d: POSITION_3D,
  rotation_3d: ROTATION_3D,
};

/** Carries out `--strip-root-motion` on each asset of a run. */
export class Stripper {
  readonly #root: string | undefined;
  readonly #axes: RootAxis[] | undefined;
  #hasMatched = false;

  constructor({ stripRootMotion, stripAxes }: StripFlags) {
    this.#root = stripRootMotion;
    this.#axes = stripAxes?.split(',').map((axis) => axis.trim() as RootAxis);
    if (this.#axes && !stripRootMotion) throw new UsageError('--strip-axes needs --strip-root-motion.');
    if (this.#axes?.some((axis) => !ROOT_AXES.includes(axis))) {
      throw new UsageError(`--strip-axes takes some of ${ROOT_AXES.join(',')}, not "${stripAxes}".`);
    }
  }

  /** Set if the flag was given and has had nothing to do. */
  get warning(): string | undefined {
    if (this.#root === undefined || this.#hasMatched) return undefined;
    return `--strip-root-motion did nothing: no clip moves "${this.#root}". Spell it as the clips' tracks do.`;
  }

  strip({ clips = {} }: AssetJson): void {
    if (this.#root === undefined) return;
    for (const track of Object.values(clips).flatMap(({ tracks }) => tracks)) {
      const part = rootPartOf({ type: TYPES[track.type], path: track.path }, this.#root);
      if (part) Object.assign(track, { values: stripKeys<unknown>(track.values, part, { axes: this.#axes }) });
      this.#hasMatched ||= part !== undefined;
    }
  }
}
