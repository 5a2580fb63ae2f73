import { expect, it } from 'vitest';
import { loadFixture } from '../../test/support/projects.ts';
import { near } from '../../test/support/weights.ts';
import { createScene } from '../index.ts';
import { aliases, behaviours2d } from './index.ts';

const arm = () =>
  createScene(
    [
      { path: 'Arm', type: 'Node2D', properties: { position: [10, 0], rotation: Math.PI / 2, rotation_degrees: 0 } },
      { path: 'Arm/Hand', type: 'Node2D', properties: { position: [5, 0], global_position: [0, 0] } },
    ],
    { use: [aliases] },
  );

it('reads and writes through an alias at once', async () => {
  const sprite = (await loadFixture('pictures/sprites.tscn')).instantiate({ use: [aliases] }).node('Frame');
  expect(sprite.get('frame_coords')).toEqual([1, 1]);
  sprite.set('frame_coords:x', 3);
  expect(sprite.get('frame')).toBe(7);
  sprite.set('frame_coords', [4, 0]);
  expect(sprite.get('frame_coords')).toEqual([3, 1]);
  sprite.set('rotation_degrees', 30);
  expect([sprite.get('rotation'), sprite.get('rotation_degrees')]).toEqual([expect.closeTo(Math.PI / 6), 30]);
  sprite.set('transform', [0, 2, 3, 0, 7, 8]);
  expect([sprite.get('position'), sprite.get('scale'), sprite.get('rotation_degrees')]).toEqual([[7, 8], [2, -3], 90]);
});

it('gives global positions, in a scene made in code too', () => {
  const hand = arm().node('Arm/Hand');
  expect(hand.get('global_position')).toEqual(near([10, 5]));
  hand.set('global_position:x', 0);
  expect(hand.get('position')).toEqual(near([5, 10]));
});

it('tells a watcher of a global position when a parent has moved, and only then', () => {
  const scene = arm();
  const heard = [];
  scene.node('Arm/Hand').watch('global_position', (position) => heard.push(position));
  scene.advance(0.1);
  scene.node('Arm').set('rotation_degrees', 0);
  scene.advance(0.1);
  scene.advance(0.1);
  expect(heard).toEqual([[15, 0]]);
});

it.each([
  ['ik', 'Ccd/A/B/C', 'global_transform'],
  ['ik', 'TwoBoneHalf/A/B', 'global_transform'],
  ['transforms', 'TargetNoScale', 'global_transform'],
  ['transforms', 'Path/Looping', 'position'],
  ['playing', 'Sprite', 'frame_progress'],
])('carries on from a snapshot of %s.tscn, at %s', async (name, path, property) => {
  const asset = await loadFixture(`pictures/${name}.tscn`);
  const [original, copy] = [0, 1].map(() => asset.instantiate({ use: behaviours2d }));
  const play = (scene) =>
    Array.from({ length: 15 }, () => {
      scene.advance(1 / 60);
      return scene.node(path).get(property);
    }).flat();
  if (name === 'playing') original.node(path).call('play', 'hit', 0.3);
  play(original);
  copy.restore(JSON.parse(JSON.stringify(original.snapshot())));
  const expected = play(original);
  expect(new Set(expected).size).toBeGreaterThan(10);
  expect(play(copy)).toEqual(near(expected, 8));
});

it('names the animations of an AnimatedSprite2D when it is asked for another', async () => {
  const sprite = (await loadFixture('pictures/playing.tscn')).instantiate({ use: behaviours2d }).node('Sprite');
  expect(() => sprite.call('play', 'rnu')).toThrow(/rnu.*run/);
});
