import { expect, it } from 'vitest';
import { describeInBrowser } from '../../test/support/browser.ts';

const PATIENTLY = { timeout: 30_000 };

describeInBrowser('the Spine sample', (open) => {
  it("walks, waves, and hears Spine's events", async () => {
    const page = await open('spine/', { deviceScaleFactor: 0.25 });
    await page.locator('#waving', { hasText: 'no' }).waitFor();
    await expect.poll(async () => Number(await page.textContent('#footsteps')), PATIENTLY).toBeGreaterThan(0);
    await page.getByRole('button', { name: 'Wave' }).click();
    await expect.poll(() => page.textContent('#said'), PATIENTLY).toBe('Hello!');
    await expect.poll(() => page.textContent('#waving'), PATIENTLY).toBe('no');

    // The keys are the game's after a click on a control, and the control's after a Tab to it.
    await page.locator('#speed').click();
    const speed = await page.locator('#speed').inputValue();
    await page.keyboard.down('ArrowDown');
    await expect.poll(() => page.locator('#sneak').inputValue(), PATIENTLY).toBe('1');
    await page.keyboard.up('ArrowDown');
    expect(await page.locator('#speed').inputValue()).toBe(speed);
    await page.locator('#speed').click();
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowLeft');
    expect(Number(await page.locator('#sneak').inputValue())).toBeLessThan(1);
  });
});
