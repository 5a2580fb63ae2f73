// `npm run pictures -- FOLDER`: compares what a SceneView draws in Chromium with Godot's pictures of the same frames.
import { Command } from 'commander';
import { serve } from '../../samples/server.ts';
import { launchChromium, WEBGPU_FLAGS } from '../chromium.ts';
import { checkEntry, type Outcome, PAGE_FOLDER, readEntries } from './check.ts';

interface Options {
  out: string;
  only?: string[];
  webgpu?: boolean;
}

async function checkFolder(folder: string, { out, only, webgpu }: Options): Promise<void> {
  const entries = readEntries(folder).filter(({ name }) => only?.includes(name) ?? true);
  if (entries.length === 0) throw new Error('--only names no entry.');
  const browser = await launchChromium(webgpu ? WEBGPU_FLAGS : []);
  const site = await serve({ root: PAGE_FOLDER, server: { port: 0, hmr: false, watch: null } });
  const outcomes: Outcome[] = [];
  try {
    const page = await browser.newPage();
    page.on('pageerror', (error) => console.error(error.message));
    await page.goto(site.url + (webgpu ? '#webgpu' : ''));
    for (const entry of entries) {
      const failure = (error: Error): Outcome[] => [{ file: entry.name, matches: false, summary: error.message }];
      for (const outcome of await checkEntry(page, folder, entry, out).catch(failure)) {
        console.log(`${outcome.matches ? 'ok  ' : 'MISS'}  ${outcome.file.padEnd(24)} ${outcome.summary}`);
        outcomes.push(outcome);
      }
    }
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
  const matching = outcomes.filter(({ matches }) => matches).length;
  console.log(`\n${matching} of ${outcomes.length} match. Godot's picture, ours and their difference are in ${out}.`);
  if (matching < outcomes.length) process.exitCode = 1;
}

const command: Command = new Command('npm run pictures --')
  .argument('<folder>', 'a folder with a pictures.json, and a NAME-FRAME.png for each frame that it lists')
  .option('--out <folder>', 'where the side-by-side pictures go', '.out/pictures')
  .option('--only <names...>', 'check just these entries')
  .option('--webgpu', 'draw with WebGPU instead of WebGL')
  .action(checkFolder);
await command.parseAsync().catch((error: Error) => command.error(`error: ${error.message}`));
