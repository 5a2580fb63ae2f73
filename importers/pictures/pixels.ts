import { convertIndexedToRgb, type DecodedPng, decode, encode } from 'fast-png';
import type { StoredProperties } from '../resource.ts';
import { asBytes, asMap, asNumber, asText } from '../variant.ts';

/** Red, green, blue and alpha, row by row. */
export interface RgbaPixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

/** For each of red, green, blue and alpha, the stored channel that it comes from, if any. */
type ChannelOrder = (number | undefined)[];

const GREY: ChannelOrder = [0, 0, 0];
const GREY_ALPHA: ChannelOrder = [0, 0, 0, 1];
const [RED, RED_GREEN, RGB, RGBA]: ChannelOrder[] = [[0], [0, 1], [0, 1, 2], [0, 1, 2, 3]];
const ALPHA = 3;

/** The formats of an Image that hold bytes or 32-bit floats, each with its channels and their size. */
const IMAGE_FORMATS = new Map<string, [order: ChannelOrder, bytes: number]>([
  ['Lum8', [GREY, 1]],
  ['LumAlpha8', [GREY_ALPHA, 1]],
  ['Red8', [RED, 1]],
  ['RedGreen', [RED_GREEN, 1]],
  ['RGB8', [RGB, 1]],
  ['RGBA8', [RGBA, 1]],
  ['RFloat', [RED, 4]],
  ['RGFloat', [RED_GREEN, 4]],
  ['RGBFloat', [RGB, 4]],
  ['RGBAFloat', [RGBA, 4]],
]);

/** `level` gives the stored channels, one after another, from 0 to 255. */
function expand(width: number, height: number, order: ChannelOrder, level: (index: number) => number): RgbaPixels {
  const stride = new Set(order).size;
  const data = new Uint8ClampedArray(width * height * 4).map((_, i) => {
    const channel = order[i % 4];
    if (channel !== undefined) return level((i >> 2) * stride + channel);
    return i % 4 === ALPHA ? 255 : 0;
  });
  return { width, height, data };
}

/** An Image resource, without its mipmaps. `undefined` for one that is damaged, or packed for the GPU. */
export function imagePixels(image: StoredProperties): RgbaPixels | undefined {
  const fields = asMap(image.get('data'));
  const bytes = asBytes(fields?.get('data'));
  const [width, height] = ['width', 'height'].map((name) => Math.trunc(asNumber(fields?.get(name)) ?? 0));
  const [order, size = 0] = IMAGE_FORMATS.get(asText(fields?.get('format')) ?? '') ?? [];
  if (!bytes || !order || !(width > 0 && height > 0)) return undefined;
  if (width * height * new Set(order).size * size > bytes.length) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return expand(width, height, order, (i) => (size === 1 ? bytes[i] : 255 * view.getFloat32(4 * i, true)));
}

function pixelsOf(png: DecodedPng): RgbaPixels | undefined {
  const { width, height, data, depth, channels, palette, transparency } = png;
  if (palette && channels === 1) {
    const colors = convertIndexedToRgb(png);
    return expand(width, height, palette[0].length === 4 ? RGBA : RGB, (i) => colors[i]);
  }
  if (depth < 8 || transparency) return undefined;
  return expand(width, height, [GREY, GREY_ALPHA, RGB, RGBA][channels - 1], (i) => data[i] >> (depth - 8));
}

/** `undefined` for any other file, and for the rare PNG with a colour key or with fewer than 256 greys. */
export function decodePng(bytes: Uint8Array): RgbaPixels | undefined {
  try {
    return pixelsOf(decode(bytes));
  } catch {
    return undefined;
  }
}

export function encodePng(pixels: RgbaPixels): Uint8Array {
  return encode({ ...pixels, channels: 4 });
}

/** The x, y, width and height of the part that is not transparent. */
export function usedRect({ width, height, data }: RgbaPixels): number[] {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[(y * width + x) * 4 + ALPHA] === 0) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right > left ? [left, top, right - left, bottom - top] : [0, 0, 0, 0];
}
