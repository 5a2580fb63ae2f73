import type { ClipJson } from '../src/format/clip-schema.ts';
import { flattenGraph } from '../src/format/graph-walk.ts';
import type { AssetJson } from '../src/format/schema.ts';
import { mixerTypeOf } from '../src/scene/loaders/loader.ts';
import { parseAsset } from '../src/scene/parse.ts';

/** With fewer tracks to interpolate than this, the kernel in JavaScript is about as quick. */
const SIMD_TRACKS = 12;

function gainsFromSimd({ tracks }: ClipJson): boolean {
  return tracks.length >= SIMD_TRACKS || tracks.some(({ type }) => type === 'rotation_3d');
}

/** The names that `animtree/link` gives to the loaders of the asset's mixers and graph nodes. */
function loadersOf({ nodes = [], graphs = {}, clips = {} }: AssetJson): string[] {
  const mixers = nodes.flatMap((node) => mixerTypeOf(node) ?? []);
  return [
    ...new Set([
      ...mixers,
      ...(Object.values(clips).some(gainsFromSimd) ? ['Simd'] : []),
      ...Object.values(graphs)
        .flatMap(flattenGraph)
        .map(({ type }) => type),
    ]),
  ].sort();
}

/**
 * A module whose default export is the Asset. The asset is checked here, so the module need not check it. All that comes
 * from the file is within string literals.
 *
 * `declareUrl` gives the statement that defines `name` as the URL of a picture or sound.
 */
export function moduleSource(asset: AssetJson, declareUrl: (name: string, url: string) => string): string {
  const text = JSON.stringify(asset);
  parseAsset(JSON.parse(text), { onWarning() {} });
  const loaders = loadersOf(asset).join(', ');
  const media = Object.entries(asset.resources ?? {}).flatMap(([key, { url }]) =>
    url === undefined || url.startsWith('data:') ? [] : [{ key, url }],
  );
  return [
    `import { ${['linkAsset', loaders].filter(Boolean).join(', ')} } from 'animtree/link';`,
    ...media.map(({ url }, i) => declareUrl(`url${i}`, url)),
    `export const json = JSON.parse(${JSON.stringify(text)});`,
    ...media.map(({ key }, i) => `json.resources[${JSON.stringify(key)}].url = url${i};`),
    `export default /* @__PURE__ */ linkAsset(json, { ${loaders} });`,
    '',
  ].join('\n');
}
