/** A converted menu, under a real mouse and keyboard. */
import { expect, it } from 'vitest';
import { stringifyAsset } from '../../importers/index.ts';
import { convertFile } from '../../importers/node.ts';
import { describeInBrowser } from '../support/browser.ts';
import { PIXI_VERSIONS } from '../support/bundle.ts';
import { fixturePath } from '../support/projects.ts';
import { openStage } from './open.ts';

const files = { 'menu.json': stringifyAsset((await convertFile(fixturePath('menu/menu.tscn'))).asset) };

describeInBrowser(
  'a menu',
  (open) => {
    it.each(PIXI_VERSIONS)('is clicked and steered on %s', async (version) => {
      const page = await openStage(open, { pixi: version, files });
      // The view is twice the scene's size, and lies 10 pixels in.
      const at = (x: number, y: number): [number, number] => [10 + 2 * x, 10 + 2 * y];
      const look = () => page.evaluate((point) => [heard.splice(0), colorsAt(point)[0]], at(70, 50));
      await page.evaluate(async () => {
        document.body.style.margin = '0';
        document.body.append(renderer.canvas, document.createElement('input'));
        renderer.resize(700, 500);
        const view = await show('menu.json', { scale: 2, x: 10, y: 10 });
        Object.assign(globalThis, { view, heard: [] });
        view.scene.node().bind({ _on_play_pressed: () => heard.push('play') });
        view.scene.node('Rows/Level/Hard').on('toggled', (isOn) => heard.push(`hard ${isOn}`));
        view.scene.node('Rows/Volume').on('value_changed', (value) => heard.push(value));
      });
      // The first render shows it laid out, although it has never been advanced.
      expect(await look()).toEqual([[], '292929']);

      await page.mouse.click(...at(160, 50));
      expect(await look()).toEqual([['play'], 'ff0000']);
      expect(await page.evaluate(() => renderer.canvas.style.cursor)).toBe('pointer');
      await page.mouse.down();
      await page.mouse.move(...at(20, 20));
      await page.mouse.up();
      expect(await look()).toEqual([[], '292929']);

      for (const key of ['Enter', 'ArrowDown', 'ArrowRight', 'Space', 'Tab', 'ArrowRight'])
        await page.keyboard.press(key);
      expect((await look())[0]).toEqual(['play', 'hard true', 10]);
      await page.locator('input').press('ArrowRight');
      expect((await look())[0]).toEqual([]);

      await page.mouse.move(...at(150, 135));
      await page.mouse.wheel(0, 100);
      await page.waitForFunction(() => view.scene.node('Rows/Saves').get('scroll_vertical') === 5);
      // Quit is connected to the menu's own `hide`, and a hidden menu hears nothing.
      await page.mouse.click(...at(160, 180));
      await page.mouse.click(...at(160, 50));
      expect(await look()).toEqual([[], '404040']);
    });
  },
  { vite: false },
);
