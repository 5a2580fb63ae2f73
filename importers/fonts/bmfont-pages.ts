/** A BMFont's pictures may hold its glyphs, or their outlines, in single channels. Those become pictures of their own. */
import type { ValueJson } from '../../src/format/value-schema.ts';
import type { Context } from '../convert/context.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { folderOf, projectPath, RES } from '../paths.ts';
import { pictureHeader } from '../pictures/packed.ts';
import { PICTURE } from '../pictures/picture-file.ts';
import { decodePng, encodePng, type RgbaPixels } from '../pictures/pixels.ts';
import type { BitmapFont } from './bitmap-font.ts';
import type { BmFont } from './bmfont.ts';

/** What a channel holds. */
const [GLYPH, OUTLINE, BOTH, ONE] = [0, 1, 2, 4];
const ALPHA = 3;
const PNG_COLOR_TYPE_AT = 25;
/** The bits by which a packed font's character names red, green, blue and alpha. */
const CHANNEL_BITS = [4, 2, 1, 8];

/** How to get coverage from a picture. With none, the picture is used as it is. */
interface Extraction {
  channel: number;
  /** Where one channel holds both, the glyph has its upper half of values and the outline the lower. */
  half?: 'upper' | 'lower';
}

function extractionsOf(font: BmFont, packedChannel: number): { glyph?: Extraction; outline?: Extraction } {
  const { channels, isPacked, hasOutline } = font;
  const [glyph, outline, both] = [GLYPH, OUTLINE, BOTH].map((content) => channels.indexOf(content));
  if (both >= 0 && hasOutline && (isPacked || glyph < 0 || outline < 0)) {
    const channel = isPacked ? packedChannel : both;
    return { glyph: { channel, half: 'upper' }, outline: { channel, half: 'lower' } };
  }
  if (isPacked) return { glyph: { channel: packedChannel } };
  const isColor = channels[ALPHA] === GLYPH && channels.every((content) => content === GLYPH || content === ONE);
  if (isColor || glyph < 0) return {};
  return { glyph: { channel: glyph }, outline: outline < 0 ? undefined : { channel: outline } };
}

/** White, with the channel's values as its alpha. */
function extract({ width, height, data }: RgbaPixels, { channel, half }: Extraction): RgbaPixels {
  const white = new Uint8ClampedArray(data.length).fill(255);
  for (let at = 0; at < data.length; at += 4) {
    const value = data[at + channel];
    if (half === 'lower') white[at + ALPHA] = value > 127 ? 0 : 2 * value;
    else white[at + ALPHA] = half === 'upper' && value <= 127 ? 0 : value;
  }
  return { width, height, data: white };
}

/** Whether the file is a PNG with neither colour nor alpha. */
function isGrey(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(1, 4)) === 'PNG' && bytes[PNG_COLOR_TYPE_AT] === 0;
}

function addPage(font: BmFont, path: string, wanted: Extraction | undefined, context: Context): ValueJson {
  const place = { file: RES + path };
  const bytes = context.loader.bytes(path);
  const size = bytes && pictureHeader(bytes)?.size;
  if (!bytes || !size) throw new ImportError(place, "the font's picture is missing or cannot be read.");
  // A grey picture has its coverage in its one channel, whichever the font names.
  const extraction = isGrey(bytes) && (wanted || font.channels[0] === ONE) ? { ...wanted, channel: 0 } : wanted;
  const key = `${RES}${path}::${extraction?.channel ?? 'page'}${extraction?.half ?? ''}`;
  return context.addResource(key, () => {
    if (!extraction) return { type: PICTURE, url: context.media.copy(path), properties: { size } };
    if (Math.max(...size) > LIMITS.fontPictureSide) {
      throw new ImportError(place, `the font's picture is over ${LIMITS.fontPictureSide} pixels wide or high.`);
    }
    context.spend((size[0] * size[1]) / 16);
    const pixels = decodePng(bytes);
    if (!pixels) throw new ImportError(place, "the font's picture has to be a PNG with 8 bits a channel.");
    const url = context.media.add('font-page.png', encodePng(extract(pixels, extraction)));
    return { type: PICTURE, url, properties: { size } };
  });
}

/** `path` is that of the `.fnt` file. Only the pages and channels that have a character are kept. */
export function bitmapFontOf(font: BmFont, path: string, context: Context): BitmapFont {
  const indices = new Map<string, number>();
  const pages: ValueJson[] = [];
  const outlinePages: ValueJson[] = [];
  const pageOf = (page: number, channelBit: number): number => {
    const channel = font.isPacked ? Math.max(CHANNEL_BITS.indexOf(channelBit), 0) : 0;
    const known = indices.get(`${page}/${channel}`);
    const name = font.pages.get(page);
    if (known !== undefined || name === undefined) return known ?? -1;
    const written = projectPath(name, folderOf(path));
    if (written === undefined) throw new ImportError({ file: RES + path }, `the page ${name} is outside the project.`);
    const file = context.loader.project.find(written) ?? written;
    const { glyph, outline } = extractionsOf(font, channel);
    indices.set(`${page}/${channel}`, pages.length);
    if (outline) outlinePages.push(addPage(font, file, outline, context));
    return pages.push(addPage(font, file, glyph, context)) - 1;
  };
  const glyphs = font.chars.map(({ id, region, offset: [x, y], advance, page, channel }) => ({
    codePoint: id,
    page: pageOf(page, channel),
    region,
    offset: [x, y - font.base],
    advance,
  }));
  return {
    size: font.size,
    ascent: font.base,
    descent: font.lineHeight - font.base,
    glyphs,
    kernings: font.kernings,
    pages,
    outlinePages: outlinePages.length > 0 ? outlinePages : undefined,
  };
}
