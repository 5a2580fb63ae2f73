/** A BMFont's pictures may hold its glyphs, or their outlines, in single channels. Those become pictures of their own. */
import { convertIndexedToRgb, decode, encode } from 'fast-png';
import type { ValueJson } from '../../src/format/value-schema.ts';
import type { Context } from '../convert/context.ts';
import { pictureSize } from '../convert/picture-size.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { folderOf, projectPath, RES } from '../paths.ts';
import type { BitmapFont } from './bitmap-font.ts';
import type { BmFont } from './bmfont.ts';

/** What a channel holds. */
const [GLYPH, OUTLINE, BOTH, ONE] = [0, 1, 2, 4];
const ALPHA = 3;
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

function extract(bytes: Uint8Array, { channel, half }: Extraction): Uint8Array {
  const png = decode(bytes);
  const { width, height } = png;
  if (!png.palette && png.depth !== 8) throw new Error(`It has ${png.depth} bits a channel, and not 8.`);
  const pixels = png.palette ? convertIndexedToRgb(png) : png.data;
  const stride = pixels.length / (width * height);
  const offset = stride > 2 ? Math.min(channel, stride - 1) : channel === ALPHA ? stride - 1 : 0;
  const data = new Uint8Array(width * height * 2).fill(255);
  for (let i = 0; i < width * height; i++) {
    const value = pixels[i * stride + offset];
    if (half === 'lower') data[2 * i + 1] = value > 127 ? 0 : 2 * value;
    else data[2 * i + 1] = half === 'upper' && value <= 127 ? 0 : value;
  }
  return encode({ width, height, channels: 2, data });
}

/** A PNG without colour or alpha has its coverage in its grey, whatever the font says. */
function isGrey(bytes: Uint8Array): boolean {
  const COLOR_TYPE_AT = 25;
  return String.fromCharCode(...bytes.subarray(1, 4)) === 'PNG' && bytes[COLOR_TYPE_AT] === 0;
}

function addPage(font: BmFont, path: string, wanted: Extraction | undefined, context: Context): ValueJson {
  const place = { file: RES + path };
  const bytes = context.loader.bytes(path);
  const [width, height] = (bytes && pictureSize(path, context.loader)) ?? [];
  if (!bytes || !width) throw new ImportError(place, "the font's picture is missing or cannot be read.");
  const extraction = wanted ?? (isGrey(bytes) && font.channels[0] === ONE ? { channel: 0 } : undefined);
  if (!extraction) return { resource: context.keepTarget(context.loader.targetOfPath(RES + path, 'Texture2D', place)) };
  if (Math.max(width, height) > LIMITS.fontPictureSide) {
    throw new ImportError(place, `the font's picture is over ${LIMITS.fontPictureSide} pixels wide or high.`);
  }
  return context.addResource(`${RES}${path}::${extraction.channel}${extraction.half ?? ''}`, () => {
    context.spend((width * height) / 16);
    try {
      const url = context.media.add('font-page.png', extract(bytes, extraction));
      return { type: 'CompressedTexture2D', url, properties: { size: [width, height] } };
    } catch (error) {
      throw new ImportError(place, `the font's picture must be a PNG. ${(error as Error).message}`);
    }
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
