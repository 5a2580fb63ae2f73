import { expect, it } from 'vitest';
import { describeInBrowser } from './support/browser.ts';

// Without a GPU, the time goes into filling pixels.
const SMALL = { deviceScaleFactor: 0.25 };

/** Waits for a read-out. It looks at every change, since a state may last only a few frames. */
function shows(page, id, pattern) {
  return page.evaluate(
    ([id, source]) =>
      new Promise((resolve) => {
        const target = document.getElementById(id);
        const check = () => new RegExp(source).test(target.textContent) && resolve(target.textContent);
        new MutationObserver(check).observe(target, { childList: true });
        check();
      }),
    [id, pattern.source],
  );
}

const drawn = (page) => page.locator('canvas').screenshot();

describeInBrowser('the PixiJS samples', (open) => {
  it('steers the character, and its attack hits a bush', async () => {
    const page = await open('character/', SMALL);
    await shows(page, 'state', /Idle/);
    await shows(page, 'frame', /^[01]$/);
    const before = await drawn(page);

    await page.keyboard.down('ArrowDown');
    await shows(page, 'state', /Walk/);
    await shows(page, 'frame', /^[2-7]$/);
    await page.keyboard.up('ArrowDown');
    await shows(page, 'state', /Idle/);
    expect((await drawn(page)).equals(before)).toBe(false);

    await page.reload();
    await shows(page, 'state', /Idle/);
    await page.keyboard.press('ArrowRight');
    await shows(page, 'frame', /^1[23]$/);
    await Promise.all([shows(page, 'state', /Attack/), shows(page, 'frame', /^2[0-3]$/), page.keyboard.press('Space')]);
    await shows(page, 'state', /Idle/);
    expect(await page.innerText('#hits')).toBe('1');
  });

  it('runs, jumps and waves in the platformer', async () => {
    const page = await open('platformer/', SMALL);
    await shows(page, 'state', /Ground/);
    await Promise.all([shows(page, 'state', /Air/), page.keyboard.press('Space')]);
    await Promise.all([shows(page, 'waving', /yes/), page.keyboard.press('KeyE')]);
    await page.keyboard.down('ArrowRight');
    await shows(page, 'pace', /1\.00/);
    expect(Number(await shows(page, 'gems', /[1-9]/))).toBeGreaterThan(0);
  });

  it('resizes the crowd, and times it', async () => {
    const page = await open('crowd/', SMALL);
    await shows(page, 'shown', /300/);
    await page.fill('#count', '50');
    expect(await page.innerText('#shown')).toBe('50');
    expect(Number.parseFloat(await shows(page, 'each', /µs/))).toBeGreaterThan(0);
  });

  it('lists the samples on the index page', async () => {
    const page = await open('');
    await page.click('.card[href="/character/"]');
    expect(await page.innerText('nav [aria-current]')).toBe('Character');
  });
});
