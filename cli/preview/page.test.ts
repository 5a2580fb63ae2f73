import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { buildPreview } from '../../scripts/build-preview.ts';
import { describeInBrowser } from '../../test/support/browser.ts';
import { editFile, ODD_STATES } from '../../test/support/cli.ts';
import { fixturePath } from '../../test/support/projects.ts';
import { makeTemporaryFolder } from '../temporary-folder.ts';
import { type Preview, startPreview } from './server.ts';
import { findThree } from './three-files.ts';

const SIZE = { width: 1000, height: 640 };
/** The colour of the fixtures' picture. */
const ORANGE = 0xff8000ff;

const folder = makeTemporaryFolder();
const inProject = (path: string) => join(folder, 'game', path);
let preview: Preview;
let page: Page;
let shownFile: string;

const soon = (read) => expect.poll(read, { timeout: 30_000, interval: 20 });
const button = (name: string) => page.getByRole('button', { name, exact: true });
const state = (name: string) => page.locator('.machine').getByRole('button', { name, exact: true });
const currentState = () => page.locator('.state[aria-current=true]').allTextContents();
const weights = () => page.locator('.weight:visible').allTextContents();
const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

const step = (frames: number) =>
  page.evaluate((count) => {
    for (let i = 0; i < count; i++) document.getElementById('forward').click();
  }, frames);

/** Does something that makes the page load a scene, and waits until that is shown. */
async function reloading(cause: () => unknown) {
  const root = await page.locator('#nodes > li').elementHandle();
  await cause();
  await page.waitForFunction((old) => !old.isConnected, root);
}

/** Opens a scene afresh, paused on its first frame. */
async function show(name: string) {
  if (page.url().endsWith(`#${name}.tscn`)) await show('crowded');
  shownFile = inProject(`${name}.tscn`);
  await reloading(() => page.evaluate((hash) => location.assign(hash), `#${name}.tscn`));
}

/** Opens a small tab beside the page. It gets no WebGL, which is slow to start in software. */
async function openTab(scene: string) {
  const opened = page.waitForEvent('popup');
  await page.evaluate((hash) => void window.open(hash, '_blank', 'width=300,height=300'), `#${scene}`);
  const tab = await opened;
  await tab.getByRole('link', { name: 'knight' }).waitFor();
  return tab;
}

const save = () => reloading(() => appendFileSync(shownFile, '\n'));
const RELOADS = [save, () => reloading(() => button('Sound').click())];

/** The x of each pixel of a colour, in one of the view's canvases after its next drawing. */
async function pixels(isWanted = (color: number) => color === ORANGE, canvas = 0) {
  const url = await page.evaluate(async (index) => {
    dispatchEvent(new Event('resize'));
    await new Promise(requestAnimationFrame);
    return document.querySelectorAll<HTMLCanvasElement>('#viewport canvas')[index].toDataURL();
  }, canvas);
  const { data, width } = PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
  const xs = [];
  for (let i = 0; i < data.length; i += 4) if (isWanted(data.readUInt32BE(i))) xs.push((i / 4) % width);
  return xs;
}

async function middleOfBody() {
  const xs = await pixels();
  return xs.reduce((sum, x) => sum + x, 0) / xs.length;
}

const areaOfBody = async () => (await pixels()).length;

