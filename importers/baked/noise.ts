/** A FastNoiseLite resource as a function of a pixel's position. */
/// <reference path="./fastnoise-lite.d.ts" />
import FastNoiseLite from 'fastnoise-lite';
import { clamp } from '../../src/values/approx.ts';
import { type Fields, finiteSingles } from '../convert/fields.ts';

// The library's names for Godot's numbers.
const NOISE_TYPES = ['OpenSimplex2', 'OpenSimplex2S', 'Cellular', 'Perlin', 'ValueCubic', 'Value'];
const FRACTAL_TYPES = ['None', 'FBm', 'Ridged', 'PingPong'];
const DISTANCES = ['Euclidean', 'EuclideanSq', 'Manhattan', 'Hybrid'];
const CELL_RESULTS = ['CellValue', 'Distance', ...['', 'Add', 'Sub', 'Mul', 'Div'].map((how) => `Distance2${how}`)];
const WARP_TYPES = ['simplex', 'reduced', 'grid'];
const WARP_FRACTALS = ['none', 'progressive', 'independent'];

/** The most that Godot's inspector offers. */
const MAX_OCTAVES = 10;
/** The library's own factors, which bring each kind of warp to the amplitude that was asked for. */
const [SIMPLEX_GAIN, REDUCED_GAIN, SIMPLEX_GAIN_3D, REDUCED_GAIN_3D] = [38.28368759, 16, 32.69428253, 7.71604938];
const SIMPLEX_SKEW = (Math.sqrt(3) - 1) / 2;

type NoisePoint = { x: number; y: number; z: number };

export interface Noise {
  /** Gives a value from about -1 to 1. */
  at(x: number, y: number): number;
  /** The work for one pixel, in octaves. */
  cost: number;
}

function readerOf(fields: Fields): {
  number(name: string, byDefault: number): number;
  choice(name: string, names: string[], byDefault?: string): string;
} {
  return {
    number: (name, byDefault) => fields.single(name, byDefault) ?? byDefault,
    choice: (name, names, byDefault = names[0]) =>
      names[fields.choice(name, names.length, names.indexOf(byDefault)) ?? names.indexOf(byDefault)],
  };
}

/**
 * The library's public way to warp takes only a vector class that it does not export, and so does its grid warp. One
 * octave of simplex warp can be reached, so the octaves are summed here.
 */
function warpOf(fields: Fields, is3d: boolean): ((point: NoisePoint) => void)[] {
  const { number, choice } = readerOf(fields);
  const type = choice('domain_warp_type', WARP_TYPES);
  if (type === 'grid')
    fields.warn('the Basic Grid domain warp is baked as Simplex, which looks alike but not the same.');
  const isReduced = type === 'reduced';
  const fractal = choice('domain_warp_fractal_type', WARP_FRACTALS, 'progressive');
  const gain = number('domain_warp_fractal_gain', 0.5);
  const lacunarity = number('domain_warp_fractal_lacunarity', 6);
  const weights = Array.from(
    { length: clamp(number('domain_warp_fractal_octaves', 5), 1, MAX_OCTAVES) },
    (_, i) => gain ** i,
  );
  const factor = is3d ? (isReduced ? REDUCED_GAIN_3D : SIMPLEX_GAIN_3D) : isReduced ? REDUCED_GAIN : SIMPLEX_GAIN;
  const amplitude = (number('domain_warp_amplitude', 30) * factor) / weights.reduce((sum, w) => sum + Math.abs(w), 0);
  const [seed, frequency] = [fields.double('seed') ?? 0, number('domain_warp_frequency', 0.05)];
  const library = new FastNoiseLite();
  let position: number[] = [];
  return weights.slice(0, fractal === 'none' ? 1 : undefined).map((weight, i) => (point) => {
    if (i === 0 || fractal === 'progressive') {
      const { x, y, z } = point;
      const shift = is3d ? ((x + y + z) * 2) / 3 : (x + y) * SIMPLEX_SKEW;
      position = is3d ? [shift - x, shift - y, shift - z] : [x + shift, y + shift];
    }
    const scale = frequency * lacunarity ** i;
    library._SingleDomainWarpOpenSimplex2Gradient(seed + i, amplitude * weight, scale, point, isReduced, ...position);
  });
}

/** With `is3d` the picture is a slice of three-dimensional noise. */
export function readNoise(fields: Fields, is3d: boolean): Noise {
  const { number, choice } = readerOf(fields);
  const octaves = Math.trunc(clamp(number('fractal_octaves', 5), 1, MAX_OCTAVES));
  const library = new FastNoiseLite();
  library.SetSeed((fields.double('seed') ?? 0) | 0);
  library.SetFrequency(number('frequency', 0.01));
  library.SetNoiseType(choice('noise_type', NOISE_TYPES, 'OpenSimplex2S'));
  library.SetFractalType(choice('fractal_type', FRACTAL_TYPES, 'FBm'));
  library.SetFractalOctaves(octaves);
  library.SetFractalLacunarity(number('fractal_lacunarity', 2));
  library.SetFractalGain(number('fractal_gain', 0.5));
  library.SetFractalWeightedStrength(number('fractal_weighted_strength', 0));
  library.SetFractalPingPongStrength(number('fractal_ping_pong_strength', 2));
  library.SetCellularDistanceFunction(choice('cellular_distance_function', DISTANCES));
  library.SetCellularReturnType(choice('cellular_return_type', CELL_RESULTS, 'Distance'));
  library.SetCellularJitter(number('cellular_jitter', 1));
  const [left, top, z] = finiteSingles(fields.get('offset'), 3) ?? [0, 0, 0];
  const warps = fields.flag('domain_warp_enabled') ? warpOf(fields, is3d) : [];
  return {
    cost: octaves + warps.length,
    at(x, y) {
      const point = { x: left + x, y: top + y, z };
      for (const warp of warps) warp(point);
      return is3d ? library.GetNoise(point.x, point.y, point.z) : library.GetNoise(point.x, point.y);
    },
  };
}
