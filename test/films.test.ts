/** Plays the films that Godot 4.6.3 recorded. films/README.md says what they are. */
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { describeInBrowser } from './support/browser.ts';
import { checkFilm, filmNames, openFilmPage } from './support/films/check.ts';
import { cloudDifference, stillDifference } from './support/films/likeness.ts';

describeInBrowser(
  'films',
  (open) => {
    // The films of a folder share a page, since starting a renderer takes longer than most of them do.
    it.each([...new Set(filmNames().map((name) => name.split('/')[0]))])('of %s match', async (folder) => {
      const page = await openFilmPage(open);
      const names = filmNames().filter((name) => name.startsWith(`${folder}/${process.env.FILM ?? ''}`));
      const faults = [];
      for (const name of names) faults.push(...(await checkFilm(page, name)).map((fault) => `${name}: ${fault}`));
      expect(faults).toEqual([]);
    });
  },
  { vite: false },
);

it('forgives a picture a pixel of drift, but not a thing that is misplaced or miscoloured', () => {
  const box = (left: number, shade = 255) => {
    const png = new PNG({ width: 64, height: 32 });
    png.data.fill(0x40);
    for (let y = 4; y < 28; y++) png.data.fill(shade, (y * 64 + left) * 4, (y * 64 + left + 24) * 4);
    return png;
  };
  expect([stillDifference(box(8), box(9)), cloudDifference(box(8), box(9))]).toEqual([undefined, undefined]);
  expect(stillDifference(box(8), box(12))).toMatch(/pixels differ/);
  expect(stillDifference(box(8), box(8, 235))).toMatch(/patch/);
  expect(cloudDifference(box(8), box(24))).toMatch(/elsewhere/);
});
