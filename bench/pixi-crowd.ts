// Times a crowd of SceneViews against as many Spine characters, in Chromium:  tsx bench/pixi-crowd.ts [CASE] [COUNT]
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readCase } from '../cli/trace/case.ts';
import { stringifyAsset } from '../importers/index.ts';
import { convertFile } from '../importers/node.ts';
import { launchChromium } from '../scripts/chromium.ts';
import { openBundle } from '../test/support/bundle.ts';
import type { Side } from './pixi-crowd/page.ts';

const [WARM_UP_ROUNDS, ROUNDS, FRAMES_A_ROUND] = [6, 15, 10];
/** The share of Spine's time that the crowd may take. */
const GOAL = 0.5;
const SIDES: readonly Side[] = [
  'Spine',
  'animtree',
  'animtree, off screen',
  'animtree, standing still',
  'animtree, not shown',
];

const root = fileURLToPath(new URL('pixi-crowd', import.meta.url));
const [caseFile = resolve(root, 'runner.case.json'), count = '1000'] = process.argv.slice(2);
const testCase = readCase(caseFile);
const { asset } = await convertFile(testCase.scene, { projectFolder: resolve(dirname(caseFile), testCase.project) });

/** The lower quartile, the median and the upper quartile. */
function quartiles(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return [0.25, 0.5, 0.75].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
}

function describe(values: readonly number[]): string {
  const [low, median, high] = quartiles(values).map((value) => value.toFixed(2));
  return `${median} (${low} to ${high})`;
}

const browser = await launchChromium();
try {
  const page = await openBundle(() => browser.newPage(), resolve(root, 'page.ts'));
  const request = { asset: stringifyAsset(asset), testCase, count: Number(count) };
  const { bones, vertices } = await page.evaluate((request) => gatherCrowds(request), request);

  // The time that the page's thread has run for, unlike a clock's, leaves out what else the machine does.
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadTime = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN);
  };
  const times = SIDES.map((): number[] => []);
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [i, side] of SIDES.entries()) {
      const start = await threadTime();
      await page.evaluate(([side, frames]) => takeFrames(side, frames), [side, FRAMES_A_ROUND] as const);
      if (round >= 0) times[i].push(((await threadTime()) - start) / FRAMES_A_ROUND);
    }
  }

  console.log(`${count} characters of ${bones} bones and ${vertices} vertices, in Chromium ${browser.version()}.`);
  console.log(`Medians of ${ROUNDS} rounds, with their quartiles:`);
  const shares = times.map((own) => own.map((time, round) => time / times[0][round]));
  for (const [i, side] of SIDES.entries())
    console.log(`  ${side.padEnd(26)}${describe(times[i])} ms a frame, ${describe(shares[i])} of Spine's`);
  if (quartiles(shares[1])[1] > GOAL) process.exitCode = 1;
} finally {
  await browser.close();
}
