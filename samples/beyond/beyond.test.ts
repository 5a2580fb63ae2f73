import { expect, it } from 'vitest';
import { describeInBrowser } from '../../test/support/browser.ts';

describeInBrowser('the sample of what goes beyond Godot', (open) => {
  it('shows each feature doing better than the panel beside it', async () => {
    const page = await open('beyond/', { deviceScaleFactor: 0.25 });
    await page.locator('#events output', { hasText: /\d/ }).last().waitFor();
    const readOuts = async (id) => (await page.locator(`#${id} output`).allTextContents()).map(Number.parseFloat);

    const [plain, interruptible, inertial] = await readOuts('fades');
    expect(Math.min(interruptible, inertial)).toBeGreaterThan(0.5);
    expect(Math.max(interruptible, inertial)).toBeLessThan(plain / 5);
    const [ownClocks, inPhase] = await readOuts('phase');
    expect([ownClocks < 20, inPhase]).toEqual([true, 100]);
    expect(await readOuts('events')).toEqual([2, 1]);

    const plot = () =>
      page
        .locator('#fades figure canvas')
        .first()
        .evaluate((canvas) => canvas.toDataURL());
    await expect.poll(plot, { timeout: 30_000 }).not.toBe(await plot());
  });
});
