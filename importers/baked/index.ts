/** Textures that Godot computes when it loads them. They are computed here instead, and saved as PNG. */
import { encode } from 'fast-png';
import { memoize } from '../../src/base/memoize.ts';
import { clamp } from '../../src/values/approx.ts';
import { Curve } from '../../src/values/curve.ts';
import type { ClassConverter, ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { Fields } from '../convert/fields.ts';
import { shortestFloat32 } from '../convert/float32.ts';
import { convertCurve } from '../convert/leaves.ts';
import type { LoadedResource } from '../loader.ts';
import { noisePixels } from './noise-texture.ts';
import { sideOf } from './pixels.ts';

const RED_ONLY = 1;

/** The paths of the tracks that key the settings of a noise. */
const noiseTracksOf = memoize(({ clips }: Context) =>
  [...clips.values()].flatMap(({ tracks }) =>
    tracks.flatMap(({ path }) => (path.split(':').slice(2, -1).includes('noise') ? path : [])),
  ),
);

function noiseContent(texture: LoadedResource, context: Context): ResourceContent {
  // Taking the paths out reports each of them once, however many noise textures there are.
  for (const path of noiseTracksOf(context).splice(0)) {
    context.warn({ file: texture.place.file }, `the track "${path}" shows no change, because noise is baked once.`);
  }
  const pixels = noisePixels(texture, context);
  const mipmaps = new Fields(texture, context.warn).flag('generate_mipmaps', true) ?? true;
  const properties = { ...context.propertiesExcept(texture.properties), mipmaps };
  return { url: pixels && context.media.add('noise.png', encode(pixels)), properties };
}

/** A picture holds values from 0 to 1. A curve that leaves that range is also kept as `samples`, for shaders. */
function curveContent(texture: LoadedResource, context: Context): ResourceContent {
  const fields = new Fields(texture, context.warn);
  const width = sideOf(fields, 'width', 256);
  const single = fields.choice('texture_mode', 2) === RED_ONLY ? ['curve', '', ''] : ['curve', 'curve', 'curve'];
  const names = texture.type === 'CurveTexture' ? single : ['curve_x', 'curve_y', 'curve_z'];
  const curves = names.map((name) => new Curve(convertCurve(fields, name, context)));
  const samples = Array.from({ length: width * 3 }, (_, i) => curves[i % 3].sample(Math.floor(i / 3) / width));
  context.spend(samples.length);
  const data = Uint8Array.from(samples, (sample) => Math.round(clamp(sample, 0, 1) * 255));
  const properties = context.propertiesExcept(texture.properties) ?? {};
  if (samples.some((sample) => Math.abs(sample - 0.5) > 0.502)) {
    properties.samples = samples.map((sample) => (Number.isFinite(sample) ? shortestFloat32(sample) : 0));
  }
  return { url: context.media.add('curve.png', encode({ width, height: 1, channels: 3, data })), properties };
}

export const bakedTextures: ClassConverter = {
  classes: ['NoiseTexture2D', 'CurveTexture', 'CurveXYZTexture'],
  resource: (texture, context) => (texture.type === 'NoiseTexture2D' ? noiseContent : curveContent)(texture, context),
};
