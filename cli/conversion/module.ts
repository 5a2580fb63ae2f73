import { existsSync, readFileSync } from 'node:fs';
import { fail } from '../../src/base/errors.ts';
import type { AssetJson } from '../../src/format/schema.ts';
import { dataStatements, moduleSource } from '../module-source.ts';
import { displayPath } from '../terminal.ts';
import { writeAtomically } from '../write-file.ts';
import type { SharedJson } from './share.ts';

const MARK = '// Written by `animtree convert --module`. Changes are lost at the next conversion.';

function explicitlyRelative(url: string): string {
  return url.startsWith('../') ? url : `./${url}`;
}

/** `hero.anim.json` has its module in `hero.anim.js`. */
function moduleName(jsonName: string): string {
  return `${jsonName.replace(/\.json$/i, '')}.js`;
}

/** Node and browsers resolve this form as it is, and Vite and webpack know it as a file to copy. */
function declareUrl(name: string, url: string): string {
  return `const ${name} = new URL(${JSON.stringify(explicitlyRelative(url))}, import.meta.url).href;`;
}

function writeSource(jsonFile: string, source: string): void {
  const file = moduleName(jsonFile);
  if (existsSync(file) && !readFileSync(file, 'utf8').includes(MARK)) {
    fail(`${displayPath(file)} was not written by animtree, and would be overwritten.`);
  }
  writeAtomically(file, `${MARK}\n${source}`);
}

/** `remainder` is what is left of the asset if it takes entries from a shared file. */
export function writeModule(asset: AssetJson, assetFile: string, remainder?: AssetJson): void {
  const sharing = remainder?.shared && { remainder, specifier: explicitlyRelative(moduleName(remainder.shared.url)) };
  writeSource(assetFile, moduleSource(asset, declareUrl, sharing));
}

export function writeSharedModule(json: SharedJson, sharedFile: string): void {
  writeSource(sharedFile, [...dataStatements(json, declareUrl), 'export default data;', ''].join('\n'));
}
