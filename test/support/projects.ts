import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathFrom } from '../../importers/disk.ts';
import { type Conversion, convert, memoryFiles, Project } from '../../importers/index.ts';
import { convertFile } from '../../importers/node.ts';
import { validateAsset } from '../../src/format/validate.ts';
import { type Asset, type AssetOptions, parseAsset } from '../../src/index.ts';

export type Files = Record<string, string | Uint8Array>;

export function fixturePath(name: string): string {
  return fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
}

export async function loadFixture(name: string, options?: AssetOptions): Promise<Asset> {
  return parseAsset((await convertFile(fixturePath(name))).asset, options);
}

/** Every file under a folder, by its path from there. */
export function readFolder(folder: string): Record<string, Buffer> {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  const files = paths.filter((path) => statSync(path).isFile()).sort();
  return Object.fromEntries(files.map((path) => [pathFrom(folder, path), readFileSync(path)]));
}

/** Converts one file of a project in memory, by default the first, and checks the result against the schema. */
export function convertFiles(files: Files, path = Object.keys(files)[0]): Conversion {
  const conversion = convert(new Project(memoryFiles(Object.entries(files))), `res://${path}`);
  validateAsset(conversion.asset);
  return conversion;
}

export function messages({ warnings }: Conversion): string[] {
  return warnings.map(({ message }) => message);
}

/** A scene of these lines. Its header is line 1. */
export function sceneText(...lines: string[]): string {
  return ['[gd_scene format=3]', ...lines].join('\n');
}

export function resourceText(type: string, ...lines: string[]): string {
  return [`[gd_resource type="${type}" format=3]`, ...lines].join('\n');
}
