/** Measures a TrueType, OpenType or WOFF font. */
import { create, type Font } from 'fontkit';
import { LONGEST_LIGATURE } from '../../src/text/shape.ts';
import { ImportError, type Place } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { type Measurements, setKerning } from './pack-metrics.ts';
import type { Repertoire } from './repertoire.ts';

/** What a FontVariation, or a font's import, asks of the font. Both tables are by OpenType tag. */
export interface FontSettings {
  axes: Record<string, number>;
  features: Record<string, number>;
}

/** The features that make a character's glyph or advance depend on its neighbours. */
const CONTEXTUAL = ['kern', 'liga', 'clig', 'calt', 'rlig', 'dlig'];
const MOST_LIGATURES = 200;

/** fontkit reads a table when it is first needed, so a broken file may throw at any step. */
export function readFont<Result>(bytes: Uint8Array, place: Place, read: (font: Font) => Result): Result {
  if (bytes.length > LIMITS.fontBytes) {
    throw new ImportError(place, `the font is over the limit of ${LIMITS.fontBytes / 2 ** 20} MiB.`);
  }
  try {
    const opened = create(bytes);
    return read('fonts' in opened ? opened.fonts[0] : opened);
  } catch (error) {
    throw new ImportError(place, `the font cannot be read, so another is used. ${(error as Error).message}`);
  }
}

/** Every axis of a variable font, at the value that is asked for or else at the font's own default. */
export function resolveAxes(font: Font, wanted: FontSettings['axes']): FontSettings['axes'] {
  return Object.fromEntries(
    Object.entries(font.variationAxes).flatMap(([tag, axis]) =>
      axis ? [[tag, Math.min(Math.max(wanted[tag] ?? axis.default, axis.min), axis.max)]] : [],
    ),
  );
}

/** Whether every outline is made of level and upright lines. */
export function isPixelFont(font: Font): boolean {
  return font.characterSet.every((codePoint) => {
    let [x, y] = [0, 0];
    return font.glyphForCodePoint(codePoint).path.commands.every(({ command, args }) => {
      const isSquare = command === 'lineTo' ? args[0] === x || args[1] === y : args.length <= 2;
      [x, y] = args;
      return isSquare;
    });
  });
}

/** A font states its height in up to three ways. This is FreeType's order of preference. */
function extentOf(font: Font): number[] {
  const os2: Font['OS/2'] | undefined = font['OS/2'];
  const typographic = [os2?.typoAscender ?? 0, -(os2?.typoDescender ?? 0)];
  if (os2?.fsSelection.useTypoMetrics) return typographic;
  const candidates = [[font.hhea.ascent, -font.hhea.descent], typographic, [os2?.winAscent ?? 0, os2?.winDescent ?? 0]];
  return candidates.find((extent) => extent.some(Boolean)) ?? typographic;
}

/**
 * Finds kerning and ligatures by laying out every pair, which works however the font stores them. A ligature that
 * turns up is then paired with the rest in its turn.
 */
function measurePairs(font: Font, characters: string[], features: FontSettings['features'], into: Measurements): void {
  const { advances, clusters, kerning } = into;
  const units = [...characters];
  const advanceOf = (unit: string): number => clusters.get(unit) ?? advances.get(unit.charCodeAt(0)) ?? 0;
  for (let i = 0; i < units.length; i++) {
    const text = ['', ...units.slice(0, i + 1), ''].join(units[i]);
    const { glyphs, positions } = font.layout(text, { ...features }, null, null, 'ltr');
    let at = 0;
    const found = glyphs.map(({ codePoints }) => {
      at += codePoints.length;
      return text.slice(at - codePoints.length, at);
    });
    // A font that takes characters apart leaves no way to tell which glyph is whose.
    if (at !== text.length) continue;
    for (const [j, unit] of found.entries()) {
      const isNew = unit.length > 1 && !clusters.has(unit);
      if (isNew && (unit.length > LONGEST_LIGATURE || clusters.size >= MOST_LIGATURES)) continue;
      if (isNew) clusters.set(unit, glyphs[j].advanceWidth);
      if (isNew) units.push(unit);
      if (unit && found[j + 1]) setKerning(kerning, unit, found[j + 1], positions[j].xAdvance - advanceOf(unit));
    }
  }
}

/** `settings.axes` must be resolved. */
export function measure(file: Font, { axes, features }: FontSettings, repertoire: Repertoire): Measurements {
  const isVaried = Object.entries(axes).some(([tag, value]) => value !== file.variationAxes[tag]?.default);
  const font = isVaried ? file.getVariation(axes) : file;
  const codePoints = font.characterSet.filter((codePoint) => font.hasGlyphForCodePoint(codePoint));
  const advances = new Map(codePoints.map((codePoint) => [codePoint, font.glyphForCodePoint(codePoint).advanceWidth]));
  const has = (text: string): boolean => advances.has(text.codePointAt(0) ?? 0);
  const characters = repertoire.characters.filter(has);
  const widthOf = (text: string): number => font.layout(text, { ...features }).advanceWidth;
  // A feature such as small capitals or tabular figures gives a character another glyph.
  if (Object.keys(features).length > 0) for (const text of characters) advances.set(text.charCodeAt(0), widthOf(text));

  const underline = [font.underlineThickness / 2 - font.underlinePosition, font.underlineThickness];
  const sizes = [font.unitsPerEm, ...extentOf(font), ...underline];
  const measurements: Measurements = { sizes, advances, clusters: new Map(), kerning: new Map() };
  const isContextual = font.availableFeatures.some((tag) => CONTEXTUAL.includes(tag));
  if (isContextual) measurePairs(font, characters, features, measurements);
  for (const word of repertoire.words.filter(has)) measurements.clusters.set(word, widthOf(word));
  return measurements;
}
