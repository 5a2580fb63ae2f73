import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Asset, parseAsset } from 'animtree';
import { convert, Project, stringifyAsset } from '../../importers/index.ts';
import { diskFiles, findProjectFolder } from '../../importers/node.ts';

export function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function locate(file: string): [projectFolder: string, scene: string] {
  const folder = dirname(resolve(file));
  const projectFolder = findProjectFolder(folder) ?? folder;
  return [projectFolder, `res://${relative(projectFolder, file).replaceAll('\\', '/')}`];
}

/** The text that `animtree convert` would write for a `res://` path. */
export function convertScene(projectFolder: string, scene: string): string {
  return stringifyAsset(convert(new Project(diskFiles(projectFolder)), scene).asset);
}

export function load(text: string): Asset {
  return parseAsset(JSON.parse(text), { onWarning() {} });
}

/** A module of the built package that is not among its exports, by its path under `src`. */
export function built<Module>(path: string): Promise<Module> {
  return import(new URL(`../../dist/src/${path}.js`, import.meta.url).href);
}
