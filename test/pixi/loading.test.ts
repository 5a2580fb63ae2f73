/** How an asset's pictures go through Pixi's `Assets`. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { PIXI_VERSIONS } from '../support/bundle.ts';
import { fixturePath } from '../support/projects.ts';
import { openStage } from './open.ts';

/** One red pixel. */
const BMP = 'Qk06AAAAAAAAADYAAAAoAAAAAQAAAAEAAAABABgAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAAAAD/AA==';
/** One pixel of #c83c28, in a PNG that says that its colours are Display P3. */
const WIDE =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAABGNJQ1AMDQABbgPj7wAAAAxJREFUeJxjOGGjAQAC/AEt/4M6VwAAAABJRU5ErkJggg==';
const PNG = readFileSync(fixturePath('view/tiles.png'));

function spriteAsset(url: string): string {
  return JSON.stringify({
    format: 'animtree',
    version: 1,
    resources: { picture: { type: 'Texture2D', url } },
    classes: { Texture2D: { defaults: {} } },
    nodes: [{ path: '.', type: 'Sprite2D', properties: { centered: false, texture: { resource: 'picture' } } }],
  });
}

const SHARING = JSON.stringify({
  ...JSON.parse(spriteAsset('')),
  resources: undefined,
  shared: { url: '../common.json', clips: [], resources: ['picture'], classes: [] },
});

const files = {
  'bmp.json': spriteAsset('dot.bmp'),
  'dot.bmp': Buffer.from(BMP, 'base64'),
  'wide.json': spriteAsset('wide.png'),
  'wide.png': Buffer.from(WIDE, 'base64'),
  'inline.json': spriteAsset(`data:image/bmp;base64,${BMP}`),
  'art/shared.json': spriteAsset('shared.png'),
  'art/shared.png': PNG,
  'art/versioned.json': spriteAsset('versioned.png'),
  'art/versioned.png': PNG,
  'packed/hero-a1.json': spriteAsset('skins/hero%20one.png'),
  'packed/hero-b2.png': PNG,
  'levels/one.json': SHARING,
  'levels/two.json': SHARING,
  'common.json': spriteAsset('art/common.png').replace('"animtree"', '"animtree-shared"'),
  'art/common.png': PNG,
};

describeInBrowser(
  'an asset',
  (open) => {
    describe.each(PIXI_VERSIONS)('on %s', (version) => {
      it('loads a BMP, finds pictures by a manifest or with its query, and leaves the game its own', async () => {
        const page = await openStage(open, { pixi: version, files });
        const requests: string[] = [];
        page.on('request', (request) => requests.push(request.url().replace('http://localhost/', '')));
        const seen = await page.evaluate(async () => {
          const assets = [
            { alias: 'people/hero.json', src: 'packed/hero-a1.json' },
            { alias: 'people/skins/hero one.png', src: 'packed/hero-b2.png' },
          ];
          const manifest = { bundles: [{ name: 'all', assets }] };
          await pixi.Assets.init({ manifest, preferences: { preferWorkers: false } });
          const own = await pixi.Assets.load({ alias: 'mine', src: 'art/shared.png' });
          const colors = [];
          for (const src of ['bmp.json', 'inline.json', 'art/shared.json', 'art/versioned.json?v=2', assets[0].alias]) {
            const view = await show(src);
            colors.push(...colorsAt([src.includes('/') ? 1 : 0, 0]), ...view.scene.asset.warnings);
            view.destroy();
            await pixi.Assets.unload(src);
          }
          const [one] = await Promise.all(['one', 'two'].map((name) => pixi.Assets.load(`levels/${name}.json`)));
          await pixi.Assets.unload('levels/one.json');
          await show('levels/two.json');
          colors.push(...colorsAt([1, 0]), ...one.warnings);
          return { colors, isKept: !own.destroyed && pixi.Assets.get('mine') === own };
        });
        expect(seen).toEqual({ colors: Array(6).fill('ff0000'), isKept: true });
        expect(requests.filter((url) => /\.png|common/.test(url))).toEqual([
          'art/shared.png',
          'art/versioned.png?v=2',
          'packed/hero-b2.png',
          'common.json',
          'art/common.png',
        ]);
      });

      it("ignores a picture's colour profile, as Godot does", async () => {
        const page = await openStage(open, { pixi: version, files });
        const colors = await page.evaluate(async () => {
          await show('wide.json');
          const asPixiLoadsIt = await pixi.Assets.load('wide.png?other');
          stage.addChild(new pixi.Sprite({ texture: asPixiLoadsIt, x: 1 }));
          return colorsAt([0, 0], [1, 0]);
        });
        expect(colors).toEqual(['c83c28', expect.not.stringMatching('c83c28')]);
      });
    });
  },
  { vite: false },
);
