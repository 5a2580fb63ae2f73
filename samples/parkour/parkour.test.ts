import { parseAsset } from 'animtree';
import { convertModel } from 'animtree/three';
import { Box3, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { describeInBrowser } from '../../test/support/browser.ts';
import { gaitClips } from '../three/mannequin/gaits.ts';
import { createMannequin } from '../three/mannequin/model.ts';
import { parkourClips } from './clips.ts';
import { MovementController } from './movement.ts';

describe('the movement controller', () => {
  const asset = parseAsset(
    convertModel(createMannequin(), [...gaitClips(), ...parkourClips()], { loop: ['idle', 'run', 'fall'] }),
  );

  /** Runs at one box, whose near face is at z = 3. Gives the states in order, with where the body entered each. */
  function runAt(length, height) {
    const scene = asset.instantiate();
    const movement = new MovementController(scene, [
      new Box3(new Vector3(-1, 0, 3), new Vector3(1, height, 3 + length)),
    ]);
    const feet = () => movement.position.clone().add(new Vector3(...scene.node('Skeleton3D').get('bones/0/position')));
    const entered = [];
    let longestStep = 0;
    while (movement.position.z < length + 9) {
      const before = feet();
      movement.update(1 / 240, true);
      longestStep = Math.max(longestStep, feet().distanceTo(before));
      if (movement.state !== entered.at(-1)?.state) entered.push({ state: movement.state, ...movement.position });
    }
    return { entered, states: entered.map(({ state }) => state), longestStep };
  }

  it.each([0.5, 1, 3])('vaults a box of %d m, and lands 1.1 m beyond it', (length) => {
    const { entered, states } = runAt(length, 0.9);
    expect(states).toEqual(['run', 'vault', 'run']);
    expect(entered[2].z).toBeCloseTo(3 + length + 1.1, 4);
  });

  it.each([2.1, 3.1])('climbs a wall of %d m with no jump, and drops off its far side', (height) => {
    const { entered, states, longestStep } = runAt(3, height);
    expect(states).toEqual(['run', 'climb', 'run', 'fall', 'land', 'run']);
    expect([entered[2].y, entered[2].z, entered[5].y]).toEqual([expect.closeTo(height, 4), expect.closeTo(3.5, 4), 0]);
    expect(longestStep).toBeLessThan(0.05);
  });
});

describeInBrowser('the parkour and three.js samples', (open) => {
  const small = { deviceScaleFactor: 0.25 };

  it('lands beyond boxes of three lengths, then climbs the wall', async () => {
    const page = await open('parkour/', small);
    await page.getByLabel('Game speed').fill('3');
    // The key works while the checkbox has the focus.
    await page.getByLabel('Run by itself').uncheck();
    await page.keyboard.down('KeyD');
    await page.waitForFunction(() => document.querySelectorAll('#landings li').length >= 3);
    const landings = await page.locator('#landings li').allTextContents();
    expect(landings.slice(0, 3)).toEqual(['0.50', '1.30', '2.60'].map((length) => `${length} m box: 1.10 m beyond`));
    await page.waitForFunction(() => document.getElementById('state').textContent === 'climb');
    expect(await page.locator('#climb-plot .edited').count()).toBe(3);
  });

  it('blends from a walk to a run under the wave, at the speed of the clips', async () => {
    const page = await open('three/', small);
    const shows = (id, text) =>
      page.waitForFunction(([id, text]) => document.getElementById(id).textContent === text, [id, text]);
    await shows('playing', 'walk, wave, smile');
    await page.getByLabel('smile').fill('0');
    await page.locator('#pad').click({ position: { x: (await page.locator('#pad').boundingBox()).width / 2, y: 2 } });
    await shows('speed', '3.6 m/s');
    expect((await page.locator('#playing').textContent()).split(', ')).toEqual(expect.arrayContaining(['run', 'wave']));

    await page.getByLabel('wave').click();
    await page.keyboard.down('ArrowDown');
    await shows('speed', '0.9 m/s');
  });
});
