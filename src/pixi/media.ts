/** The pictures and sounds of an asset, which every view of it shares. */
import { DOMAdapter, ImageSource, Texture } from 'pixi.js';
import { memoize } from '../base/memoize.ts';
import type { Asset } from '../scene/asset.ts';
import { Gradient } from '../values/gradient.ts';
import { Resource } from '../values/value.ts';
import { featuresOf } from './features.ts';
import { gradientImage } from './gradient.ts';
import { Picture } from './picture.ts';
import { loadPictureFile } from './picture-files.ts';
import type { AudioOutput, LoadedSound } from './sound/output.ts';
import { webAudio } from './sound/web-audio.ts';
import type { ViewExtra } from './view-extra.ts';

export interface MediaOptions {
  /**
   * Textures to use instead of loading pictures, such as a Spritesheet's `textures`. For `res://art/hero.png`, the
   * names tried are `art/hero.png`, then `hero.png`, each also without its ending.
   */
  textures?: Readonly<Record<string, Texture>>;
  /** What loads and plays the sounds. By default it is `webAudio`. With `null`, no sound is loaded. */
  audio?: AudioOutput | null;
}

function standIn({ path }: Resource, textures: Readonly<Record<string, Texture>>): Texture | undefined {
  const steps = path.replace('res://', '').split('/');
  const names = steps.map((_, i) => steps.slice(i).join('/')).flatMap((name) => [name, name.replace(/\.\w+$/, '')]);
  const name = names.find((candidate) => Object.hasOwn(textures, candidate));
  return name === undefined ? undefined : textures[name];
}

function paintGradient(resource: Resource): Texture | undefined {
  const gradient = resource.get('gradient');
  if (!resource.type.startsWith('GradientTexture') || !(gradient instanceof Resource)) return undefined;
  const image = gradientImage(resource, new Gradient(gradient));
  const canvas = DOMAdapter.get().createCanvas(image.width, image.height);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return new Texture({ source: new ImageSource({ resource: canvas }) });
}

class PixiTexture extends Resource {
  readonly texture: Texture;

  constructor(texture: Texture) {
    super(texture.label ?? '', 'Texture2D');
    const { width, height } = new Picture().loadTexture(texture);
    this.texture = texture;
    this.properties.set('size', [width, height]);
  }
}

/** A resource that shows one of Pixi's textures, as in `sprite.set('texture', textureResource(texture))`. */
export const textureResource: (texture: Texture) => Resource = memoize((texture) => new PixiTexture(texture));

export class Media {
  /** The extras that its nodes and resources call for, once they are loaded. */
  features: readonly ViewExtra[] = [];
  /** Whether it calls for some that have yet to arrive. */
  lacksFeatures: boolean;
  readonly #asset: Asset;
  readonly #textures = new Map<Resource, Texture | undefined>();
  readonly #sounds = new Map<Resource, LoadedSound>();
  readonly #cleanUps: (() => unknown)[] = [];
  #loading: Promise<unknown> | undefined;
  #loadingFeatures: Promise<void> | undefined;

  constructor(asset: Asset) {
    this.#asset = asset;
    this.lacksFeatures = featuresOf(asset).length > 0;
  }

  loadFeatures(options: MediaOptions = {}): Promise<void> {
    this.#loadingFeatures ??= this.#loadFeatures(options);
    return this.#loadingFeatures;
  }

  async load(options: MediaOptions): Promise<void> {
    this.#loading ??= Promise.all([this.loadFeatures(options), ...this.#loadResources(options)]);
    await this.#loading;
  }

  async unload(): Promise<void> {
    await this.#loading;
    this.#loading = this.#loadingFeatures = undefined;
    this.#textures.clear();
    this.#sounds.clear();
    await Promise.all(this.#cleanUps.splice(0).map((cleanUp) => cleanUp()));
  }

  texture(resource: Resource): Texture | undefined {
    if (resource instanceof PixiTexture) return resource.texture;
    const owner = owners.get(resource) ?? this;
    if (owner.#textures.has(resource)) return owner.#textures.get(resource);
    if (resource.url) return owner.#missing(resource);
    const painted = paintGradient(resource);
    owner.#textures.set(resource, painted);
    if (painted) owner.#cleanUps.push(() => painted.destroy(true));
    return painted;
  }

  sound(resource: Resource): LoadedSound | undefined {
    const owner = owners.get(resource) ?? this;
    return owner.#sounds.get(resource) ?? (resource.url && !owner.#loading ? owner.#missing(resource) : undefined);
  }

  async #loadFeatures(options: MediaOptions): Promise<void> {
    const features = await Promise.all(featuresOf(this.#asset).map(({ load }) => load()));
    const cleanUps = await Promise.all(features.map((feature) => feature.load?.(this.#asset, options)));
    this.#cleanUps.push(...cleanUps.filter((cleanUp) => cleanUp !== undefined));
    this.features = features;
    this.lacksFeatures = false;
  }

  #loadResources({ textures = {}, audio = webAudio }: MediaOptions): Promise<void>[] {
    return Array.from(this.#asset.resources.values(), async (resource) => {
      owners.set(resource, this);
      try {
        if (resource.isClass('Texture2D')) await this.#loadPicture(resource, textures);
        else if (resource.isClass('AudioStream') && audio) await this.#loadSound(resource, audio);
      } catch (error) {
        this.#asset.template.warn(`"${resource.path}" could not be loaded. ${(error as Error).message}`);
      }
    });
  }

  async #loadPicture(resource: Resource, textures: Readonly<Record<string, Texture>>): Promise<void> {
    const { url } = resource;
    const given = standIn(resource, textures);
    if (given || url) this.#textures.set(resource, given);
    if (given || !url) return;
    const scale = resource.get('scale');
    const file = loadPictureFile(url, typeof scale === 'number' ? scale : undefined);
    this.#cleanUps.push(file.release);
    this.#textures.set(resource, await file.texture);
  }

  async #loadSound(resource: Resource, audio: AudioOutput): Promise<void> {
    if (!resource.url) return;
    const sound = await audio.load(resource.url);
    this.#sounds.set(resource, sound);
    this.#cleanUps.push(() => sound.unload?.());
  }

  #missing({ path }: Resource): undefined {
    this.#asset.template.warn(`"${path}" is not loaded. Get its asset from Assets.load, or await loadMedia(asset).`);
    return undefined;
  }
}

/** A scene may show resources of another asset, such as a library that was added to it. */
const owners = new WeakMap<Resource, Media>();

export const mediaOf: (asset: Asset) => Media = memoize((asset) => new Media(asset));

/**
 * Loads the pictures and sounds of an asset that came from `parseAsset`, as `Assets.load` does by itself. One that
 * fails gives a warning, and the rest is shown.
 */
export async function loadMedia<Loaded extends Asset>(asset: Loaded, options: MediaOptions = {}): Promise<Loaded> {
  await mediaOf(asset).load(options);
  return asset;
}

/** Frees them again, except for pictures that another asset uses or that the game had loaded. Destroy its views first. */
export function unloadMedia(asset: Asset): Promise<void> {
  return mediaOf(asset).unload();
}
