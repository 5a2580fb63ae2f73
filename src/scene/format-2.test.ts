/** Assets and snapshots of version 2 must open and play for ever. Neither the files nor these values may change. */
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fixturePath } from '../../test/support/projects.ts';
import { controls, labels, updateLayout } from '../controls/index.ts';
import { behaviours2d, parseAsset, withShared } from '../index.ts';
import { particles } from '../particles/index.ts';
import { getColliders, tileLayerOf, tileMaps } from '../tiles/index.ts';

const load = (path) => JSON.parse(readFileSync(fixturePath(path), 'utf8'));
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 3));

function openLevel() {
  const json = load('format-2/level.anim.json');
  const asset = parseAsset(withShared(json, load(`format-2/${json.shared.url}`)));
  const scene = asset.instantiate({ use: [...behaviours2d, tileMaps, particles, controls, labels] });
  scene.node('Hero').bind({ airborne: false });
  return scene;
}

it('reads the settings, the cells and their shapes, a shader and a theme', () => {
  const scene = openLevel();
  const ground = scene.node('Ground');
  expect([scene.asset.engine, scene.asset.settings.get('display/window/stretch/aspect')]).toEqual([
    '4.6',
    'keep_height',
  ]);
  expect(tileLayerOf(ground).getUsedRect()).toEqual([0, 6, 98, 8]);
  expect([tileLayerOf(ground).getUsedCells().length, getColliders(ground).length]).toEqual([468, 420]);
  expect(scene.node('Hero/Rig').get('material:shader_parameter/flash')).toBe(0);
  scene.node('Menu').set('visible', true);
  updateLayout(scene);
  expect(scene.node('Menu/Shade').get('size')).toEqual([960, 540]);
  expect(scene.asset.warnings).toEqual([]);
});

it('plays a clip of its own, and one from the shared file', () => {
  const scene = openLevel();
  scene.player('Cutscene').play('ending');
  for (const delta of [0, 0.35]) scene.advance(delta);
  expect(scene.node('Hero/Camera2D').get('drag_top_margin')).toBeCloseTo(0.45 * 0.65);
  expect(scene.player('Lanterns/Lantern1/AnimationPlayer').getAnimation('burn').getTrackCount()).toBeGreaterThan(0);
});

it('plays a track in the compact form', () => {
  const scene = parseAsset(load('format-2/compact.anim.json')).instantiate();
  scene.player().play('slide');
  for (const delta of [0, 0.5]) scene.advance(delta);
  expect(scene.node('Prop').get('position')).toEqual(near(1.125, 0, -0.25));
});

it('goes on from a snapshot', () => {
  const { snapshot, later } = load('snapshot-2/saved.json');
  const scene = openLevel();
  scene.restore(snapshot);
  expect([scene.paused, scene.timeScale]).toEqual([true, 0.5]);
  expect(scene.node().getNodeOrNull('Bushes/Bush1')).toBeNull();
  expect(scene.getNodesInGroup('lit').map(({ name }) => name)).toEqual(['Lantern2']);
  expect(tileLayerOf(scene.node('Ground')).getCellSourceId([0, 11])).toBe(-1);
  scene.paused = false;
  for (let frame = 0; frame < later.frames; frame++) scene.advance(1 / 60);
  for (const [path, property, value] of later.values) {
    expect([scene.node(path).get(property)].flat(), `${path}:${property}`).toEqual(near(...[value].flat()));
  }
});
