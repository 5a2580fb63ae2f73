import { Texture, type TextureSource } from 'pixi.js';
import { memoize } from '../base/memoize.ts';
import { innerTexture } from '../behaviours/texture-size.ts';
import type { Properties } from '../nodes/properties.ts';
import type { Resource } from '../values/value.ts';
import type { Media } from './media.ts';

const MAX_NESTING = 8;

const size = new Float64Array(2);
const region = new Float64Array(4);
const margin = new Float64Array(4);

/** What a scene's ViewportTextures show. Unlike pictures, these differ between the copies of an asset. */
export const viewportTexturesOf: (scene: Properties) => Map<Resource, Texture> = memoize(() => new Map());

/**
 * Where the pixels of one of Godot's textures lie in one of Pixi's. It is scratch: `load` points it at another texture.
 * Coordinates are the Godot texture's own, in pixels.
 */
export class Picture {
  source: TextureSource = Texture.WHITE.source;
  width = 0.5;
  height = 0.5;
  /** The part that has pixels. A picture with a file to itself has no edge: the sampler clamps or repeats it. */
  left = 0.5;
  top = 0.5;
  right = 0.5;
  bottom = 0.5;
  /** From pixels to UVs. A sheet may have packed the picture on its side. */
  readonly toUv: Float64Array = new Float64Array(6);

  /** Whether there was no texture to load. It is then one white pixel. */
  isBlank = true;
  /** Whether Godot imports it with mipmaps. */
  hasMipmaps = false;

  /** @internal Returns false where there is nothing to draw. */
  load(texture: Resource | Texture | undefined, media: Media, properties: Properties): boolean {
    this.isBlank = !(texture instanceof Texture
      ? this.#loadTexture(texture)
      : this.#load(texture, media, properties, 0));
    if (this.isBlank) this.#loadTexture(Texture.WHITE);
    return !this.isBlank;
  }

  /** @internal */
  loadTexture(texture: Texture): this {
    this.isBlank = !this.#loadTexture(texture);
    return this;
  }

  /** Turns the pixel coordinates of the vertices from `first` up to `end` into UVs. */
  mapUvs(uvs: Float32Array, end: number, first = 0): void {
    const m = this.toUv;
    for (let i = first * 2; i < end * 2; i += 2) {
      const x = uvs[i];
      const y = uvs[i + 1];
      uvs[i] = m[0] * x + m[2] * y + m[4];
      uvs[i + 1] = m[1] * x + m[3] * y + m[5];
    }
  }

  #load(resource: Resource | undefined, media: Media, properties: Properties, depth: number): boolean {
    if (!resource || depth > MAX_NESTING) return false;
    if (resource.type === 'ViewportTexture') return this.#loadTexture(viewportTexturesOf(properties).get(resource));
    const inner = innerTexture(resource, properties);
    if (!(inner ? this.#load(inner, media, properties, depth + 1) : this.#loadTexture(media.texture(resource))))
      return false;
    if (!inner) this.hasMipmaps = resource.get('mipmaps') === true;
    if (!inner && resource.properties.has('size_override')) this.#stretch(resource, properties);
    if (resource.type === 'AtlasTexture') this.#crop(resource, properties);
    return true;
  }

  #loadTexture(texture: Texture | undefined): boolean {
    if (!texture || texture.destroyed) return false;
    const { source, orig, trim, uvs, frame } = texture;
    const isWhole = !trim && frame.width === source.width && frame.height === source.height;
    // Godot knows nothing of "@2x" in a file's name, but a sheet's scale says how its pictures were resized.
    const scale = isWhole ? source.resolution : 1;
    const m = this.toUv;
    this.source = source;
    this.hasMipmaps = false;
    this.width = orig.width * scale;
    this.height = orig.height * scale;
    const x = trim ? trim.x : 0;
    const y = trim ? trim.y : 0;
    const width = trim ? trim.width : this.width;
    const height = trim ? trim.height : this.height;
    this.left = isWhole ? -Infinity : x;
    this.top = isWhole ? -Infinity : y;
    this.right = isWhole ? Infinity : x + width;
    this.bottom = isWhole ? Infinity : y + height;
    m[0] = (uvs.x1 - uvs.x0) / width;
    m[1] = (uvs.y1 - uvs.y0) / width;
    m[2] = (uvs.x3 - uvs.x0) / height;
    m[3] = (uvs.y3 - uvs.y0) / height;
    m[4] = uvs.x0 - m[0] * x - m[2] * y;
    m[5] = uvs.y0 - m[1] * x - m[3] * y;
    return true;
  }

  /** An import option has shrunk the picture in Godot, and the file is still as large as it was. */
  #stretch(resource: Resource, properties: Properties): void {
    properties.vector(size, resource, 'size_override');
    const x = size[0] / this.width;
    const y = size[1] / this.height;
    const m = this.toUv;
    this.width = size[0];
    this.height = size[1];
    this.left *= x;
    this.right *= x;
    this.top *= y;
    this.bottom *= y;
    m[0] /= x;
    m[1] /= x;
    m[2] /= y;
    m[3] /= y;
  }

  #crop(atlas: Resource, properties: Properties): void {
    properties.vector(region, atlas, 'region');
    properties.vector(margin, atlas, 'margin');
    const width = Math.floor(region[2]) || this.width;
    const height = Math.floor(region[3]) || this.height;
    const x = region[0] - margin[0];
    const y = region[1] - margin[1];
    const m = this.toUv;
    this.left = Math.max(this.left, region[0]) - x;
    this.top = Math.max(this.top, region[1]) - y;
    this.right = Math.min(this.right, region[0] + width) - x;
    this.bottom = Math.min(this.bottom, region[1] + height) - y;
    if (region[2] >= 1) this.width = Math.trunc(width + margin[2]);
    if (region[3] >= 1) this.height = Math.trunc(height + margin[3]);
    m[4] += m[0] * x + m[2] * y;
    m[5] += m[1] * x + m[3] * y;
  }
}
