/** Draws the entries of a `pictures.json` in a page, and compares them with the pictures that lie beside it. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import * as v from 'valibot';
import { readCase } from '../../cli/trace/case.ts';
import { stringifyAsset } from '../../importers/index.ts';
import { convertFile } from '../../importers/node.ts';
import { compare } from './compare.ts';
import type { Shoot } from './page.ts';

/** The folder to serve. */
export const PAGE_FOLDER: string = fileURLToPath(new URL('.', import.meta.url));

const MIME_SUBTYPES: Partial<Record<string, string>> = { svg: 'svg+xml', jpg: 'jpeg' };

const entrySchema = v.object({
  name: v.string(),
  case: v.string(),
  frames: v.pipe(v.array(v.pipe(v.number(), v.integer(), v.minValue(0))), v.nonEmpty()),
  view: v.pipe(v.array(v.number()), v.length(4)),
  zoom: v.pipe(v.number(), v.gtValue(0)),
});

export type Entry = v.InferOutput<typeof entrySchema>;

export interface Outcome {
  /** As in `hero-20.png`. */
  file: string;
  matches: boolean;
  summary: string;
}

export function readEntries(folder: string): Entry[] {
  const file = join(folder, 'pictures.json');
  const schema = v.pipe(v.string(), v.parseJson(), v.array(entrySchema), v.nonEmpty());
  const result = v.safeParse(schema, readFileSync(file, 'utf8').trimStart());
  if (result.success) return result.output;
  throw new Error(`${file}: ${v.summarize(result.issues)}`);
}

async function requestFor(folder: string, { case: name, frames, view, zoom }: Entry): Promise<Shoot> {
  const caseFile = join(folder, name);
  const testCase = readCase(caseFile);
  const projectFolder = resolve(dirname(caseFile), testCase.project);
  const mediaUrl = (path: string): string => {
    const ending = extname(path).slice(1).toLowerCase();
    return `data:image/${MIME_SUBTYPES[ending] ?? ending};base64,${readFileSync(join(projectFolder, path), 'base64')}`;
  };
  const { asset } = await convertFile(testCase.scene, { projectFolder, mediaUrl });
  return { asset: stringifyAsset(asset), testCase, frames, view, zoom };
}

/** Writes a side-by-side picture for each frame into `outFolder`. */
export async function checkEntry(page: Page, folder: string, entry: Entry, outFolder: string): Promise<Outcome[]> {
  await page.waitForFunction(() => 'shoot' in globalThis);
  const pictures = await page.evaluate((request) => shoot(request), await requestFor(folder, entry));
  mkdirSync(outFolder, { recursive: true });
  return entry.frames.map((frame, i) => {
    const file = `${entry.name}-${frame}.png`;
    const ours = PNG.sync.read(Buffer.from(pictures[i].split(',')[1], 'base64'));
    const { share, hasBlock, matches, sideBySide } = compare(PNG.sync.read(readFileSync(join(folder, file))), ours);
    writeFileSync(join(outFolder, file), PNG.sync.write(sideBySide));
    return {
      file,
      matches,
      summary: `${(share * 100).toFixed(2)}% differ${hasBlock ? ', and a whole block does' : ''}`,
    };
  });
}
