import { ExtensionType, type LoaderParser, LoaderParserPriority, path } from 'pixi.js';
import type { Asset, AssetOptions } from '../scene/asset.ts';
import { loadMedia, type MediaOptions, unloadMedia } from './media.ts';

/** The `data` of `Assets.load({ src, data })`. */
export type LoadOptions = AssetOptions & MediaOptions;

/** `URL.canParse` would be shorter, but Safari before 17 runs Pixi and lacks it. */
function resolved(url: string, base: string): string {
  try {
    return new URL(url, base).href;
  } catch {
    return url;
  }
}

/** Takes over from Pixi's JSON parser. It goes by the content, since a bundler may rename the file. */
export const assetParser: LoaderParser<Asset, LoadOptions, Record<string, unknown>> = {
  extension: { type: ExtensionType.LoadParser, priority: LoaderParserPriority.Normal, name: 'animtree' },
  id: 'animtree',
  name: 'animtree',

  async testParse(json: unknown): Promise<boolean> {
    return Object(json).format === 'animtree';
  },

  async parse<Result>(json: unknown, { src = '', data = {} } = {}): Promise<Result> {
    // A game whose assets are all modules never needs the validator, so it is left out of the main bundle.
    const { parseAsset } = await import('../scene/parse.ts');
    const base = path.toAbsolute(src);
    const resolveUrl = (url: string): string => resolved(url, base);
    return (await loadMedia(parseAsset(json, { resolveUrl, ...data }), data)) as Result;
  },

  unload: unloadMedia,
};
