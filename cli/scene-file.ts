/** The one scene that `inspect` and `verify` are given. */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProjectFolder } from '../importers/disk.ts';
import { formatPlace } from '../importers/errors.ts';
import { type Conversion, ImportError, type Place } from '../importers/index.ts';
import { convertFile } from '../importers/node.ts';
import { projectPath } from '../importers/paths.ts';
import { fail } from '../src/base/errors.ts';
import type { AssetJson } from '../src/format/schema.ts';
import { parseAsset, withShared } from '../src/index.ts';
import { checkProjectOption } from './options.ts';
import { isExpected, UsageError } from './run.ts';
import { displayPath } from './terminal.ts';

/** A place as the user's editor would open it, as in `game/hero.tscn:12`. */
export function placeOnDisk(place: Place, projectFolder: string): string {
  const path = projectPath(place.file);
  return formatPlace(path === undefined ? place : { ...place, file: displayPath(join(projectFolder, path)) });
}

function checkIsFile(file: string): void {
  if (!existsSync(file)) fail(`${file}: there is no such file.`);
  if (statSync(file).isDirectory()) throw new UsageError(`${file} is a folder. Name one scene in it.`);
}

export async function convertScene(file: string, project?: string): Promise<Conversion & { projectFolder: string }> {
  checkIsFile(file);
  checkProjectOption(project);
  const projectFolder = project ?? findProjectFolder(dirname(file)) ?? dirname(file);
  try {
    return await convertFile(file, { projectFolder });
  } catch (error) {
    if (error instanceof ImportError) fail(`${placeOnDisk(error.place, projectFolder)}: ${error.reason}`);
    throw error;
  }
}

function readJson(file: string): unknown {
  return JSON.parse(readFileSync(file, 'utf8').trimStart());
}

export function readAsset(file: string): AssetJson {
  checkIsFile(file);
  try {
    const own = readJson(file);
    const url = (Object(own) as AssetJson).shared?.url;
    const json = withShared(own, typeof url === 'string' ? readJson(join(dirname(file), url)) : undefined);
    parseAsset(json, { onWarning: () => {} });
    return json;
  } catch (error) {
    if (isExpected(error) || error instanceof SyntaxError) fail(`${file}: ${error.message}`);
    throw error;
  }
}