describeInBrowser(
  "the preview's page",
  (open) => {
    beforeAll(async () => {
      const pageFolder = join(folder, 'page');
      for (const fixture of ['workflow', 'preview']) cpSync(fixturePath(fixture), inProject(''), { recursive: true });
      cpSync(fixturePath('gltf/rig.glb'), inProject('rig.glb'));
      cpSync(inProject('knight.tscn'), inProject('edited.tscn'));
      await buildPreview(pageFolder);
      preview = await startPreview({
        projectFolder: inProject(''),
        pageFolder,
        threeFolder: findThree([]),
        ports: [0],
      });
      page = await open(`${preview.url}#knight.tscn`, { viewport: SIZE });
      await state('Idle').waitFor();
      await button('Pause').click();
      await page.context().addInitScript(() => Object.assign(window, { WebGLRenderingContext: undefined }));
    });
    afterAll(async () => {
      await preview?.close();
      rmSync(folder, { recursive: true });
    });

    it('travels, blends, fires and scrubs back', async () => {
      await show('knight');
      await step(60);
      await state('Move').click();
      await step(6);
      await soon(weights).toContain('idle0.50');
      expect(await page.locator('.state.fading').textContent()).toBe('Idle');
      await step(54);

      await page.locator('#viewport').hover();
      await page.mouse.wheel(0, 1000);
      const before = await middleOfBody();
      await page.locator('.pad .cursor').hover();
      const pad = await page.locator('.pad').boundingBox();
      await page.mouse.down();
      await page.mouse.move(pad.x + pad.width + 20, pad.y + pad.height / 2, { steps: 2 });
      await page.mouse.up();
      await soon(weights).toEqual(['right1.00']);
      expect(await middleOfBody()).toBeGreaterThan(before + 20);

      await page.getByRole('button', { name: 'Fire' }).click();
      await step(30);
      await page.locator('#events').getByText('strike(2, "left")').waitFor();

      const { width } = await page.locator('#timeline').boundingBox();
      await page.locator('#timeline').click({ position: { x: width * 0.05, y: 20 } });
      await soon(weights).toEqual(['idle1.00']);
      expect(await currentState()).toEqual(['Idle']);
      expect(await page.locator('#events').textContent()).not.toContain('strike');
      expect(await page.getByLabel('blend_position x').inputValue()).toBe('0');
    });

    it('keeps odd names as text, follows expressions and shows the way of a travel', async () => {
      await show('knight');
      await page.getByLabel('health').fill('-1');
      await step(2);
      await soon(currentState).toEqual([ODD_STATES[0]]);
      await state('Idle').click();
      await step(2);
      await soon(currentState).toEqual([ODD_STATES[1]]);
      expect(await page.locator('.state.planned').allTextContents()).toEqual(['Idle', 'Move']);
      expect(await page.locator('#events').textContent()).toContain(ODD_STATES[0]);
      expect(await page.locator('img[onerror]').count()).toBe(0);
      const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
      expect(new Set(fetched.map((url) => new URL(url).origin))).toEqual(new Set([new URL(preview.url).origin]));
    });

    it('follows edits where it left off, and shows errors until they are mended', async () => {
      await show('edited');
      await state('Move').click();
      await page.getByLabel('blend_position x').fill('-1');
      editFile(shownFile, 'Idle', 'Rest');
      await state('Rest').waitFor();
      await soon(weights).toEqual(['left1.00']);

      editFile(inProject('moves.tres'), 'length = 0.4', 'length = oops');
      await page.getByRole('alert').getByText('| length = oops').waitFor();
      expect(await page.getByRole('alert').textContent()).toMatch(/res:\/\/moves\.tres:\d+/);
      editFile(inProject('moves.tres'), 'length = oops', 'length = 0.4');
      await page.getByRole('alert').waitFor({ state: 'hidden' });

      cpSync(shownFile, inProject('page & squire.tscn'));
      await page.getByRole('link', { name: 'page & squire' }).click();
      await soon(currentState).toEqual(['Rest']);
    });

    it("keeps a Transition's input through a save and the Sound button", async () => {
      await show('stance');
      await button('east').click();
      await soon(weights).toEqual(['right1.00']);
      for (const reload of RELOADS) {
        await reload();
        await step(2);
        await soon(weights).toEqual(['right1.00']);
      }
    });

    it("keeps a player's clip, speed, blend time and position", async () => {
      const fields = () =>
        page.locator('#parameters input[type=range]').evaluateAll((all) => all.map(({ value }) => Number(value)));
      await show('named');
      await button('left').click();
      await page.getByRole('spinbutton', { name: 'speed_scale' }).fill('2');
      await page.getByRole('spinbutton', { name: 'blend time' }).fill('0.5');
      await page.getByRole('slider', { name: 'position' }).fill('0.25');
      for (const reload of RELOADS) {
        await reload();
        await soon(fields).toEqual([2, 0.5, 0.25]);
        await soon(weights).toEqual(['left1.00']);
      }
    });

    it('gives a clip that is chosen while paused a weight of 1', async () => {
      await show('named');
      await button('right').click();
      await soon(weights).toEqual(['right1.00']);
    });

    it('starts a scene that has only a sprite, and keeps the animation that is chosen', async () => {
      await show('frames');
      expect(await areaOfBody()).toBeGreaterThan(0);
      await step(40);
      expect(await areaOfBody()).toBe(0);
      await button('stare').click();
      for (const reload of RELOADS) {
        await reload();
        await soon(() => button('stare').getAttribute('aria-current')).toBe('true');
      }
    });

    it("keeps the graph's zoom", async () => {
      const transform = () =>
        page.evaluate(async () => {
          await new Promise(requestAnimationFrame);
          return document.querySelector('.machine > svg > g').getAttribute('transform');
        });
      await show('knight');
      const fitted = await transform();
      await page.locator('.machine').press('+');
      const zoomed = await transform();
      expect(zoomed).not.toBe(fitted);
      for (const reload of RELOADS) {
        await reload();
        await soon(transform).toBe(zoomed);
      }
    });

    it('keeps the focus through a save and a change of scene', async () => {
      await show('knight');
      await state('Move').focus();
      await save();
      expect(await focused()).toBe('Move');
      await reloading(() => page.getByRole('link', { name: 'stance' }).press('Enter'));
      expect(await focused()).toContain('stance');
    });

    it('fits the character and not its far bar, and pans and zooms by keys', async () => {
      await show('named');
      const [area, middle, { width }] = [
        await areaOfBody(),
        await middleOfBody(),
        await page.locator('#viewport').boundingBox(),
      ];
      expect(middle).toBeCloseTo(width / 2, -1);
      expect(area).toBeGreaterThan(150 ** 2);
      await page.locator('#viewport').press('ArrowRight');
      expect(await middleOfBody()).toBeCloseTo(middle - 40, 0);
      await page.locator('#viewport').press('-');
      expect((await areaOfBody()) / area).toBeCloseTo(0.64, 1);
      await page.keyboard.press('F');
      expect(await areaOfBody()).toBe(area);
    });

    it('restarts on R in either case', async () => {
      const time = () => page.locator('#time').textContent();
      await show('knight');
      for (const key of ['r', 'R']) {
        await step(6);
        await soon(time).toBe('0.10 s');
        await page.keyboard.press(key);
        await soon(time).toBe('0.00 s');
      }
    });

    it('draws nothing while it is paused and left alone', async () => {
      await show('named');
      const drawings = await page.evaluate(async () => {
        const context = document.querySelector<HTMLCanvasElement>('#timeline').getContext('2d');
        let count = 0;
        for (let frame = 0; frame < 12; frame++) {
          if (frame === 5) context.scale = () => count++;
          if (frame === 10) document.body.click();
          await new Promise(requestAnimationFrame);
        }
        delete context.scale;
        return count;
      });
      expect(drawings).toBe(1);
    });

    it('hides a node, on earlier frames and after a save too', async () => {
      await show('named');
      await step(3);
      expect(await page.locator('#nodes span').allTextContents()).toEqual(['Named', 'Body', 'Bar', 'AnimationPlayer']);
      await page.getByLabel('Show Body').uncheck();
      expect(await areaOfBody()).toBe(0);
      await button('Step back').click();
      expect(await areaOfBody()).toBe(0);
      await save();
      expect(await areaOfBody()).toBe(0);
      await page.getByLabel('Show Body').check();
      expect(await areaOfBody()).toBeGreaterThan(0);
    });

    it('prints no name over another in a crowded blend space', async () => {
      await show('crowded');
      const boxes = await page
        .locator('.pad text')
        .evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
      const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      expect(boxes.length).toBeGreaterThanOrEqual(4);
      expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
    });

    it('draws the meshes and the bones of a 3D character under a SubViewportContainer', async () => {
      const painted = async (canvas: number) => (await pixels((color) => (color & 0xff) > 200, canvas)).length;
      await show('portrait');
      expect(await painted(1)).toBeGreaterThan(500);
      expect(await painted(2)).toBe(0);
      await button('Shapes').click();
      expect(await painted(2)).toBeGreaterThan(50);
      await page.getByLabel('Children of SubViewport', { exact: true }).click();
      await page.getByLabel('Show SubViewport/Rig', { exact: true }).uncheck();
      expect(await painted(1)).toBe(0);
    });

    it('shows a level through its camera, under its HUD, or else all of it', async () => {
      await show('level');
      const { width } = await page.locator('#viewport').boundingBox();
      const spread = (xs: number[]) => xs.reduce((most, x) => Math.max(most, Math.abs(x / width - 0.5)), 0);
      expect(await middleOfBody()).toBeCloseTo(width / 2, -1);
      expect(spread(await pixels())).toBeLessThan(0.2);
      expect(spread(await pixels((color) => color === 0x0000ffff))).toBeCloseTo(0.48, 2);
      await button('Camera').click();
      expect(spread(await pixels())).toBeCloseTo(0.35, 2);
    });

    it('says that it is loading until a slow scene comes', async () => {
      const request = new Promise((arrived) => page.route('**/api/scene?*', arrived, { times: 1 }));
      const shown = show('knight');
      const route = await request;
      await page.getByText('Loading…').waitFor();
      await route.continue();
      await shown;
      await page.getByText('Loading…').waitFor({ state: 'hidden' });
    });

    it('opens at its top in a narrow window', async () => {
      const tab = await openTab('knight.tscn');
      expect(await tab.evaluate(() => [innerWidth < 900, scrollY])).toEqual([true, 0]);
      await tab.close();
    });

    it('follows a save in seven tabs, and goes on when the first has closed', async () => {
      const tabs = [];
      const hearsOf = async (name: string) => {
        cpSync(inProject('crowded.tscn'), inProject(`${name}.tscn`));
        for (const tab of tabs) await tab.getByRole('link', { name }).waitFor();
      };
      for (let i = 0; i < 6; i++) tabs.push(await openTab('missing.tscn'));
      await hearsOf('first');
      await page.goto('about:blank');
      await soon(() => tabs[0].evaluate(async () => (await navigator.locks.query()).pending.length)).toBe(5);
      await hearsOf('second');
    });
  },
  { vite: false, keepsPages: true },
);
