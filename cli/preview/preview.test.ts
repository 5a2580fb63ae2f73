import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { resolve } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { buildPreview } from '../../scripts/build-preview.ts';
import { describeInBrowser } from '../../test/support/browser.ts';
import { animtree, editFile, inScratchFolder, ODD_STATES } from '../../test/support/cli.ts';
import { makeTemporaryFolder } from '../temporary-folder.ts';
import { type Preview, startPreview } from './server.ts';

inScratchFolder('workflow');

const pageFolder = makeTemporaryFolder();
let preview: Preview;

beforeAll(() => buildPreview(pageFolder));
afterAll(() => rmSync(pageFolder, { recursive: true }));
beforeEach(async () => {
  preview = await startPreview({ projectFolder: resolve('game'), pageFolder, ports: [0] });
});
afterEach(() => preview.close());

/** Sends the path exactly as it is given, which `fetch` would not. */
function get(path: string, options = {}) {
  return new Promise((done, failed) => {
    request(preview.url, { path, ...options }, async (response) => {
      done({ status: response.statusCode, body: Buffer.concat(await response.toArray()) });
    })
      .on('error', failed)
      .end();
  });
}

const sceneReply = async (path: string) => JSON.parse((await get(`/api/scene?${new URLSearchParams({ path })}`)).body);

describe('the server', () => {
  it("gives out a scene's pictures, and no other file", async () => {
    writeFileSync('secret.png', 'secret');
    cpSync('game/knight.tscn', 'outside.tscn');
    writeFileSync('game/art/unused.png', 'secret');
    const { url } = (await sceneReply('knight.tscn')).asset.resources['res://art/body.png'];
    expect(await get(url)).toEqual({ status: 200, body: readFileSync('game/art/body.png') });
    const others = [
      'knight.gd',
      'knight.tscn',
      'project.godot',
      'art/unused.png',
      '../secret.png',
      '..%2Fsecret.png',
      '%',
    ];
    for (const path of others.flatMap((name) => [`/${name}`, `/media/1/${name}`])) {
      expect([path, (await get(path)).status]).toEqual([path, 404]);
    }
    for (const path of ['../outside.tscn', resolve('outside.tscn'), 'knight.gd']) {
      expect(await sceneReply(path)).toEqual({ error: expect.stringContaining('The project has no scene') });
    }
    rmSync('game/art/body.png');
    symlinkSync(resolve('secret.png'), 'game/art/body.png');
    expect((await get(url)).status).toBe(404);
  });

  it('listens on loopback, and only reads for a page of its own', async () => {
    expect(new URL(preview.url).hostname).toBe('127.0.0.1');
    expect((await get('/api/scenes', { headers: { host: 'elsewhere.example' } })).status).toBe(403);
    expect((await get('/', { method: 'POST' })).status).toBe(405);
  });

  it('lists the scenes that are animated or broken', async () => {
    writeFileSync('game/still.tscn', '[gd_scene format=3]\n[node name="Still" type="Node2D"]');
    writeFileSync('game/torn.tscn', '[gd_scene format=3]\n[node name=');
    expect(JSON.parse((await get('/api/scenes')).body)).toEqual([
      { path: 'knight.tscn', kind: 'tree', nodes: 5 },
      { path: 'torn.tscn', kind: 'broken', nodes: 0 },
    ]);
  });

  it('moves on from a port that is taken, or says so', async () => {
    const options = { projectFolder: resolve('game'), pageFolder, ports: [Number(new URL(preview.url).port)] };
    await expect(startPreview(options)).rejects.toThrow(/Port \d+ is in use/);
    const second = await startPreview({ ...options, ports: [...options.ports, 0] });
    await second.close();
    expect(second.url).not.toBe(preview.url);
  });

  it('is not started for what is no scene', async () => {
    expect(await animtree('preview', 'game/knight.gd')).toMatchObject({
      code: 2,
      err: expect.stringContaining('neither'),
    });
    expect(await animtree('preview', 'nowhere')).toMatchObject({ code: 1, err: expect.stringContaining('no such') });
  });
});

