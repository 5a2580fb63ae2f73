/** Curves and gradients as evenly spaced samples. Each resource is sampled once, for all the emitters that use it. */
import { memoize } from '../base/memoize.ts';
import { clamp } from '../values/approx.ts';
import { readCurve } from '../values/curve.ts';
import { Gradient } from '../values/gradient.ts';
import { Resource } from '../values/value.ts';
import type { TrackedReader } from './tracked-reader.ts';

export const TABLE_STEPS = 256;

/** Samples from 0 to 1, and the last once more, so that interpolation needs no test at the end. */
export type Table = Float32Array;

/** Colours from 0 to 1, at the steps of a table, as red, green, blue and alpha in turn. */
export type Ramp = Float32Array;

function tabulate(sample: (offset: number) => number): Table {
  return Float32Array.from({ length: TABLE_STEPS + 2 }, (_, i) => sample(Math.min(i / TABLE_STEPS, 1)));
}

const ONES = /* @__PURE__ */ tabulate(() => 1);

/** Godot gives an emitter's empty curve two points, at a height of 1. */
const sampleCurve = /* @__PURE__ */ memoize((resource: Resource): Table => {
  const curve = readCurve(resource);
  const points = resource.get('_data');
  return Array.isArray(points) && points.length > 0 ? tabulate((offset) => curve.sample(offset)) : ONES;
});

/** From a Curve, a CurveTexture, or one axis of a CurveXYZTexture. */
export function curveTable(resource: Resource | undefined, axis: 'x' | 'y' | 'z' = 'x'): Table | undefined {
  if (resource?.type === 'Curve') return sampleCurve(resource);
  if (resource?.type !== 'CurveTexture' && resource?.type !== 'CurveXYZTexture') return undefined;
  const curve = resource.get(resource.type === 'CurveTexture' ? 'curve' : `curve_${axis}`);
  return curve instanceof Resource ? sampleCurve(curve) : ONES;
}

function sampleGradient(source: Pick<Resource, 'get'>): Ramp {
  const gradient = new Gradient(source);
  const colors = Array.from({ length: TABLE_STEPS + 1 }, (_, i) => gradient.at(i / TABLE_STEPS));
  return Float32Array.from(colors.flatMap((color) => [0, 1, 2, 3].map((channel) => color[channel] ?? 1)));
}

const storedRamp = /* @__PURE__ */ memoize<Resource, Ramp>(sampleGradient);
const withinBytes = /* @__PURE__ */ memoize((ramp: Ramp): Ramp => ramp.map((x) => clamp(x, 0, 1)));

/** From a Gradient, or from a texture of one, which holds nothing above 1 unless it has `use_hdr`. */
export function rampOf(reader: TrackedReader, resource: Resource | undefined): Ramp | undefined {
  const isTexture = resource?.type.startsWith('GradientTexture');
  const gradient = resource && isTexture ? reader.resource(resource, 'gradient') : resource;
  if (!resource || gradient?.type !== 'Gradient') return undefined;
  const isKeyed = ['colors', 'offsets'].filter((name) => reader.isWritten(gradient, name)).length > 0;
  const ramp = isKeyed ? sampleGradient({ get: (name) => reader.value(gradient, name) }) : storedRamp(gradient);
  return isTexture && !reader.flag(resource, 'use_hdr') ? withinBytes(ramp) : ramp;
}

/** The colour over a particle's life. `glow` brightens it by that share. */
export function paletteOf(color: Float64Array, ramp?: Ramp, alpha?: Table, glow?: Table): Ramp {
  const palette = new Float32Array(4 * (TABLE_STEPS + 1));
  for (let i = 0; i < palette.length; i++) {
    const factor = i % 4 === 3 ? (alpha?.[i >> 2] ?? 1) : 1 + (glow?.[i >> 2] ?? 0);
    palette[i] = color[i % 4] * (ramp?.[i] ?? 1) * factor;
  }
  return palette;
}
