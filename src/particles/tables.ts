/** Curves and gradients as evenly spaced samples. Each resource is sampled once, for all the emitters that use it. */
import { memoize } from '../nodes/properties.ts';
import { clamp } from '../values/approx.ts';
import { readCurve } from '../values/curve.ts';
import { Gradient } from '../values/gradient.ts';
import { Resource } from '../values/value.ts';
import type { TrackedReader } from './tracked-reader.ts';

export const TABLE_STEPS = 256;

/** Samples from 0 to 1, and the last once more, so that interpolation needs no test at the end. */
export type Table = Float32Array;

/** A table for each of red, green, blue and alpha. */
export type Ramp = readonly Table[];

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
  return [0, 1, 2, 3].map((channel) => tabulate((offset) => colors[offset * TABLE_STEPS][channel]));
}

const storedRamp = /* @__PURE__ */ memoize<Resource, Ramp>(sampleGradient);
const withinBytes = /* @__PURE__ */ memoize(
  (ramp: Ramp): Ramp => ramp.map((table) => table.map((x) => clamp(x, 0, 1))),
);

/** From a Gradient, or from a texture of one, which holds nothing above 1 unless it has `use_hdr`. */
export function rampOf(reader: TrackedReader, resource: Resource | undefined): Ramp | undefined {
  const isTexture = resource?.type.startsWith('GradientTexture');
  const gradient = resource && isTexture ? reader.resource(resource, 'gradient') : resource;
  if (!resource || gradient?.type !== 'Gradient') return undefined;
  const isKeyed = ['colors', 'offsets'].filter((name) => reader.isWritten(gradient, name)).length > 0;
  const ramp = isKeyed ? sampleGradient({ get: (name) => reader.value(gradient, name) }) : storedRamp(gradient);
  return isTexture && !reader.flag(resource, 'use_hdr') ? withinBytes(ramp) : ramp;
}
