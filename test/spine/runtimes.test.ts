import { build } from 'esbuild';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';

const RUNTIMES = [
  { name: '@esotericsoftware/spine-pixi-v8', core: '4.3', pixi: /^8\./, alias: {} },
  {
    name: '@pixi/spine-pixi 2.1.1',
    core: '4.2',
    pixi: /^8\.14\.3$/,
    alias: { '@esotericsoftware/spine-pixi-v8': '@pixi/spine-pixi', 'pixi.js': 'pixi.js-8.14' },
  },
  {
    name: '@pixi/spine-pixi 2.1.0',
    core: '4.2',
    pixi: /^8\.7\.0$/,
    alias: { '@esotericsoftware/spine-pixi-v8': 'spine-pixi-2.1.0', 'pixi.js': 'pixi.js-8.7' },
  },
];

function suite(open) {
  describe.each(RUNTIMES)('with $name', ({ core, pixi, alias }) => {
    let content: string;
    beforeAll(async () => {
      const entryPoints = ['test/spine/page.ts'];
      content = (await build({ entryPoints, alias, bundle: true, write: false, logLevel: 'error' })).outputFiles[0]
        .text;
    });

    async function start() {
      const page = await open('about:blank');
      await page.addScriptTag({ content });
      return (...args) => page.evaluate((given) => globalThis.run(...given), args);
    }

    it('blends, filters and adds', async () => {
      const run = await start();
      expect(await run('versions')).toEqual({ core, pixi: expect.stringMatching(pixi) });

      // At 7/8 of the way: setup + 0.75 × walk + 0.25 × run.
      for (const by of ['tree', 'kit']) {
        expect(await run('blend', by), by).toMatchObject({
          hip: { x: 0.875 * (0.75 * 8 + 0.25 * 24), y: 50 + 0.875 * (0.75 * 4 + 0.25 * -8) },
          leg: { rotation: -90 + 0.875 * (0.75 * 40 + 0.25 * 80) },
          torso: { rotation: 90 + 0.25 * -12 },
          arm: { rotation: 10 + 0.875 * 0.75 * -20 },
          before: [0, 0, 0],
          after: [255, 255, 255],
        });
      }

      const { frames, events } = await run('oneShot');
      for (const [waver, walker] of frames) expect(waver.legs).toEqual(walker.legs);
      expect(frames[30][0].legs).not.toEqual(frames[0][0].legs);
      expect(frames[30][0].arm).toBeCloseTo(130);
      expect(frames[79][0].arm).toBe(frames[79][1].arm);
      expect(events).toEqual(['hello', 'clink', 'step', 'step']);

      const [first, later] = await run('additive');
      expect(first).toMatchObject({ arm: { rotation: 10 - 10 + 1.5, scaleX: 2.25 }, hip: { y: 50 + 2 + 0.5 } });
      expect(later).toEqual(first);
    });

    it('lets go of a destroyed character', async () => {
      const run = await start();
      expect(await run('destroyInListener')).toEqual([true, true]);
      expect(await run('crowd')).toEqual({ listeners: 0, alive: 0 });
    });
  });
}

describeInBrowser('Spine in PixiJS', suite, { vite: false, flags: ['--js-flags=--expose-gc'] });
