/** Loads pictures through Pixi's `Assets`, where the game and other assets may be using them too. */
import { Assets, extensions, loadTextures, path, type ResolvedAsset, type Texture } from 'pixi.js';
import { bitmapParser } from './bitmap-parser.ts';

/** Any other file is left to Pixi: an SVG, or a compressed texture that the game's manifest puts in its place. */
const BITMAP = /^data:image\/(?!svg)|\.(png|jpe?g|webp|avif|bmp|gif)(\?|$)/i;

/** How many assets use each picture that we were the first to load, by its absolute URL. */
const users = new Map<string, number>();

export interface PictureFile {
  readonly texture: Promise<Texture>;
  /** Frees it, unless another asset uses it or the game had loaded it first. */
  release(): Promise<void>;
}

/** Pixi names a parser by its `id` since 8.12, and warns of the older way. */
function asBitmap(): Partial<ResolvedAsset> {
  if (!Assets.loader.parsers.includes(bitmapParser)) extensions.add(bitmapParser);
  return { [loadTextures.id ? 'parser' : 'loadParser']: bitmapParser.id };
}

async function release(src: string): Promise<void> {
  const remaining = (users.get(src) ?? 1) - 1;
  if (remaining > 0) users.set(src, remaining);
  else if (users.delete(src)) {
    if (Assets.cache.has(src)) Assets.cache.remove(src);
    await Assets.loader.unload(src);
  }
}

async function load(file: ResolvedAsset & { src: string }): Promise<Texture> {
  // This sets Pixi's `Assets` up, if the game has not.
  await Assets.load([]);
  const texture = await Assets.loader.load<Texture>(file);
  if (!Assets.cache.has(file.src)) Assets.cache.set(file.src, texture);
  return texture;
}

/** `resolution` is what to rasterise an SVG at. */
export function loadPictureFile(url: string, resolution: number | undefined): PictureFile {
  // A URL that has a query is complete, and would get the default search parameters a second time.
  const resolved: ResolvedAsset = /^data:|\?/.test(url) ? { src: url } : Assets.resolver.resolve(url);
  const src = path.toAbsolute(resolved.src ?? url);
  // The loader knows a file by its absolute URL, whatever alias or path the game asked for it by.
  const isOurs = users.has(src) || !(src in Assets.loader.promiseCache);
  if (isOurs) users.set(src, (users.get(src) ?? 0) + 1);
  const data = { ...resolved.data, ...(resolution && { resolution }) };
  return {
    texture: load({ ...resolved, ...(BITMAP.test(src) && asBitmap()), src, data }),
    release: async () => (isOurs ? release(src) : undefined),
  };
}
