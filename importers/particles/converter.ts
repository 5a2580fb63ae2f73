/** A ParticleProcessMaterial keeps its curves and points in textures, for the graphics card. The runtime wants numbers. */
import type { ValueJson } from '../../src/format/value-schema.ts';
import type { ClassConverter, ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { shortestFloat32 } from '../convert/float32.ts';
import { chunks } from '../convert/values.ts';
import type { LoadedResource } from '../loader.ts';
import type { Variant } from '../resource.ts';
import { asBytes, asMap, asNumber, asReference, asText } from '../variant.ts';

/** The textures of an emission mask, each with the property in which a CPUParticles2D lists the same. */
const MASK_LISTS = new Map([
  ['emission_point_texture', 'emission_points'],
  ['emission_normal_texture', 'emission_normals'],
  ['emission_color_texture', 'emission_colors'],
]);

function floatPairs(bytes: Uint8Array, count: number, stride: number): number[][] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const float = (at: number): number => shortestFloat32(view.getFloat32(at, true));
  return Array.from({ length: Math.min(count, Math.floor(bytes.length / stride)) }, (_, i) =>
    [float(i * stride), float(i * stride + 4)].map((x) => (Number.isFinite(x) ? x : 0)),
  );
}

/** The first `count` texels, in the formats that the editor's "Load Emission Mask" writes. */
function readTexels(texture: Variant, count: number, context: Context): number[][] | undefined {
  const reference = asReference(texture);
  if (!reference || context.loader.target(reference).type === 'CompressedTexture2D') return undefined;
  const image = context.follow(context.follow(texture)?.properties.get('image'), 'Image');
  const data = asMap(image?.properties.get('data'));
  const [bytes, format] = [asBytes(data?.get('data')), asText(data?.get('format'))];
  if (!bytes) return undefined;
  if (format === 'RGFloat' || format === 'RGBFloat') return floatPairs(bytes, count, format === 'RGFloat' ? 8 : 12);
  if (format !== 'RGBA8') return undefined;
  return chunks(
    Array.from(bytes.subarray(0, count * 4), (byte) => shortestFloat32(byte / 255)),
    4,
  );
}

/** The curve itself stands in for a CurveTexture, which would otherwise be baked into a picture that nothing shows. */
function withoutCurveTexture(value: Variant, context: Context): Variant {
  const reference = asReference(value);
  if (!reference || context.loader.target(reference).type !== 'CurveTexture') return value;
  return context.follow(value)?.properties.get('curve') ?? value;
}

function convertMaterial({ properties, place }: LoadedResource, context: Context): ResourceContent {
  const count = Math.max(Math.trunc(asNumber(properties.get('emission_point_count')) ?? 1), 1);
  const settings = [...properties].filter(([name]) => !MASK_LISTS.has(name));
  const converted: Record<string, ValueJson> = {
    ...context.propertiesExcept(new Map(settings.map(([name, value]) => [name, withoutCurveTexture(value, context)]))),
  };
  for (const [name, list] of MASK_LISTS) {
    const texture = properties.get(name);
    if (!texture) continue;
    const texels = context.tolerate(() => readTexels(texture, count, context));
    context.spend(4 * (texels?.length ?? 0));
    if (texels) converted[list] = texels;
    else context.warn(place, `"${name}" is not an emission mask as the editor makes them, and is left out.`);
  }
  return { properties: converted };
}

export const particleMaterials: ClassConverter = { classes: ['ParticleProcessMaterial'], resource: convertMaterial };
