import { isNumbers, type Resource } from '../values/value.ts';
import { ScaleMode, Subpixel } from './enums.ts';
import type { Metrics } from './metrics.ts';

/** Asks a browser about text that no baked metrics cover. Lengths are in ems. */
export interface Measurer {
  width(face: Face, text: string): number;
  extent(face: Face): { ascent: number; descent: number };
}

/** A view puts its measurer here. With none, such text is measured by estimate. */
export const browser: { measurer?: Measurer } = {};

/** The largest sizes at which automatic subpixel positioning places glyphs at quarters and at halves of a pixel. */
const [LARGEST_QUARTERED, LARGEST_HALVED] = [16, 20];
/** Godot measures text in 64ths of a pixel. */
const GRID = 64;

export function numberOf(resource: Resource | undefined, name: string, fallback = 0): number {
  const value = resource?.get(name);
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : fallback;
}

/** One font file as a FontVariation shapes it, without its fallbacks. Sizes and lengths are in pixels. */
export class Face {
  /** A FontFile or a SystemFont. */
  readonly file: Resource;
  readonly variation: Resource | undefined;
  readonly metrics: Metrics;
  /** Whether the machine's fonts draw it, so that `metrics` are only a stand-in. */
  readonly isSystem: boolean;
  readonly embolden: number;
  /** The 2×2 part of `variation_transform`. */
  readonly transform: readonly number[];
  readonly spacing: { glyph: number; space: number; top: number; bottom: number };
  readonly keepsRemainders: boolean;
  readonly #fixedSize: number;
  readonly #scaleMode: number;
  readonly #subpixel: number;

  constructor(file: Resource, metrics: Metrics, variation?: Resource) {
    this.file = file;
    this.variation = variation;
    this.metrics = metrics;
    this.isSystem = file.type === 'SystemFont';
    this.embolden = numberOf(variation, 'variation_embolden');
    const transform = variation?.get('variation_transform');
    this.transform = isNumbers(transform) && transform.length === 6 ? transform.slice(0, 4) : [1, 0, 0, 1];
    const [glyph, space, top, bottom] = ['glyph', 'space', 'top', 'bottom'].map((side) =>
      numberOf(variation, `spacing_${side}`),
    );
    this.spacing = { glyph, space, top, bottom };
    this.keepsRemainders = numberOf(file, 'keep_rounding_remainders', 1) !== 0;
    // A distance field is measured at the one size that it is made at, and scaled as a bitmap font is.
    const isField = numberOf(file, 'multichannel_signed_distance_field') !== 0;
    const dynamicFontSize = numberOf(variation, 'fixed_size');
    this.#fixedSize = isField ? numberOf(file, 'msdf_size', 48) : dynamicFontSize || numberOf(file, 'fixed_size');
    this.#scaleMode = isField ? ScaleMode.ENABLED : numberOf(file, 'fixed_size_scale_mode');
    this.#subpixel = numberOf(file, 'subpixel_positioning', Subpixel.AUTO);
  }

  /** The size that the font is read at, before `scale`. */
  sourceSize(size: number): number {
    return this.#fixedSize > 0 ? this.#fixedSize : size;
  }

  scale(size: number): number {
    const ratio = size / this.sourceSize(size);
    if (this.#scaleMode === ScaleMode.DISABLED) return 1;
    return this.#scaleMode === ScaleMode.WHOLE ? Math.round(ratio) : ratio;
  }

  /** Into how many steps a pixel is divided when glyphs are placed. */
  subpixelSteps(size: number): number {
    const isAuto = this.#subpixel === Subpixel.AUTO;
    if (this.#subpixel === Subpixel.QUARTER || (isAuto && size <= LARGEST_QUARTERED)) return 4;
    return this.#subpixel === Subpixel.HALF || (isAuto && size <= LARGEST_HALVED) ? 2 : 1;
  }

  roundsAdvances(size: number): boolean {
    return this.scale(size) === 1 && this.subpixelSteps(size) === 1;
  }

  toPixels(units: number, size: number): number {
    return this.#atSourceSize(units, size) * this.scale(size);
  }

  /** What emboldening adds to each advance. */
  extraAdvance(size: number): number {
    return (this.embolden * this.sourceSize(size)) / GRID;
  }

  ascent(size: number): number {
    return Math.ceil(this.#atSourceSize(this.#extent('ascent'), size)) * this.scale(size);
  }

  descent(size: number): number {
    return Math.ceil(this.#atSourceSize(this.#extent('descent'), size)) * this.scale(size);
  }

  /** How far below the baseline the glyphs are drawn. */
  baselineShift(size: number): number {
    const offset = numberOf(this.variation, 'baseline_offset');
    return offset && offset * (this.ascent(size) + this.descent(size));
  }

  #extent(side: 'ascent' | 'descent'): number {
    const measured = this.isSystem ? browser.measurer?.extent(this)[side] : undefined;
    return measured === undefined ? this.metrics[side] : measured * this.metrics.unitsPerEm;
  }

  #atSourceSize(units: number, size: number): number {
    return Math.round((units * this.sourceSize(size) * GRID) / this.metrics.unitsPerEm) / GRID;
  }
}
