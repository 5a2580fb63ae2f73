import { ImageSource, type SCALE_MODE, Texture, type TextureSource, type WRAP_MODE } from 'pixi.js';
import { memoize } from '../../base/memoize.ts';
import type { Picture } from '../picture.ts';

/** How a node samples its textures, as CanvasItem's `texture_filter` and `texture_repeat` count. */
export interface Sampling {
  readonly filter: number;
  readonly repeat: number;
}

export const NEAREST = 1;
export const LINEAR = 2;
export const NO_REPEAT = 1;
export const REPEAT = 2;
const MIRROR = 3;

export const PLAIN: Sampling = { filter: LINEAR, repeat: NO_REPEAT };

const WRAP_MODES: WRAP_MODE[] = ['clamp-to-edge', 'repeat', 'mirror-repeat'];

const variantsOf = memoize((source: TextureSource) => {
  const variants: (Texture | undefined)[] = [];
  source.once('destroy', () => {
    for (const variant of variants) variant?.destroy(variant.source !== source);
  });
  return variants;
});

/** Sources of ours that cannot be shared, since they are rendered to. They take on the sampling that is asked for. */
export const adjustableSources: WeakSet<TextureSource> = new WeakSet();

function vary(
  source: TextureSource,
  scaleMode: SCALE_MODE,
  addressMode: WRAP_MODE,
  hasMipmaps: boolean,
): TextureSource {
  if (adjustableSources.has(source)) Object.assign(source.style, { scaleMode, addressMode }).update();
  const isAlready = source.scaleMode === scaleMode && source.style.addressModeU === addressMode && !hasMipmaps;
  if (isAlready || source.uploadMethodId !== 'image') return source;
  const { resource, resolution, alphaMode, label } = source;
  const sampling = { scaleMode, addressMode, mipmapFilter: 'linear', autoGenerateMipmaps: hasMipmaps } as const;
  return new ImageSource({ resource, resolution, alphaMode, label, ...sampling });
}

/**
 * The whole of a picture's source, sampled that way. Pixi ties sampling to the source, which the game or another node may use
 * differently, so this shares its image and leaves it as it is.
 */
export function sampled({ source, hasMipmaps }: Picture, { filter, repeat }: Sampling): Texture {
  const variants = variantsOf(source);
  // The filters with mipmaps take turns too, starting from nearest.
  const isNearest = filter % 2 === NEAREST;
  const wrap = repeat === REPEAT || repeat === MIRROR ? repeat - NO_REPEAT : 0;
  const usesMipmaps = hasMipmaps && filter > LINEAR;
  const index = wrap * 4 + Number(usesMipmaps) * 2 + Number(isNearest);
  variants[index] ??= new Texture({
    source: vary(source, isNearest ? 'nearest' : 'linear', WRAP_MODES[wrap], usesMipmaps),
  });
  return variants[index];
}
