import { readFileSync } from 'node:fs';
import { mimeType } from '../../importers/mime-type.ts';
import type { AssetJson } from '../../src/format/schema.ts';

/** Vite reads `#`, `?` and `%` in an import as parts of a URL, so a file that has them in its path is inlined. */
function declareUrl(name: string, file: string): string {
  if (!/[#?%]/.test(file)) return `import ${name} from ${JSON.stringify(`${file}?url`)};`;
  return `const ${name} = 'data:${mimeType(file)};base64,${readFileSync(file, 'base64')}';`;
}

/**
 * The module for an asset whose URLs are paths in the project. Each picture and sound is an import, so that Vite serves,
 * hashes or inlines it. All that comes from the file is within string literals.
 */
export function moduleSource(asset: AssetJson, locate: (path: string) => string): string {
  const media = Object.entries(asset.resources ?? {}).flatMap(([key, { url }]) =>
    url === undefined || url.startsWith('data:') ? [] : [{ key, file: locate(url) }],
  );
  return [
    "import { parseAsset } from 'animtree';",
    ...media.map(({ file }, i) => declareUrl(`url${i}`, file)),
    `export const json = JSON.parse(${JSON.stringify(JSON.stringify(asset))});`,
    ...media.map(({ key }, i) => `json.resources[${JSON.stringify(key)}].url = url${i};`),
    'export default /* @__PURE__ */ parseAsset(json);',
  ].join('\n');
}
