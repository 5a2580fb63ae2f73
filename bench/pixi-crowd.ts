/** A crowd of SceneViews beside as many Spine characters, in Chromium. */
import { dirname, resolve } from 'node:path';
import { readCase } from '../cli/trace/case.ts';
import { launchChromium } from '../scripts/chromium.ts';
import { openBundle } from '../test/support/bundle.ts';
import type { Crowd } from './pixi-crowd/page.ts';
import { convertScene, inRepository } from './suite/assets.ts';
import { pageTimer } from './suite/browser.ts';
import { expectAtMost, report, spread } from './suite/report.ts';
import { ratios, takeTurns } from './suite/rounds.ts';

const [COUNT, FRAMES] = [1000, 10];
const MOST_OF_SPINES = 0.5;
const CROWDS: readonly Crowd[] = [
  'Spine',
  'animtree',
  'animtree, off screen',
  'animtree, standing still',
  'animtree, not shown',
];

const given = process.argv.slice(2);
const browser = await launchChromium();
try {
  for (const file of given.length > 0 ? given : [inRepository('bench/pixi-crowd/runner.case.json')]) {
    const testCase = readCase(file);
    const asset = convertScene(resolve(dirname(file), testCase.project), testCase.scene);
    const page = await openBundle(() => browser.newPage(), inRepository('bench/pixi-crowd/page.ts'));
    const { bones, vertices } = await page.evaluate((job) => gatherCrowds(job), { asset, testCase, count: COUNT });
    const timed = await pageTimer(page);
    const round = (crowd: Crowd) => () => page.evaluate((job) => takeFrames(...job), [crowd, FRAMES] as const);
    const costs = await takeTurns(Object.fromEntries(CROWDS.map((crowd) => [crowd, timed(round(crowd), FRAMES)])));
    await page.close();
    const figures = CROWDS.map((crowd) => [
      crowd,
      `${spread(costs[crowd], 'ms')}, ${spread(ratios(costs[crowd], costs.Spine))} of Spine's`,
    ]);
    const title = `A frame of ${COUNT} characters of ${bones} bones and ${vertices} vertices`;
    report(`${title}, in Chromium ${browser.version()}`, Object.fromEntries(figures));
    expectAtMost(MOST_OF_SPINES, ratios(costs.animtree, costs.Spine), "the share of Spine's time");
  }
} finally {
  await browser.close();
}