describeInBrowser(
  'the page',
  (open) => {
    const PATIENTLY = { timeout: 60_000 };
    const state = (page, name: string) => page.locator('.machine').getByRole('button', { name, exact: true });
    const currentState = (page) => page.locator('.state[aria-current=true]').allTextContents();
    const weights = (page) => page.locator('.weight:visible').allTextContents();

    /** The fixture's picture is orange. */
    async function middleOfBody(page) {
      const { data, width } = PNG.sync.read(await page.locator('#viewport').screenshot());
      const xs = [];
      for (let i = 0; i < data.length; i += 4) if (data.readUInt32BE(i) === 0xff8000ff) xs.push((i / 4) % width);
      return xs.reduce((sum, x) => sum + x, 0) / xs.length;
    }

    async function openPaused() {
      const page = await open(preview.url, { viewport: { width: 1000, height: 640 } });
      await state(page, 'Idle').waitFor();
      await page.getByRole('button', { name: 'Pause' }).click();
      return page;
    }

    const step = (page, frames: number) =>
      page.evaluate((count) => {
        for (let i = 0; i < count; i++) document.getElementById('forward').click();
      }, frames);

    it('travels, blends, fires and scrubs back', async () => {
      const page = await openPaused();
      await page.getByRole('button', { name: 'Restart' }).click();
      await step(page, 60);
      await state(page, 'Move').click();
      await step(page, 6);
      await expect.poll(() => weights(page), PATIENTLY).toContain('idle0.50');
      expect(await page.locator('.state.fading').textContent()).toBe('Idle');
      await step(page, 54);

      await page.locator('#viewport').hover();
      await page.mouse.wheel(0, 1000);
      const before = await middleOfBody(page);
      await page.locator('.pad .cursor').hover();
      const pad = await page.locator('.pad').boundingBox();
      await page.mouse.down();
      await page.mouse.move(pad.x + pad.width + 20, pad.y + pad.height / 2, { steps: 2 });
      await page.mouse.up();
      await expect.poll(() => weights(page), PATIENTLY).toEqual(['right1.00']);
      expect(await middleOfBody(page)).toBeGreaterThan(before + 20);

      await page.getByRole('button', { name: 'Fire' }).click();
      await step(page, 30);
      await page.locator('#events').getByText('strike(2, "left")').waitFor();

      const { width } = await page.locator('#timeline').boundingBox();
      await page.locator('#timeline').click({ position: { x: width * 0.05, y: 20 } });
      await expect.poll(() => weights(page), PATIENTLY).toEqual(['idle1.00']);
      expect(await currentState(page)).toEqual(['Idle']);
      expect(await page.locator('#events').textContent()).not.toContain('strike');
      expect(await page.getByLabel('blend_position x').inputValue()).toBe('0');
    });

    it('keeps odd names as text, follows expressions and shows the way of a travel', async () => {
      const page = await openPaused();
      await page.getByLabel('health').fill('-1');
      await step(page, 2);
      await expect.poll(() => currentState(page), PATIENTLY).toEqual([ODD_STATES[0]]);
      await state(page, 'Idle').click();
      await step(page, 2);
      await expect.poll(() => currentState(page), PATIENTLY).toEqual([ODD_STATES[1]]);
      expect(await page.locator('.state.planned').allTextContents()).toEqual(['Idle', 'Move']);
      expect(await page.locator('#events').textContent()).toContain(ODD_STATES[0]);
      expect(await page.locator('img[onerror]').count()).toBe(0);
      const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
      expect(new Set(fetched.map((url) => new URL(url).origin))).toEqual(new Set([new URL(preview.url).origin]));
    });

    it('follows edits where it left off, and shows errors until they are mended', async () => {
      const page = await openPaused();
      await state(page, 'Move').click();
      await page.getByLabel('blend_position x').fill('-1');
      editFile('game/knight.tscn', 'Idle', 'Rest');
      await state(page, 'Rest').waitFor();
      await expect.poll(() => weights(page), PATIENTLY).toEqual(['left1.00']);

      editFile('game/moves.tres', 'length = 0.4', 'length = oops');
      await page.getByRole('alert').getByText('| length = oops').waitFor();
      expect(await page.getByRole('alert').textContent()).toMatch(/res:\/\/moves\.tres:\d+/);
      editFile('game/moves.tres', 'length = oops', 'length = 0.4');
      await page.getByRole('alert').waitFor({ state: 'hidden' });

      cpSync('game/knight.tscn', 'game/page & squire.tscn');
      await page.getByRole('link', { name: 'page & squire' }).click();
      await expect.poll(() => currentState(page), PATIENTLY).toEqual(['Rest']);
    });
  },
  { vite: false },
);
