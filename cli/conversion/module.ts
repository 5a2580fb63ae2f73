import { existsSync, readFileSync } from 'node:fs';
import { fail } from '../../src/base/errors.ts';
import type { AssetJson } from '../../src/format/schema.ts';
import { moduleSource } from '../module-source.ts';
import { displayPath } from '../terminal.ts';
import { writeAtomically } from '../write-file.ts';

const MARK = '// Written by `animtree convert --module`. Changes are lost at the next conversion.';

/** Node and browsers resolve this form as it is, and Vite and webpack know it as a file to copy. */
function declareUrl(name: string, url: string): string {
  return `const ${name} = new URL(${JSON.stringify(url.startsWith('../') ? url : `./${url}`)}, import.meta.url).href;`;
}

/** `hero.anim.json` has its module in `hero.anim.js`. */
export function writeModule(asset: AssetJson, assetFile: string): void {
  const file = `${assetFile.replace(/\.json$/i, '')}.js`;
  if (existsSync(file) && !readFileSync(file, 'utf8').includes(MARK)) {
    fail(`${displayPath(file)} was not written by animtree, and would be overwritten.`);
  }
  writeAtomically(file, `${MARK}\n${moduleSource(asset, declareUrl)}`);
}
