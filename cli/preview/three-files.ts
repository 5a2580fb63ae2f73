/** three.js is only an optional peer of the package, so the page gets its modules from the user's own copy. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';

const LOADER = 'three/addons/loaders/GLTFLoader.js';
/** The paths of its modules, which have no dots but within a file's name. */
const MODULE = /^(build|examples\/jsm)(\/[\w-]+)+(\.\w+)*\.js$/;

/** The folder of the three.js that a program in one of these folders, or else this one, would import. */
export function findThree(folders: readonly string[]): string | undefined {
  for (const from of [...folders.map((folder) => resolve(folder, 'index.js')), import.meta.url]) {
    try {
      return resolve(createRequire(from).resolve(LOADER), '../../../..');
    } catch {
      // It is not installed there.
    }
  }
  return undefined;
}

export function readThreeModule(folder: string | undefined, path: string): Uint8Array | undefined {
  const file = folder && MODULE.test(path) && join(folder, path);
  return file && existsSync(file) ? readFileSync(file) : undefined;
}
