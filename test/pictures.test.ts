import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { checkEntry, PAGE_FOLDER, readEntries } from '../scripts/pictures/check.ts';
import { compare } from '../scripts/pictures/compare.ts';
import { describeInBrowser } from './support/browser.ts';
import { fixturePath } from './support/projects.ts';

const folder = fixturePath('pictures');

describeInBrowser(
  'a SceneView',
  (open) => {
    it('draws each kind of node, and each rule of drawing, as Godot does', async () => {
      const page = await open('');
      const outcomes = [];
      for (const entry of readEntries(folder))
        outcomes.push(...(await checkEntry(page, folder, entry, '.out/pictures')));
      expect(outcomes).toHaveLength(21);
      expect(outcomes.filter(({ matches }) => !matches)).toEqual([]);
    });
  },
  { vite: { root: PAGE_FOLDER } },
);

it('tells a miss from a match', () => {
  const painted = (shade) => {
    const png = new PNG({ width: 20, height: 20 });
    for (let i = 0; i < 400; i++) png.data.fill(200 + shade(i % 20, Math.floor(i / 20)), i * 4, i * 4 + 4);
    return png;
  };
  const matches = (shade) =>
    compare(
      painted(() => 0),
      painted(shade),
    ).matches;
  expect(matches((x, y) => (x < 2 && y === 0 ? 25 : 8))).toBe(true);
  expect(matches((x, y) => (x < 3 && y === 0 ? 25 : 0))).toBe(false);
  expect(matches((x) => (x < 4 || x > 15 ? 9 : 0))).toBe(true);
  expect(matches((x, y) => (x < 5 && y < 5 ? 9 : 0))).toBe(false);
});
