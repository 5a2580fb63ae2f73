/** The textures that a shader's samplers read. */
import { BufferImageSource, type Texture, type TextureSource } from 'pixi.js';
import { memoize } from '../../base/memoize.ts';
import { isNumbers, type Resource } from '../../values/value.ts';
import { Picture } from '../picture.ts';
import { REPEAT, type Sampling, sampled } from '../render/sampling.ts';
import type { SceneItems } from '../scene-items.ts';

const picture = new Picture();

function pixel(...rgba: number[]): TextureSource {
  return new BufferImageSource({ resource: Uint8Array.from(rgba), width: 1, height: 1, format: 'rgba8unorm' });
}

export const WHITE: TextureSource = pixel(255, 255, 255, 255);
export const FLAT_NORMAL: TextureSource = pixel(128, 128, 255, 255);

/** What a sampler with each hint reads while it has no texture. With none of them it is white. */
export const HINTED_DEFAULTS: ReadonlyMap<string, TextureSource> = new Map([
  ['hint_default_black', pixel(0, 0, 0, 255)],
  ['hint_default_transparent', pixel(0, 0, 0, 0)],
  ['hint_normal', FLAT_NORMAL],
  ['hint_anisotropy', pixel(255, 128, 0, 255)],
]);

/** Half floats, since WebGL filters those without an extension. What is too small for one is zero. */
function toHalfFloat(value: number): number {
  const [bits] = new Uint32Array(Float32Array.of(Math.min(Math.abs(value), 65504)).buffer);
  const rebased = Math.max(bits - ((127 - 15) << 23), 0);
  return (value < 0 ? 0x8000 : 0) | (rebased >> 13);
}

/** A curve texture whose values do not fit in a picture has them as `samples`, three for each pixel. */
const curveSourcesOf = memoize((texture: Resource): TextureSource[] | undefined => {
  const samples = texture.get('samples');
  if (!isNumbers(samples) || samples.length < 3) return undefined;
  const width = Math.floor(samples.length / 3);
  const resource = Uint16Array.from({ length: width * 4 }, (_, i) =>
    toHalfFloat(i % 4 < 3 ? samples[i - (i >> 2)] : 1),
  );
  return (['clamp-to-edge', 'repeat'] as const).map(
    (addressMode) =>
      new BufferImageSource({
        resource,
        width,
        height: 1,
        format: 'rgba16float',
        alphaMode: 'premultiplied-alpha',
        addressMode,
      }),
  );
});

/** As in Godot, an AtlasTexture gives its whole atlas. */
export function textureOf(
  resource: Resource | undefined,
  scene: SceneItems,
  sampling: Sampling,
): Texture | TextureSource | undefined {
  if (!resource) return undefined;
  const curves = curveSourcesOf(resource);
  if (curves) return curves[Number(sampling.repeat === REPEAT)];
  picture.load(resource, scene.media, scene.properties);
  return picture.isBlank ? undefined : sampled(picture, sampling);
}
