import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, createServer } from 'vite';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { describeInBrowser } from '../../test/support/browser.ts';
import { editFile, inScratchFolder } from '../../test/support/cli.ts';
import animtree from './index.ts';

inScratchFolder('workflow');

const GAME = `
import knight from '../game/knight.tscn';
async function show(asset) {
  const { url } = asset.resources.get('res://art/body.png');
  const picture = url && (await createImageBitmap(await (await fetch(url)).blob()));
  document.body.textContent = asset.instantiate().player().getAnimation('idle').length + ' s, ' + picture?.width + ' px';
}
show(knight);
import.meta.hot?.accept('../game/knight.tscn', (module) => module && show(module.default));`;

beforeEach(() => {
  mkdirSync('web');
  writeFileSync('web/index.html', '<script type="module" src="./main.js"></script>');
  writeFileSync('web/main.js', GAME);
});

const config = (options = {}) => ({
  root: resolve('web'),
  configFile: false,
  logLevel: 'silent',
  plugins: [animtree(options)],
  resolve: { alias: { 'animtree/link': fileURLToPath(new URL('../../src/link.ts', import.meta.url)) } },
  optimizeDeps: { noDiscovery: true },
  server: { host: '127.0.0.1', port: 0 },
  build: { assetsInlineLimit: 0, minify: false },
});

it('builds with hashed pictures, and writes declarations', async () => {
  await build(config({ types: true }));
  const [picture, script] = readdirSync('web/dist/assets').sort();
  expect(picture).toMatch(/^body-[\w-]+\.png$/);
  expect(readFileSync(`web/dist/assets/${script}`, 'utf8')).toContain(`/assets/${picture}`);
  expect(readFileSync('game/knight.tscn.d.ts', 'utf8')).toContain('declare const asset: KnightAsset;');
});

it('inlines a picture whose name Vite cannot import', async () => {
  renameSync('game/art/body.png', 'game/art/#1 100%.png');
  editFile('game/knight.tscn', 'body.png', '#1 100%.png');
  await build(config());
  const [script] = readdirSync('web/dist/assets');
  expect(readFileSync(`web/dist/assets/${script}`, 'utf8')).toContain(
    `data:image/png;base64,${readFileSync('game/art/#1 100%.png', 'base64')}`,
  );
});

it('fails a strict build on a warning, with its place', async () => {
  renameSync('game/art', 'art');
  await expect(build(config({ strict: true }))).rejects.toThrow(
    'res://knight.tscn:5: the Texture2D res://art/body.png is missing.',
  );
  expect(existsSync('game/knight.tscn.d.ts')).toBe(false);
});

describeInBrowser(
  'the dev server',
  (open) => {
    async function openGame() {
      const server = await (await createServer(config())).listen();
      onTestFinished(() => server.close());
      return open(server.resolvedUrls.local[0]);
    }

    it('swaps the asset when a file that it needs is saved, and shows errors in the overlay', async () => {
      const page = await openGame();
      await page.getByText('2 s, 16 px').waitFor();
      await page.evaluate(() => Object.assign(window, { isSamePage: true }));
      editFile('game/moves.tres', 'length = 2.0', 'length = 3.0');
      await page.getByText('3 s, 16 px').waitFor();
      expect(await page.evaluate('window.isSamePage')).toBe(true);

      editFile('game/moves.tres', 'length = 3.0', 'length = oops');
      await page.locator('vite-error-overlay').getByText('| length = oops').waitFor();
      editFile('game/moves.tres', 'length = oops', 'length = 4.0');
      await page.getByText('4 s, 16 px').waitFor();
      expect(await page.locator('vite-error-overlay').count()).toBe(0);
    });

    it('picks up a picture that was missing', async () => {
      renameSync('game/art', 'art');
      const page = await openGame();
      await page.getByText('2 s, undefined px').waitFor();
      renameSync('art', 'game/art');
      await page.getByText('2 s, 16 px').waitFor();
    });
  },
  { vite: false },
);
