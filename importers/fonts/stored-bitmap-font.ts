/** A bitmap font that is saved inside a scene or a resource, where its glyphs are the entries of its cache. */
import type { ValueJson } from '../../src/format/value-schema.ts';
import type { Context } from '../convert/context.ts';
import { chunks } from '../convert/values.ts';
import { ImportError } from '../errors.ts';
import type { LoadedResource } from '../loader.ts';
import { encodePng, imagePixels } from '../pictures/pixels.ts';
import { asArray, asNumber, asNumbers } from '../variant.ts';
import type { BitmapFont } from './bitmap-font.ts';

/** Godot 3's BitmapFont has no size of its own, and is never scaled. */
const GODOT_3_SIZE = 16;

function readGodot3({ properties }: LoadedResource, context: Context): BitmapFont {
  const [height = 1, ascent = 0] = ['height', 'ascent'].map((name) => asNumber(properties.get(name)));
  const rows = (name: string, length: number): number[][] => chunks(asNumbers(properties.get(name)) ?? [], length);
  return {
    size: GODOT_3_SIZE,
    ascent,
    descent: height - ascent,
    glyphs: rows('chars', 9).map(([codePoint, page, x, y, width, height, left, top, advance]) => ({
      codePoint,
      page,
      region: [x, y, width, height],
      offset: [left, top - ascent],
      advance: advance < 0 ? width : advance,
    })),
    kernings: rows('kernings', 3).map(([first, second, amount]) => [first, second, -amount]),
    pages: asArray(properties.get('textures'))?.map((texture) => context.value(texture)) ?? [],
  };
}

function readCache({ key, place, properties }: LoadedResource, size: number, context: Context): BitmapFont {
  const prefix = `cache/0/${size}/0/`;
  const names = [...properties.keys()].flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
  const matching = (pattern: RegExp): string[][] => names.map((name) => pattern.exec(name)).filter((found) => !!found);
  const number = (name: string): number => asNumber(properties.get(prefix + name)) ?? 0;
  const numbers = (name: string, length: number): number[] =>
    Array.from({ length }, (_, i) => asNumbers(properties.get(prefix + name))?.[i] ?? 0);
  const pageOf = (name: string): ValueJson => {
    const image = context.follow(properties.get(prefix + name), 'Image');
    const pixels = image && imagePixels(image.properties);
    if (!pixels) throw new ImportError(place, "the font's picture is in a form that browsers cannot show.");
    const url = context.media.add('font-page.png', encodePng(pixels));
    return context.addResource(`${key}/${name}`, () => ({ type: 'ImageTexture', url }));
  };
  return {
    size,
    ascent: number('ascent'),
    descent: number('descent'),
    glyphs: matching(/^(glyphs\/(\d+))\/advance$/).map(([, glyph, codePoint]) => ({
      codePoint: Number(codePoint),
      page: number(`${glyph}/texture_idx`),
      region: numbers(`${glyph}/uv_rect`, 4),
      offset: numbers(`${glyph}/offset`, 2),
      advance: numbers(`${glyph}/advance`, 1)[0],
    })),
    kernings: matching(/^kerning_overrides\/(\d+)\/(\d+)$/).map(([name, first, second]) => [
      Number(first),
      Number(second),
      numbers(name, 1)[0],
    ]),
    pages: matching(/^textures\/\d+\/image$/).map(([name]) => pageOf(name)),
  };
}

/** `undefined` for a FontFile that has no glyphs of its own. */
export function readStoredBitmapFont(resource: LoadedResource, context: Context): BitmapFont | undefined {
  if (resource.properties.has('chars')) return readGodot3(resource, context);
  const size = asNumber(resource.properties.get('fixed_size')) ?? 0;
  return size > 0 ? readCache(resource, size, context) : undefined;
}
