/**
 * What the modules that `animtree convert --module` and the Vite plugin write import. Each names only the loaders that
 * its asset needs, so a bundler leaves out the validator and every other kind of mixer and graph node.
 */
import type { AssetJson } from './format/schema.ts';
import { Asset, type AssetOptions } from './scene/asset.ts';
import type { Loaders } from './scene/loaders/loader.ts';

export { linkKernel as Kernel } from './mixer/kernel-pose.ts';
export * from './scene/loaders/graphs.ts';
export * from './scene/loaders/mixers.ts';
export { withShared } from './scene/with-shared.ts';

/** `parseAsset`, for JSON that has been checked already. */
export function linkAsset(json: AssetJson, loaders: Loaders, options: AssetOptions = {}): Asset {
  return new Asset(json, loaders, options);
}
