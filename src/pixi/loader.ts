import { ExtensionType, type LoaderParser, LoaderParserPriority, type ResolvedAsset } from 'pixi.js';
import type { Asset, AssetOptions } from '../scene/asset.ts';
import { type MediaOptions, unloadMedia } from './media.ts';

/** The `data` of `Assets.load({ src, data })`. */
export type LoadOptions = AssetOptions & MediaOptions;

/** Takes over from Pixi's JSON parser. It goes by the content, since a bundler may rename the file. */
export const assetParser: LoaderParser<Asset, LoadOptions, Record<string, unknown>> = {
  extension: { type: ExtensionType.LoadParser, priority: LoaderParserPriority.Normal, name: 'animtree' },
  id: 'animtree',
  name: 'animtree',

  async testParse(json: unknown): Promise<boolean> {
    return Object(json).format === 'animtree';
  },

  async parse<Result>(json: unknown, file: ResolvedAsset<LoadOptions> = {}): Promise<Result> {
    // A game whose assets are all modules never needs the validator, so it is left out of the main bundle.
    const { openAsset } = await import('./open-asset.ts');
    return (await openAsset(json, file)) as Result;
  },

  unload: unloadMedia,
};
