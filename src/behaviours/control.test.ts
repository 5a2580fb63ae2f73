import { expect, it } from 'vitest';
import { convertFiles, sceneText } from '../../test/support/projects.ts';
import { near } from '../../test/support/weights.ts';
import { parseAsset } from '../index.ts';
import { behaviours2d } from './index.ts';
import { ownViewport } from './viewport.ts';

const asset = parseAsset(
  convertFiles({
    'hud.tscn': sceneText(
      '[node name="Hud" type="Control"]\nanchor_right = 1.0\nanchor_bottom = 1.0',
      '[node name="Box" type="ColorRect" parent="."]\noffset_left = 10.0\noffset_right = 110.0\noffset_bottom = 40.0',
      '[node name="Half" type="ColorRect" parent="Box"]\nanchor_left = 0.5\nanchor_right = 1.0\nanchor_bottom = 1.0',
    ),
  }).asset,
);

function hud() {
  const scene = asset.instantiate({ use: behaviours2d });
  const rect = (path: string) => ['position', 'size'].flatMap((name) => scene.node(path).get(name));
  return { scene, rect, box: scene.node('Box') };
}

it('moves an edge by its offset, and has anchored children follow at once', () => {
  const { box, rect } = hud();
  box.set('offset_right', 210);
  expect([rect('Box'), rect('Box/Half')]).toEqual([
    [10, 0, 200, 40],
    [100, 0, 100, 40],
  ]);
});

it('turns a position and a size into offsets', () => {
  const { scene } = hud();
  const half = scene.node('Box/Half');
  half.set('position:x', 30);
  half.set('size', [20, 10]);
  expect(['left', 'right', 'bottom'].map((side) => half.get(`offset_${side}`))).toEqual([-20, -50, -30]);
});

it('grows to its minimum size in its grow direction, with the deferred calls', () => {
  const { scene, box, rect } = hud();
  box.set('grow_horizontal', 2);
  box.set('custom_minimum_size', [160, 0]);
  expect(rect('Box')).toEqual([10, 0, 100, 40]);
  scene.advance(0);
  expect(rect('Box')).toEqual([-20, 0, 160, 40]);
});

it('gives a hidden control its new minimum size once its parent moves', () => {
  const { scene, box, rect } = hud();
  scene.advance(0);
  scene.node('Box/Half').set('visible', false);
  scene.node('Box/Half').set('custom_minimum_size', [77, 54]);
  scene.advance(0);
  expect(rect('Box/Half')).toEqual([50, 0, 50, 40]);
  box.set('position', [0, 0]);
  expect(rect('Box/Half')).toEqual([50, 0, 77, 54]);
});

it("follows the window's size, in a spawned scene too", () => {
  const { scene, box, rect } = hud();
  const inner = box.addChild(asset.instantiate());
  expect([rect('.'), inner.node('.').get('size')]).toEqual([
    [0, 0, 1152, 648],
    [100, 40],
  ]);
  box.set('anchor_right', 0.5);
  ownViewport(scene.instance).resize(400, 300);
  expect(inner.node('.').get('size')).toEqual([300, 40]);
});

it('turns about a pivot that is a ratio of its size', () => {
  const { box } = hud();
  box.set('pivot_offset_ratio', [0.5, 0.5]);
  box.set('rotation', Math.PI);
  box.set('size:x', 60);
  expect(box.get('global_position')).toEqual(near([70, 40]));
});

it('keeps its rectangle while a number is not finite, and goes on afterwards', () => {
  const { scene, box, rect } = hud();
  box.set('offset_right', Number.NaN);
  box.set('custom_minimum_size', [0, Infinity]);
  scene.advance(0);
  expect(rect('Box')).toEqual([10, 0, 100, 40]);
  box.set('position', [5, 5]);
  expect(rect('Box')).toEqual([5, 5, 100, 40]);
});

it('goes on from a snapshot', () => {
  const { scene, box, rect } = hud();
  const snapshot = scene.snapshot();
  box.set('size', [300, 300]);
  scene.restore(snapshot);
  box.set('position', [0, 0]);
  expect(rect('Box')).toEqual([0, 0, 100, 40]);
});
