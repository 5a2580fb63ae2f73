import { PNG } from 'pngjs';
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

/** How many pixels have the cream of the fox's face and the tip of its tail. */
async function cream(page) {
  const { data } = PNG.sync.read(await page.screenshot());
  return new Uint32Array(data.buffer, data.byteOffset, data.length / 4).filter((pixel) => pixel === 0xffdff3ff).length;
}

describeInBrowser('the PixiJS samples', (open) => {
  it('steers the character, and its attack hits a bush', async () => {
    const page = await open('character/', { deviceScaleFactor: 0.5 });
    await shows(page, 'state', /Idle/);
    await shows(page, 'frame', /^1$/);
    const fromTheFront = await cream(page);

    await page.keyboard.press('ArrowRight');
    await shows(page, 'frame', /^1[23]$/);
    await Promise.all([shows(page, 'state', /Attack/), shows(page, 'frame', /^2[0-3]$/), page.keyboard.press('Space')]);
    await shows(page, 'state', /Idle/);
    expect(await page.innerText('#hits')).toBe('1');

    await page.keyboard.down('ArrowUp');
    await shows(page, 'state', /Walk/);
    await shows(page, 'frame', /^(2[6-9]|3[01])$/);
    await page.keyboard.up('ArrowUp');
    await shows(page, 'frame', /^2[45]$/);
    expect(await cream(page)).toBeLessThan(fromTheFront / 2);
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
