import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import * as importers from '../importers/index.ts';
import { describeInBrowser } from './support/browser.ts';
import { fixturePath, readFolder } from './support/projects.ts';

type Job = [files: [path: string, bytes: number[]][], path: string];

/** Runs here, and as text in the page. */
async function convertToText([files, path]: Job, library = Reflect.get(globalThis, 'importers')) {
  const { Project, convert, memoryFiles, stringifyAsset } = library as typeof importers;
  const project = new Project(memoryFiles(files.map(([name, bytes]) => [name, Uint8Array.from(bytes)])));
  return stringifyAsset((await project.withModels(() => convert(project, `res://${path}`))).asset);
}

describeInBrowser(
  'animtree/importers in a browser',
  (open) => {
    it('converts text, compressed binary and glTF to the same bytes as in Node', async () => {
      const { outputFiles } = buildSync({
        entryPoints: [fileURLToPath(new URL('../importers/index.ts', import.meta.url))],
        bundle: true,
        globalName: 'importers',
        write: false,
      });
      const page = await open('about:blank');
      await page.addScriptTag({ content: outputFiles[0].text });
      for (const [folder, path] of Object.entries({
        importer: 'hero.tscn',
        binary: 'hero-zstd.scn',
        gltf: 'rig.glb',
      })) {
        const files = Object.entries(readFolder(fixturePath(folder)));
        const job: Job = [files.map(([name, bytes]) => [name, [...bytes]]), path];
        expect(await page.evaluate(convertToText, job), path).toBe(await convertToText(job, importers));
      }
    });
  },
  { vite: false },
);
