import type { ControlRect } from '../../behaviours/control-rect.ts';
import { expands, stretchRatio } from './container.ts';

const { fround, trunc } = Math;

/** What an expanding control asks for. */
interface Claim {
  readonly index: number;
  readonly least: number;
  readonly ratio: number;
}

/** Pixels that claims divide by their ratios. Godot's 32 bits decide who gets an odd one. */
class Division {
  readonly claims: Claim[];
  #pixels: number;
  #parts: number;

  /** `spare` is what is left when every claim has its least. */
  constructor(claims: readonly Claim[], spare: number) {
    this.claims = [...claims];
    this.#pixels = claims.reduce((sum, { least }) => sum + least, spare);
    this.#parts = claims.reduce((sum, { ratio }) => fround(sum + ratio), 0);
  }

  /** It is `NaN` when there are no parts to divide by. */
  shareOf({ ratio }: Claim): number {
    return this.#parts > 0 ? fround(fround(this.#pixels * ratio) / this.#parts) : Number.NaN;
  }

  /** The first claim whose share is too small for it. */
  get shortfall(): Claim | undefined {
    return this.claims.find((claim) => this.shareOf(claim) < claim.least);
  }

  /** Pays a claim its least, and leaves the rest to the others. */
  settle(claim: Claim): void {
    this.claims.splice(this.claims.indexOf(claim), 1);
    this.#pixels -= claim.least;
    this.#parts = fround(this.#parts - claim.ratio);
  }
}

/** How a length is shared among the controls of a row, in whole pixels. */
export interface RowShares {
  readonly lengths: readonly number[];
  /** Whether the last control has a share, and not just its minimum size. */
  readonly stretchesLast: boolean;
  /** What is left over because nothing expands. */
  readonly unused: number;
}

/**
 * The controls that expand divide what the others leave by their stretch ratios, except that one whose share would be
 * below its minimum size keeps that. Fractions of pixels go to the control at which they add up to one.
 */
export function shareRow(children: readonly ControlRect[], axis: number, length: number): RowShares {
  const lengths = children.map(({ minimum }) => trunc(minimum[axis]));
  const spare = Math.max(length - lengths.reduce((sum, least) => sum + least, 0), 0);
  const claims = children.flatMap((child, index) =>
    expands(child, axis) ? { index, least: lengths[index], ratio: stretchRatio(child) } : [],
  );
  const division = new Division(claims, spare);
  for (let claim = division.shortfall; claim; claim = division.shortfall) division.settle(claim);
  let carried = 0;
  for (const claim of division.claims) {
    const share = division.shareOf(claim) || claim.least;
    carried = fround((carried % 1) + (share % 1));
    lengths[claim.index] = trunc(share) + trunc(carried);
  }
  return {
    lengths,
    stretchesLast: division.claims.at(-1)?.index === children.length - 1,
    unused: claims.some(({ ratio }) => ratio > 0) ? 0 : spare,
  };
}
