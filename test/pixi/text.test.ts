/** What the films cannot show of text: other screens, old assets, a font that fails to load, and the pointer. */
import { expect, it } from 'vitest';
import { stringifyAsset } from '../../importers/index.ts';
import { describeInBrowser } from '../support/browser.ts';
import { PIXI_VERSIONS } from '../support/bundle.ts';
import { convertFiles } from '../support/projects.ts';
import { labelIn, richTextAsset, TEXT_PROJECT } from '../support/text.ts';
import { openStage } from './open.ts';

const font = TEXT_PROJECT['blocks.ttf'];
const labelAsset = (path: string) => stringifyAsset(convertFiles(labelIn(path, 'HI', { [path]: font })).asset);
const oldLabel = { path: '.', type: 'Label', properties: { text: 'Old', size: [40, 23] } };
const files = {
  'blocks.json': labelAsset('blocks.ttf'),
  'blocks.ttf': font,
  'broken.json': labelAsset('broken.ttf'),
  'broken.ttf': 'Not a font',
  'old.json': JSON.stringify({ format: 'animtree', version: 1, nodes: [oldLabel] }),
  'link.json': stringifyAsset(richTextAsset(`<a href=x> [url="go [on]"]Link[/url]${'\nMore'.repeat(9)}`)),
};

describeInBrowser(
  'text',
  (open) => {
    it.each(PIXI_VERSIONS)('is sharp, survives old assets and broken fonts, and has links, on %s', async (version) => {
      const page = await openStage(open, { pixi: version, files });
      const seen = await page.evaluate(async () => {
        const row = (y) => [...new Set(colorsAt(...Array.from({ length: 60 }, (_, x) => [x, y])))].sort();
        renderer.resize(220, 120);
        // At these scales the font's blocks are whole pixels, so any colour in between is blur.
        const view = await show('blocks.json', { scale: 1.5, x: 0.4 });
        const edges = [row(10)];
        view.scale = 3.5;
        for (let i = 0; i < 6; i++) renderer.render(stage);
        edges.push(row(20));
        const isInked = async (src) => (await show(src)) && row(12).length > 2;
        const drawn = [await isInked('old.json'), await isInked('broken.json')];
        return { edges, drawn, warnings: pixi.Assets.get('broken.json').warnings };
      });
      expect(seen).toEqual({
        edges: [
          ['404040', 'ffffff'],
          ['404040', 'ffffff'],
        ],
        drawn: [true, true],
        warnings: [expect.stringMatching(/broken\.ttf" could not be loaded/)],
      });

      await page.evaluate(async () => {
        document.body.style.margin = '0';
        document.body.append(renderer.canvas);
        const node = (await show('link.json')).scene.node();
        Object.assign(globalThis, { node, heard: [] });
        node.on('meta_clicked', (target) => heard.push(target));
        renderer.render(stage);
      });
      for (const x of [20, 105]) await page.mouse.click(x, 12);
      await page.mouse.wheel(0, 100);
      await page.waitForFunction(() => node.getStored('scroll_offset') === 12.5);
      expect(await page.evaluate(() => [heard, document.links.length])).toEqual([['go [on]'], 0]);
    });
  },
  { vite: false },
);
