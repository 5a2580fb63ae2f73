import { clamp } from '../../src/values/approx.ts';
import { Gradient } from '../../src/values/gradient.ts';
import { Resource } from '../../src/values/value.ts';
import type { Context } from '../convert/context.ts';
import { Fields, finiteSingles } from '../convert/fields.ts';
import { chunks } from '../convert/values.ts';
import type { LoadedResource } from '../loader.ts';
import { type Noise, readNoise } from './noise.ts';
import { type BakedPixels, sideOf } from './pixels.ts';

const DEFAULT_SIDE = 512;
/** One of the asset's values stands for so many octaves of noise, which limits the time that a conversion can take. */
const OCTAVES_PER_VALUE = 8;

/** The noise as grey levels, spread over their whole range if `normalize` is on. */
function levelsOf(noise: Noise, width: number, height: number, fields: Fields): BakedPixels {
  const values = Float32Array.from({ length: width * height }, (_, i) => noise.at(i % width, Math.floor(i / width)));
  const isNormalized = fields.flag('normalize', true) ?? true;
  const low = isNormalized ? values.reduce((a, b) => Math.min(a, b)) : -1;
  const high = isNormalized ? values.reduce((a, b) => Math.max(a, b)) : 1;
  const data = Uint8Array.from(values, (value) => clamp(((value - low) / (high - low)) * 255, 0, 255));
  return { width, height, channels: 1, data: fields.flag('invert') ? data.map((level) => 255 - level) : data };
}

/**
 * Where a column or a row of a seamless picture comes from. The picture is rolled by half its size, which puts the
 * seam in the middle. There the noise that runs on past the edge fades into the start.
 */
function seamlessSources(size: number, skirt: number): { from: number; share: number }[] {
  const half = size >> 1;
  return Array.from({ length: size }, (_, i) => {
    const from = (i + half) % size;
    const t = clamp(((i - half) / skirt - 0.1) / 0.8, 0, 1);
    return { from, share: i >= half && from < skirt ? 1 - t * t * (3 - 2 * t) : 0 };
  });
}

function seamlessLevels(noise: Noise, width: number, height: number, fields: Fields): BakedPixels {
  const fraction = clamp(fields.single('seamless_blend_skirt', 0.1) ?? 0.1, 0, 1);
  const [right, below] = [width, height].map((side) => Math.max(Math.trunc(side * fraction), 1));
  const source = levelsOf(noise, width + right, height + below, fields);
  const [columns, rows] = [seamlessSources(width, right), seamlessSources(height, below)];
  const data = Uint8Array.from({ length: width * height }, (_, i) => {
    const [column, row] = [columns[i % width], rows[Math.floor(i / width)]];
    const across = (y: number): number => {
      const at = y * source.width + column.from;
      return source.data[at] + (column.share && column.share * (source.data[at + width] - source.data[at]));
    };
    return across(row.from) + (row.share && row.share * (across(row.from + height) - across(row.from)));
  });
  return { width, height, channels: 1, data };
}

function colored(grey: BakedPixels, ramp: Fields): BakedPixels {
  const resource = new Resource('', 'Gradient');
  resource.properties
    .set('offsets', finiteSingles(ramp.get('offsets')) ?? [0, 1])
    .set('colors', chunks(finiteSingles(ramp.get('colors')) ?? [0, 0, 0, 1, 1, 1, 1, 1], 4))
    .set('interpolation_mode', ramp.double('interpolation_mode') ?? 0);
  const gradient = new Gradient(resource);
  const palette = Array.from({ length: 256 }, (_, level) =>
    gradient.at(level / 255).map((c) => clamp(c * 255, 0, 255)),
  );
  const data = new Uint8Array(grey.data.length * 4);
  for (const [i, level] of grey.data.entries()) data.set(palette[level], i * 4);
  return { ...grey, channels: 4, data };
}

/** The first channel is the height. Green points up the picture, and the slopes wrap around its edges. */
function normalsOf({ width, height, channels, data }: BakedPixels, strength: number): BakedPixels {
  const heightAt = (x: number, y: number): number =>
    (data[((y % height) * width + (x % width)) * channels] / 255) * strength;
  const normals = new Uint8Array(width * height * 3);
  for (let i = 0; i < width * height; i++) {
    const [x, y] = [i % width, Math.floor(i / width)];
    const normal = [heightAt(x, y) - heightAt(x + 1, y), heightAt(x, y + 1) - heightAt(x, y), 1];
    const length = Math.hypot(...normal);
    normals.set(
      normal.map((part) => 127.5 * (1 + part / length)),
      i * 3,
    );
  }
  return { width, height, channels: 3, data: normals };
}

/** `undefined` for a NoiseTexture2D without noise, which shows nothing. */
export function noisePixels(texture: LoadedResource, context: Context): BakedPixels | undefined {
  const fields = new Fields(texture, context.warn);
  const source = context.follow(fields.get('noise'), 'FastNoiseLite');
  if (!source) return undefined;
  const [width, height] = ['width', 'height'].map((name) => sideOf(fields, name, DEFAULT_SIDE));
  const noise = readNoise(new Fields(source, context.warn), !!fields.flag('in_3d_space'));
  context.spend((width * height * noise.cost) / OCTAVES_PER_VALUE);
  const grey = (fields.flag('seamless') ? seamlessLevels : levelsOf)(noise, width, height, fields);
  const ramp = context.follow(fields.get('color_ramp'), 'Gradient');
  const pixels = ramp ? colored(grey, new Fields(ramp, context.warn)) : grey;
  return fields.flag('as_normal_map') ? normalsOf(pixels, fields.single('bump_strength', 8) ?? 8) : pixels;
}
