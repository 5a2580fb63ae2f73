import { expect, it } from 'vitest';
import { describeInBrowser } from '../../test/support/browser.ts';

const PATIENTLY = { timeout: 30_000 };

function column(page, name) {
  return page.locator(`[aria-label$=" ${name}"]`).evaluateAll((all) => all.map((one) => Number(one.value)));
}

async function phaseSpread(page) {
  const phases = await column(page, 'phase');
  return Math.max(...phases) - Math.min(...phases);
}

describeInBrowser('the kit sample', (open) => {
  it('blends by slider and by drag, in phase until it is set by hand, and flinches and steps', async () => {
    const page = await open('kit/', { deviceScaleFactor: 0.25 });
    await page.locator('#stage canvas').waitFor();
    await page.getByLabel('Speed', { exact: true }).fill('0.75');
    await expect.poll(() => column(page, 'weight'), PATIENTLY).toEqual([0, 0.5, 0.5, 0, 0]);
    expect(await phaseSpread(page)).toBeLessThan(1e-6);

    await page.locator('#space .handle').dragTo(page.locator('#space text', { hasText: 'sneak' }));
    await expect.poll(() => column(page, 'weight'), PATIENTLY).toEqual([0, 0, 0, 1, 0]);

    await page.getByLabel('Manual').check();
    await page.getByLabel('walk rate').fill('0');
    await expect.poll(() => phaseSpread(page), PATIENTLY).toBeGreaterThan(0.1);

    await page.getByLabel('Footstep sounds').check();
    const footsteps = async () => Number(await page.locator('#footsteps').textContent());
    await expect.poll(footsteps, PATIENTLY).toBeGreaterThan(await footsteps());

    const flinchIs = (amount) =>
      page.waitForFunction((text) => document.getElementById('flinch-amount').textContent === text, amount);
    // The checkbox that was clicked last still has the focus.
    await Promise.all([flinchIs('1.00'), page.keyboard.press('Space')]);
    expect(await page.getByLabel('Footstep sounds').isChecked()).toBe(true);
    await flinchIs('0.00');
    await Promise.all([flinchIs('1.00'), page.getByRole('button', { name: 'Flinch' }).click()]);
  });
});
