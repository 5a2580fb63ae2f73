/** The one form that every kind of bitmap font takes in an asset. */
import type { ValueJson } from '../../src/format/value-schema.ts';
import type { Context } from '../convert/context.ts';
import { ImportError, type Place } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { dictionary, type PropertiesJson } from './font-data.ts';
import { type Measurements, packMetrics, setKerning } from './pack-metrics.ts';

export interface BitmapGlyph {
  codePoint: number;
  page: number;
  /** Its x, y, width and height on its page. */
  region: number[];
  /** From the pen, on the baseline, to its top left corner. */
  offset: number[];
  advance: number;
}

/** Lengths are in pixels at `size`. */
export interface BitmapFont {
  size: number;
  ascent: number;
  descent: number;
  glyphs: BitmapGlyph[];
  kernings: [first: number, second: number, amount: number][];
  /** Textures, or null for one that is missing. */
  pages: ValueJson[];
  /** The same pages with the glyphs' outlines, if the font has those. */
  outlinePages?: ValueJson[];
}

function isCodePoint(value: number): boolean {
  return Number.isInteger(value) && value > 0 && value <= 0x10ffff;
}

export function bitmapProperties(font: BitmapFont, place: Place, context: Context): PropertiesJson {
  const { size, ascent, descent, pages, outlinePages } = font;
  const glyphs = font.glyphs.filter(
    ({ codePoint, page, region, offset, advance }) =>
      isCodePoint(codePoint) && [page, ...region, ...offset, advance].every(Number.isFinite),
  );
  const kerning: Measurements['kerning'] = new Map();
  const kerned = new Set<number>();
  for (const [first, second, amount] of font.kernings) {
    if (!isCodePoint(first) || !isCodePoint(second) || !Number.isFinite(amount)) continue;
    kerned.add(first).add(second);
    setKerning(kerning, String.fromCodePoint(first), String.fromCodePoint(second), amount);
  }
  if (kerned.size > LIMITS.kernedCharacters) {
    throw new ImportError(place, `the font kerns over ${LIMITS.kernedCharacters} characters.`);
  }
  const advances = new Map(glyphs.map(({ codePoint, advance }) => [codePoint, advance]));
  const sizes = [size, ascent, descent].map((length) => (Number.isFinite(length) ? length : 0));
  const metrics = packMetrics({ sizes, advances, clusters: new Map(), kerning });
  const rows = glyphs.map(({ codePoint, page, region, offset }) => [codePoint, page, ...region, ...offset]);
  context.spend(rows.length * 10 + metrics.kerning.length);
  return {
    fixed_size: sizes[0],
    metrics: dictionary(metrics),
    glyphs: rows,
    pages,
    ...(outlinePages && { outline_pages: outlinePages }),
  };
}
