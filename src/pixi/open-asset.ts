/** Turns the JSON that Pixi has fetched into an asset that is ready to show. */
import './index.ts';
import { Assets, path, type ResolvedAsset } from 'pixi.js';
import type { AssetJson } from '../format/schema.ts';
import type { Asset } from '../scene/asset.ts';
import { parseAsset } from '../scene/parse.ts';
import { withShared } from '../scene/with-shared.ts';
import { useTweens } from '../tween/tween.ts';
import type { LoadOptions } from './loader.ts';
import { loadMedia } from './media.ts';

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
  return withShared(json, await Assets.loader.load(resolveUrl(url)));
}

export async function openAsset(
  json: unknown,
  { src = '', alias = [], data = {} }: ResolvedAsset<LoadOptions>,
): Promise<Asset> {
  // No asset says whether the game will call createTween(), which cannot wait, so tweens come along.
  useTweens();
  const resolveUrl = (url: string): string => fromManifest(url, alias) ?? besideFile(url, src);
  const options = { resolveUrl, ...data };
  return loadMedia(parseAsset(await joinShared(json, options.resolveUrl), options), data);
}
