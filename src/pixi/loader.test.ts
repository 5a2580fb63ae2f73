import '../../test/support/pixi.ts';
import { afterEach, expect, it, vi } from 'vitest';
import { assetParser } from './loader.ts';

afterEach(() => vi.unstubAllGlobals());

it.each([
  ['art/hero.json', 'http://localhost/game/art/hero.bin'],
  ['data:application/json,{}', 'hero.bin'],
])('resolves a URL against %s in a browser that has no URL.canParse', async (src, expected) => {
  vi.stubGlobal('document', { baseURI: 'http://localhost/game/' });
  vi.stubGlobal(
    'URL',
    class extends URL {
      static canParse = undefined;
    },
  );
  const json = { format: 'animtree', version: 1, resources: { a: { type: 'Resource', url: 'hero.bin' } } };
  const asset = await assetParser.parse(json, { src });
  expect(asset.resources.get('a').url).toBe(expected);
});
