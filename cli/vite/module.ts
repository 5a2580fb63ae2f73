import { readFileSync } from 'node:fs';
import { mimeType } from '../../importers/mime-type.ts';
import type { AssetJson } from '../../src/format/schema.ts';
import { moduleSource } from '../module-source.ts';

/** Vite reads `#`, `?` and `%` in an import as parts of a URL, so a file that has them in its path is inlined. */
function declareUrl(name: string, file: string): string {
  if (!/[#?%]/.test(file)) return `import ${name} from ${JSON.stringify(`${file}?url`)};`;
  return `const ${name} = 'data:${mimeType(file)};base64,${readFileSync(file, 'base64')}';`;
}

/** The module for an asset whose URLs are paths in the project. Each file is an import, which Vite serves, hashes or inlines. */
export function viteModule(asset: AssetJson, locate: (path: string) => string): string {
  return moduleSource(asset, (name, path) => declareUrl(name, locate(path)));
}
