import { flattenGraph } from '../src/format/graph-walk.ts';
import type { AssetJson } from '../src/format/schema.ts';
import { mixerTypeOf } from '../src/scene/loaders/loader.ts';
import { parseAsset } from '../src/scene/parse.ts';

/** With fewer tracks in every clip, and fewer nodes for clips that are added later, the kernel gains next to nothing. */
const KERNEL_TRACKS = 12;
const KERNEL_NODES = 32;

function gainsFromKernel({ nodes = [], clips = {} }: AssetJson): boolean {
  const hasSkeleton = nodes.some(({ bones, type }) => bones || type === 'Skeleton2D');
  return (
    hasSkeleton ||
    nodes.length >= KERNEL_NODES ||
    Object.values(clips).some(({ tracks }) => tracks.length >= KERNEL_TRACKS)
  );
}

/** The names that `animtree/link` gives to the loaders of the asset's mixers and graph nodes. */
function loadersOf(asset: AssetJson): string[] {
  const { nodes = [], graphs = {} } = asset;
  const mixers = nodes.flatMap((node) => mixerTypeOf(node) ?? []);
  return [
    ...new Set([
      ...mixers,
      ...(gainsFromKernel(asset) ? ['Kernel'] : []),
      ...Object.values(graphs)
        .flatMap(flattenGraph)
        .map(({ type }) => type),
    ]),
  ].sort();
}

/** Gives the statement that defines `name` as the URL of a picture or sound. */
type UrlDeclarer = (name: string, url: string) => string;

/** The statements that define `data` as the JSON, with its URLs resolved. All that comes from a file is in string literals. */
export function dataStatements(json: Pick<AssetJson, 'resources'>, declareUrl: UrlDeclarer): string[] {
  const media = Object.entries(json.resources ?? {}).flatMap(([key, { url }]) =>
    url === undefined || url.startsWith('data:') ? [] : [{ key, url }],
  );
  return [
    ...media.map(({ url }, i) => declareUrl(`url${i}`, url)),
    `const data = JSON.parse(${JSON.stringify(JSON.stringify(json))});`,
    ...media.map(({ key }, i) => `data.resources[${JSON.stringify(key)}].url = url${i};`),
  ];
}

/**
 * A module whose default export is the Asset. The asset is checked here, so the module need not check it. `sharing` has
 * what is left of an asset that takes entries from a shared module, and where to import that from.
 */
export function moduleSource(
  asset: AssetJson,
  declareUrl: UrlDeclarer,
  sharing?: { remainder: AssetJson; specifier: string },
): string {
  parseAsset(JSON.parse(JSON.stringify(asset)), { onWarning() {} });
  const loaders = loadersOf(asset);
  const imported = ['linkAsset', ...(sharing ? ['withShared'] : []), ...loaders];
  return [
    `import { ${imported.join(', ')} } from 'animtree/link';`,
    ...(sharing ? [`import shared from ${JSON.stringify(sharing.specifier)};`] : []),
    ...dataStatements(sharing?.remainder ?? asset, declareUrl),
    `export const json = ${sharing ? 'withShared(data, shared)' : 'data'};`,
    `export default /* @__PURE__ */ linkAsset(json, { ${loaders.join(', ')} });`,
    '',
  ].join('\n');
}
