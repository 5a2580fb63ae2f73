/** Plays a recorded film in a page, and holds what it shows against Godot's values and pictures. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { firstDifference } from '../../../cli/trace/compare.ts';
import { stringifyAsset } from '../../../importers/index.ts';
import { mimeType } from '../../../importers/mime-type.ts';
import { convertFile } from '../../../importers/node.ts';
import { compare } from '../../../scripts/pictures/compare.ts';
import type { Open } from '../browser.ts';
import { type BundleOptions, openBundle } from '../bundle.ts';
import type { Film } from './film.ts';
import { cloudDifference, meanOf, panelDifferences, stillDifference } from './likeness.ts';
import type { Screening } from './page.ts';

const FILMS = fileURLToPath(new URL('../../films', import.meta.url));
const OUT = '.out/films';

/** Such as `view/parallax`. */
export function filmNames(): string[] {
  const files = readdirSync(FILMS, { recursive: true, encoding: 'utf8' });
  return files.flatMap((file) => /^(.*)\.film\.json$/.exec(file)?.[1].replaceAll('\\', '/') ?? []).sort();
}

export function openFilmPage(open: Open, options?: BundleOptions): Promise<Page> {
  return openBundle(open, fileURLToPath(new URL('page.ts', import.meta.url)), options);
}

async function convertScene(projectFolder: string, scene: string): Promise<string> {
  const mediaUrl = (path: string): string =>
    `data:${mimeType(path)};base64,${readFileSync(join(projectFolder, path), 'base64')}`;
  return stringifyAsset((await convertFile(scene, { projectFolder, mediaUrl })).asset);
}

function pictureDifference({ takes, panel, exact }: Film, expected: PNG, actual: PNG): string | undefined {
  if (panel) return panelDifferences(expected, actual, panel);
  if (takes) return cloudDifference(expected, actual);
  if (!exact) return stillDifference(expected, actual);
  const { matches, share } = compare(expected, actual);
  return matches ? undefined : `${(share * 100).toFixed(2)}% of the painted pixels differ, or a whole block does`;
}

/** Gives a line for each difference and warning. A picture that differs is written to .out/films, beside Godot's. */
export async function checkFilm(
  page: Page,
  name: string,
  preference: Screening['preference'] = 'webgl',
): Promise<string[]> {
  const stem = join(FILMS, name);
  const film: Film = JSON.parse(readFileSync(`${stem}.film.json`, 'utf8'));
  const projectFolder = resolve(dirname(stem), film.project);
  const assets: Screening['assets'] = {};
  for (const scene of [film.scene, ...film.actions.flatMap((action) => ('spawn' in action ? action.spawn : []))])
    assets[scene] ??= await convertScene(projectFolder, scene);
  const footage = await page.evaluate((screening) => playFilm(screening), { film, assets, preference });
  const { channels } = JSON.parse(gunzipSync(readFileSync(`${stem}.trace.json.gz`)).toString());
  const difference = firstDifference({ channels, events: [] }, { channels: footage.channels, events: [] });
  const faults = [...footage.warnings, ...(difference ? [JSON.stringify(difference)] : [])];
  for (const [i, frame] of (film.at ?? []).entries()) {
    const expected = PNG.sync.read(readFileSync(`${stem}-${frame}.png`));
    const actual = meanOf(footage.pictures[i].map((url) => PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'))));
    const fault = pictureDifference(film, expected, actual);
    if (!fault) continue;
    const file = join(OUT, `${name.replaceAll('/', '--')}-${frame}.png`);
    mkdirSync(OUT, { recursive: true });
    writeFileSync(file, PNG.sync.write(compare(expected, actual).sideBySide));
    faults.push(`${file}: ${fault}`);
  }
  return faults;
}
