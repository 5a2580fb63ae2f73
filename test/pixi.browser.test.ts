import { expect, it } from 'vitest';
import { describeInBrowser } from './support/browser.ts';
import { fixturePath } from './support/projects.ts';

const FIRST_FRAME = ['.rrr', '.rrr', '.rrr', '....'];

describeInBrowser(
  'animtree/pixi',
  (open) => {
    async function ready() {
      const page = await open('');
      await page.waitForFunction(() => 'look' in globalThis);
      return page;
    }

    it('loads through Assets, follows the ticker and the game, and unloads', async () => {
      const seen = await (await ready()).evaluate(async () => {
        const ticker = new pixi.Ticker();
        const asset = await pixi.Assets.load({ src: 'actor.anim.json', data: { audio: null } });
        const view = stage.addChild(new SceneView({ asset, ticker }));
        const first = look(4, 4);
        for (let time = 0; time <= 600; time += 50) ticker.update(time);
        const second = look(4, 4);
        view.scene.node('Body').set('flip_v', true);
        const flipped = look(4, 4);
        view.destroy();
        const texture = pixi.Assets.get(new URL('tiles.png', location.href).href);
        const isKept = !texture.destroyed && texture.source.scaleMode === 'linear';
        await pixi.Assets.unload('actor.anim.json');
        return { first, second, flipped, isKept, isFreed: texture.destroyed, listeners: ticker.count };
      });
      expect(seen).toEqual({
        first: FIRST_FRAME,
        second: ['gggg', 'bbbb', 'bbbb', '....'],
        flipped: ['....', 'bbbb', 'bbbb', 'gggg'],
        isKept: true,
        isFreed: true,
        listeners: 0,
      });
    });

    it('takes a trimmed and turned frame of a sheet for a picture, and warns of a file that is missing', async () => {
      const page = await ready();
      await page.route(/hum\.wav|tiles\.png/, (route) => route.fulfill({ status: 404 }));
      const seen = await page.evaluate(async () => {
        const canvas = new OffscreenCanvas(16, 16);
        const context = canvas.getContext('2d');
        for (const [color, ...area] of [
          ['#0f0', 0, 0, 16, 16],
          ['#f00', 5, 2, 3, 3],
          ['#00f', 5, 5, 2, 4],
        ]) {
          context.fillStyle = color;
          context.fillRect(...area);
        }
        const frame = {
          frame: { x: 5, y: 2, w: 7, h: 3 },
          rotated: true,
          trimmed: true,
          spriteSourceSize: { x: 1, y: 0, w: 7, h: 3 },
          sourceSize: { w: 8, h: 4 },
        };
        const sheet = new pixi.Spritesheet(pixi.Texture.from(canvas), { frames: { tiles: frame }, meta: { scale: 1 } });
        const data = { textures: await sheet.parse(), onWarning() {} };
        const asset = await pixi.Assets.load({ src: 'actor.anim.json', data });
        const view = stage.addChild(new SceneView({ asset, autoUpdate: false }));
        const first = look(4, 4);
        view.update(0.6);
        return { first, second: look(4, 4), warnings: asset.warnings };
      });
      expect(seen).toEqual({
        first: FIRST_FRAME,
        second: ['gggg', 'bbbb', 'bbbb', '....'],
        warnings: [expect.stringMatching(/res:\/\/hum\.wav" could not be loaded.*404/)],
      });
    });

    it('sets a Label in its rectangle, as plain text', async () => {
      const rows = await (await ready()).evaluate(async () => {
        const asset = await pixi.Assets.load({ src: 'actor.anim.json', data: { audio: null } });
        const view = stage.addChild(new SceneView({ asset, autoUpdate: false }));
        view.scene.node('Body').set('visible', false);
        view.scene.node('Name').set('visible', true);
        return look(64, 48);
      });
      const inked = rows.flatMap((row, y) => [...row].flatMap((pixel, x) => (pixel === 'r' ? { x, y } : [])));
      expect(inked.length).toBeGreaterThan(40);
      expect(inked.filter(({ x, y }) => x < 22 || y < 26)).toEqual([]);
    });

    it('sounds an audio key through Web Audio, from its start offset, at the volume of its player and bus', async () => {
      const levels = await (await ready()).evaluate(async () => {
        const context = new OfflineAudioContext(1, 8000, 8000);
        const audio = new WebAudioOutput(context);
        audio.bus('Feet').gain.value = 0.5;
        new SceneView({
          asset: await pixi.Assets.load({ src: 'actor.anim.json', data: { audio } }),
          autoUpdate: false,
        });
        const samples = (await context.startRendering()).getChannelData(0);
        return [0.3, 0.4].map((time) => samples[time * 8000]);
      });
      expect(levels).toEqual([expect.closeTo(0.5 * 0.1 * 0.5, 4), 0]);
    });

    it('leaves nothing behind of 1,000 characters', async () => {
      const page = await ready();
      const cycle = async () => {
        const asset = await pixi.Assets.load({ src: 'actor.anim.json', data: { audio: null } });
        const views = Array.from({ length: 1000 }, () => stage.addChild(new SceneView({ asset })));
        const { source } = views[0].getContainer('Body').triangles.texture;
        look(1, 1);
        globalThis.scenes = views.map((view) => new WeakRef(view.scene));
        for (const view of views) view.destroy();
        look(1, 1);
        const listeners = source.eventNames().reduce((sum, name) => sum + source.listenerCount(name), 0);
        return { listeners, ticking: pixi.Ticker.shared.count, textures: renderer.texture.managedTextures.length };
      };
      const session = await page.context().newCDPSession(page);
      const measure = async () => {
        const counts = await page.evaluate(cycle);
        await page.requestGC();
        const alive = await page.evaluate(() => scenes.filter((scene) => scene.deref()).length);
        return { ...counts, alive, heap: (await session.send('Runtime.getHeapUsage')).usedSize };
      };
      const cycles = [await measure(), await measure(), await measure(), await measure(), await measure()];
      const [before, last] = cycles.slice(-2);
      expect(last).toEqual({ ...before, ticking: 0, alive: 0, heap: expect.any(Number) });
      expect(last.listeners).toBeLessThan(20);
      // A leak grows the heap in every cycle, and newly compiled code only in some.
      const growth = cycles.slice(1).map(({ heap }, i) => heap - cycles[i].heap);
      expect(Math.min(...growth)).toBeLessThan(100_000);
    });
  },
  { vite: { root: fixturePath('view') } },
);
