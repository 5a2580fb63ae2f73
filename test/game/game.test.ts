/** The sample game as it is built for a static host. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { PNG } from 'pngjs';
import { type PreviewServer, preview } from 'vite';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { buildGame } from '../../samples/game/build.ts';
import { describeInBrowser } from '../support/browser.ts';
import { missingForFirefox, openFirefox } from '../support/firefox.ts';
import { installDriver } from './driver.ts';

const outDir = mkdtempSync(join(tmpdir(), 'animtree-game-'));
const SMALL = { width: 480, height: 270 };
let server: PreviewServer;
let url: string;

beforeAll(async () => {
  await buildGame(outDir);
  // A host may put the folder at any path.
  const base = '/games/last-light/';
  server = await preview({ configFile: false, base, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  url = server.resolvedUrls.local[0];
});
afterAll(async () => {
  await server?.close();
  rmSync(outDir, { recursive: true });
});

/** The shares of a screenshot that have the yellow of the buttons, the cream of the moon and the fox's orange. */
function sharesOf(screenshot: Uint8Array) {
  const { data, width, height } = PNG.sync.read(Buffer.from(screenshot));
  const share = (color: number[], slack: number) => {
    let count = 0;
    for (let at = 0; at < data.length; at += 4) if (color.every((c, i) => Math.abs(data[at + i] - c) <= slack)) count++;
    return count / (width * height);
  };
  return { button: share([249, 189, 79], 2), moon: share([255, 243, 223], 2), fox: share([245, 140, 60], 20) };
}

function expectTitle(screenshot: Uint8Array) {
  const { button, moon, fox } = sharesOf(screenshot);
  expect(button).toBeGreaterThan(0.015);
  expect(moon).toBeGreaterThan(0.005);
  expect(fox).toBeGreaterThan(0.0005);
}

it('has at most 500 KB of JavaScript with Brotli, counting the chunks that it never fetches', () => {
  const scripts = readdirSync(outDir, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
  // The best quality is slow, and only makes the files smaller.
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9 };
  const sizes = scripts.map((file) => brotliCompressSync(readFileSync(join(outDir, file)), { params }).length);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  expect(total).toBeGreaterThan(100_000);
  expect(total).toBeLessThanOrEqual(500_000);
});

describeInBrowser(
  'the built game',
  (open) => {
    async function start(options) {
      const page = await open('about:blank', options);
      const warnings: string[] = [];
      page.on('console', (message) => message.text().startsWith('animtree') && warnings.push(message.text()));
      await page.addInitScript(installDriver);
      await page.goto(url);
      await page.waitForFunction('!!globalThis.game', null, { polling: 50 });
      const wait = (seconds) => page.evaluate((time) => driver.wait(time), seconds);
      const get = (path, property) => page.evaluate((address) => driver.get(...address), [path, property]);
      const menu = async () => (await get('Level/Menu', 'visible')) && get('Level/Menu/%Heading', 'text');
      await wait(1.5);
      return { page, warnings, wait, get, menu };
    }

    it('is played by the keyboard from its title to its end, and lost, and left', async () => {
      const { page, warnings, wait, get, menu } = await start({ viewport: SMALL });
      const press = async (key, seconds) => page.keyboard.press(key).then(() => wait(seconds));
      expectTitle(await page.screenshot());
      await press('Enter', 1);
      expect(await get('Level/Hero', 'position')).toEqual([140, expect.closeTo(528)]);

      await press('Escape', 0.1);
      expect(await menu()).toBe('Paused');
      const slime = await get('Level/Actors/Slime', 'position');
      await wait(0.5);
      expect(await get('Level/Actors/Slime', 'position')).toEqual(slime);
      await press('Escape', 0.1);
      expect(await get('Level/Actors/Slime', 'position')).not.toEqual(slime);

      await page.evaluate(() => driver.run());
      await wait(4);
      expect([await menu(), await get('Level/Beacon/Fire', 'visible')]).toEqual([false, true]);
      await wait(1.5);
      expect(await menu()).toBe('The beacon is lit!');
      const gems = await get('Level/Hud/%Gems', 'text');
      expect(Number(gems)).toBeGreaterThan(10);
      expect(await get('Level/Menu/%Detail', 'text')).toBe(`${gems} of 27 gems`);

      await press('Enter', 1);
      expect([await menu(), await get('Level/Hud/%Gems', 'text')]).toEqual([false, '0']);
      await page.evaluate(() => driver.run({ isCareless: true }));
      expect(await menu()).toBe('Lost in the dark');
      await press('ArrowDown', 0.1);
      await press('Enter', 2);
      expectTitle(await page.screenshot());
      expect(warnings).toEqual([]);
    });

    it('is played by touch, with two thumbs at once', async () => {
      const phone = { viewport: { width: 640, height: 300 }, hasTouch: true, isMobile: true };
      const { page, warnings, wait, get, menu } = await start(phone);
      const tap = async (path) => page.touchscreen.tap(...(await page.evaluate((to) => driver.middleOf(to), path)));
      expect(await page.isVisible('#pad')).toBe(false);
      await tap('Title/%Play');
      await wait(1);

      const touchPoints = [];
      for (const action of ['move_right', 'jump']) {
        const { x, y } = await page.evaluate(
          (name) => document.querySelector(`[data-action=${name}]`).getBoundingClientRect().toJSON(),
          action,
        );
        touchPoints.push({ x: x + 30, y: y + 30, id: touchPoints.length });
      }
      const session = await page.context().newCDPSession(page);
      await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
      await wait(0.4);
      const [x, y] = await get('Level/Hero', 'position');
      expect([x > 220, y < 380]).toEqual([true, true]);
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      await wait(1);
      expect(await get('Level/Hero', 'position:x')).toBeLessThan(x + 30);

      await tap('Level/Hud/Page/Pause');
      await wait(0.3);
      expect([await menu(), await page.isVisible('#pad')]).toEqual(['Paused', false]);
      await tap('Level/Menu/%Resume');
      await wait(0.1);
      expect([await menu(), warnings]).toEqual([false, []]);
    });
  },
  { vite: false },
);

const lacksFirefox = !!missingForFirefox() && !process.env.CI;
if (lacksFirefox) process.stderr.write(`Skipping the game in Firefox: ${missingForFirefox()}\n`);

it.skipIf(lacksFirefox)('starts and draws in Firefox', async () => {
  const page = await openFirefox();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  page.on('console', (message) => message.text().startsWith('animtree') && faults.push(message.text()));
  await page.setViewport(SMALL);
  await page.evaluateOnNewDocument(installDriver);
  await page.goto(url, { timeout: 0 });
  await page.waitForFunction('!!globalThis.game', { polling: 50, timeout: 90_000 });
  await page.evaluate('driver.wait(1.5)');
  expectTitle(await page.screenshot());
  await page.keyboard.press('Enter');
  await page.evaluate('driver.wait(1), driver.run({ untilX: 400 })');
  expect(await page.evaluate("driver.get('Level/Hud/%Gems', 'text')")).not.toBe('0');
  expect(faults).toEqual([]);
});
