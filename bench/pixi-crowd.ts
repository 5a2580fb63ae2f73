// Times a crowd of SceneViews against as many Spine characters, in Chromium:  tsx bench/pixi-crowd.ts [CASE] [COUNT]
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readCase } from '../cli/trace/case.ts';
import { stringifyAsset } from '../importers/index.ts';
import { convertFile } from '../importers/node.ts';
import { serve } from '../samples/server.ts';
import { launchChromium } from '../scripts/chromium.ts';
import type {} from './pixi-crowd/page.ts';

const root = fileURLToPath(new URL('pixi-crowd', import.meta.url));
const [caseFile = resolve(root, 'runner.case.json'), count = '1000'] = process.argv.slice(2);
const testCase = readCase(caseFile);
const { asset } = await convertFile(testCase.scene, { projectFolder: resolve(dirname(caseFile), testCase.project) });

const browser = await launchChromium();
// These headers give the page a finer clock.
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
const site = await serve({ root, server: { port: 0, hmr: false, watch: null, headers } });
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForFunction(() => 'race' in globalThis);
  const request = { asset: stringifyAsset(asset), testCase, count: Number(count) };
  const { bones, vertices, animtree, spine } = await page.evaluate((request) => race(request), request);
  console.log(
    `${count} characters of ${bones} bones and ${vertices} skinned vertices, in Chromium ${browser.version()}`,
  );
  console.log(`  animtree  ${animtree.toFixed(2)} ms a frame`);
  console.log(`  Spine     ${spine.toFixed(2)} ms a frame, which is ${(spine / animtree).toFixed(2)} times as long`);
  if (animtree > spine) process.exitCode = 1;
} finally {
  await Promise.all([browser.close(), site.close()]);
}
