/** A picture that is imported as a font: a grid of cells, which its import settings name. */
import type { Context } from '../convert/context.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { RES } from '../paths.ts';
import { pictureHeader } from '../pictures/packed.ts';
import { PICTURE } from '../pictures/picture-file.ts';
import { asArray, asNumber, asNumbers, asText } from '../variant.ts';
import type { BitmapFont } from './bitmap-font.ts';

const CHARACTER = `(?:u\\+|0x)[\\da-f]+|['"].['"]|\\d+`;
/** As in `'a'-'z'`, `65,66,67` or `U+20 2 0 1`. The numbers at the end change the advance and the offset. */
const RANGE = new RegExp(`^ *((?:${CHARACTER})(?:[-,] *(?:${CHARACTER}))*)((?: -?\\d+){0,3})`, 'iu');

function codePointOf(written: string): number {
  return /^['"]/.test(written) ? (written.codePointAt(1) as number) : Number(written.replace(/^u\+/i, '0x'));
}

function readRange(range: string, most: number): { codePoints: number[]; changes: number[] } | undefined {
  const [, characters, changes] = RANGE.exec(range) ?? [];
  if (!characters) return undefined;
  const pattern = new RegExp(CHARACTER, 'giu');
  const listed = (characters.match(pattern) ?? []).map(codePointOf);
  const [first, last = first] = listed.slice(0, 2).sort((a, b) => a - b);
  const codePoints = characters.replace(pattern, '').includes(',')
    ? listed
    : Array.from({ length: Math.min(last - first + 1, most) }, (_, i) => first + i);
  return { codePoints: codePoints.slice(0, most), changes: changes.split(' ').slice(1).map(Number) };
}

/** As in `AV aeo -1`, which kerns each of the first characters with each of the second. */
function readKerning(pair: string): BitmapFont['kernings'] {
  const [firsts, seconds, amount] = pair.split(' ');
  const codePoints = (text = ''): number[] =>
    Array.from(
      text.replace(/\\u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
      (character) => character.codePointAt(0) as number,
    ).slice(0, LIMITS.kernedCharacters);
  return codePoints(firsts).flatMap((first) =>
    codePoints(seconds).map((second): [number, number, number] => [first, second, Number(amount)]),
  );
}

export function readImageFont(path: string, context: Context): BitmapFont {
  const place = { file: `${RES}${path}.import` };
  const settings = context.loader.settings(`${path}.import`);
  const number = (name: string): number => Math.trunc(asNumber(settings.get(`params/${name}`)) ?? 0);
  const texts = (name: string): string[] => asArray(settings.get(`params/${name}`))?.map((t) => asText(t) ?? '') ?? [];
  const [outer, inner] = ['image_margin', 'character_margin'].map((name) => {
    const [left = 0, top = 0, right = 0, bottom = 0] = asNumbers(settings.get(`params/${name}`)) ?? [];
    return { start: [left, top], total: [left + right, top + bottom] };
  });
  const size = pictureHeader(context.loader.bytes(path) ?? new Uint8Array())?.size ?? [0, 0];
  const grid = [number('columns'), number('rows')];
  const cell = size.map((length, axis) => Math.trunc((length - outer.total[axis]) / grid[axis]));
  const [width, height] = cell.map((length, axis) => length - inner.total[axis]);
  if (!grid.every((count) => count > 0) || !(width > 0 && height > 0)) {
    throw new ImportError(place, "the font's columns, rows and margins leave no room for a character.");
  }

  const glyphs: BitmapFont['glyphs'] = [];
  const cells = Math.min(grid[0] * grid[1], 0x10000);
  for (const range of texts('character_ranges')) {
    const read = readRange(range, cells - glyphs.length);
    if (!read) context.warn(place, `"${range}" is not a range of characters, and is left out.`);
    const [extraAdvance = 0, x = 0, y = 0] = read?.changes ?? [];
    for (const codePoint of read?.codePoints ?? []) {
      const inGrid = [glyphs.length % grid[0], Math.floor(glyphs.length / grid[0])];
      const corner = inGrid.map((index, axis) => outer.start[axis] + index * cell[axis] + inner.start[axis]);
      const offset = [x, y - Math.trunc(height / 2)];
      glyphs.push({ codePoint, page: 0, region: [...corner, width, height], offset, advance: width + extraAdvance });
    }
  }
  const page = context.addResource(`${RES}${path}::page`, () => ({
    type: PICTURE,
    url: context.media.copy(path),
    properties: { size },
  }));
  const [ascent, descent] = ['ascent', 'descent'].map((name) => (number(name) > 0 ? number(name) : height / 2));
  const kernings = texts('kerning_pairs').flatMap((pair) => {
    const pairs = readKerning(pair);
    context.spend(pairs.length * 10);
    return pairs;
  });
  return { size: height, ascent, descent, glyphs, kernings, pages: [page] };
}
