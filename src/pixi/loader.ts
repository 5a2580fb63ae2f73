import { Assets, ExtensionType, type LoaderParser, LoaderParserPriority, path, type ResolvedAsset } from 'pixi.js';
import type { AssetJson } from '../format/schema.ts';
import type { Asset, AssetOptions } from '../scene/asset.ts';
import { loadMedia, type MediaOptions, unloadMedia } from './media.ts';

/** The `data` of `Assets.load({ src, data })`. */
export type LoadOptions = AssetOptions & MediaOptions;

/** `URL.canParse` would be shorter, but Safari before 17 runs Pixi and lacks it. */
function besideFile(url: string, src: string): string {
  try {
    const base = new URL(path.toAbsolute(src));
    const resolved = new URL(url, base);
    // The query may be a version or a token, which the files beside the asset need as much as it does.
    if (resolved.origin === base.origin && resolved.protocol === base.protocol) resolved.search ||= base.search;
    return resolved.href;
  } catch {
    return url;
  }
}

/** A manifest may have renamed every file. It then knows a picture by its old path, which starts from the asset's. */
function fromManifest(url: string, aliases: readonly string[]): string | undefined {
  if (path.isAbsolute(url) || path.isDataUrl(url)) return undefined;
  const names = aliases.map((alias) => path.join(alias.slice(0, alias.lastIndexOf('/') + 1), decodeURIComponent(url)));
  const name = names.find((candidate) => Assets.resolver.hasKey(candidate));
  return name && path.toAbsolute(Assets.resolver.resolveUrl(name) as string);
}

/** Pixi's loader keeps the shared file's JSON, so that it is fetched and compiled once for all the assets that name it. */
async function joinShared(json: unknown, resolveUrl: (url: string) => string): Promise<unknown> {
  const url = (json as AssetJson).shared?.url;
  if (typeof url !== 'string') return json;
  const [{ withShared }, sharedJson] = await Promise.all([
    import('../scene/with-shared.ts'),
    Assets.loader.load(resolveUrl(url)),
  ]);
  return withShared(json, sharedJson);
}

/** Takes over from Pixi's JSON parser. It goes by the content, since a bundler may rename the file. */
export const assetParser: LoaderParser<Asset, LoadOptions, Record<string, unknown>> = {
  extension: { type: ExtensionType.LoadParser, priority: LoaderParserPriority.Normal, name: 'animtree' },
  id: 'animtree',
  name: 'animtree',

  async testParse(json: unknown): Promise<boolean> {
    return Object(json).format === 'animtree';
  },

  async parse<Result>(
    json: unknown,
    { src = '', alias = [], data = {} }: ResolvedAsset<LoadOptions> = {},
  ): Promise<Result> {
    // A game whose assets are all modules never needs the validator, so it is left out of the main bundle.
    // No asset says whether the game will call createTween(), which cannot wait, so tweens come along.
    const [{ parseAsset }, { useTweens }] = await Promise.all([
      import('../scene/parse.ts'),
      import('../tween/tween.ts'),
    ]);
    useTweens();
    const resolveUrl = (url: string): string => fromManifest(url, alias) ?? besideFile(url, src);
    const options = { resolveUrl, ...data };
    return (await loadMedia(parseAsset(await joinShared(json, options.resolveUrl), options), data)) as Result;
  },

  unload: unloadMedia,
};
