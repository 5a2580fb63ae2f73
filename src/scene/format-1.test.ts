/** A file of the format's first version must open and play for ever. Neither it nor these values may change. */
import { readFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { fixturePath } from '../../test/support/projects.ts';
import { AnimationNodeTimeScale, parseAsset, type Resource } from '../index.ts';

const near = (...numbers: number[]) => numbers.map((number) => expect.closeTo(number, 2));

function open() {
  const json = JSON.parse(readFileSync(fixturePath('format-1/everything.anim.json'), 'utf8'));
  const scene = parseAsset(json, {
    customNodes: { 'res://pass.gd': () => new AnimationNodeTimeScale() },
  }).instantiate();
  const game = { speed: 0, hit: vi.fn(), onDone: vi.fn() };
  scene.node().bind(game);
  return { scene, game, sprite: scene.node('%Sprite') };
}

it('reads every kind of value', () => {
  const { scene, sprite } = open();
  const values = ['reach', 'stats', 'label', 'flag', 'nothing', 'scale'].map((name) => sprite.get(name));
  expect(values).toEqual([Infinity, new Map([['hp', 3]]), 'hero', true, null, [1, 1]]);
  expect(scene.asset.resources.get('res://a.png')?.get('width')).toBe(8);
  expect(scene.player('Player').getAnimation('all').getMarkerTime('half')).toBe(0.5);
});

it('plays every kind of track', () => {
  const { scene, game, sprite } = open();
  const player = scene.player('Player');
  const sounds = vi.fn();
  player.on('audio_key', ({ stream, startOffset, endOffset }) => sounds(stream.url, startOffset, endOffset));
  scene.advance(0.25);
  expect(['rotation', 'frame', 'skew'].map((name) => sprite.get(name))).toEqual(near(2, 2, 2));
  expect(sprite.get<Resource>('texture').url).toBe('b.png');
  const bone = ['position', 'rotation', 'scale'].flatMap((part) => scene.node('Rig').get<number[]>(`bones/0/${part}`));
  expect(bone.map(Math.abs)).toEqual(near(1, 2, 3, 0, 1, 0, 0, 2, 2, 2));
  expect(scene.node('Face').get('blend_shapes/smile')).toBe(0.5);
  expect([game.hit.mock.calls, sounds.mock.calls]).toEqual([[[1, 'left']], [['hit.ogg', 0.125, 0.25]]]);
  expect(scene.player('Inner').currentAnimation).toBe('rest');
  scene.advance(0.25);
  expect([game.onDone.mock.calls, player.currentAnimation, player.getBlendTime('all', 'rest')]).toEqual([
    [[7]],
    'rest',
    0.5,
  ]);
  expect(scene.asset.warnings).toEqual([]);
});

it('plays every kind of graph node', () => {
  const { scene, game } = open();
  const position = () => scene.node('Body').get('position');
  for (const delta of [0, 0.5]) scene.advance(delta);
  expect(position()).toEqual(near(0, 6));
  game.speed = 2;
  for (const delta of [0, 0, 0.25]) scene.advance(delta);
  expect([scene.tree().playback().getCurrentNode(), position()]).toEqual(['Mix', near(125, 2)]);
  expect(scene.asset.warnings).toEqual([]);
});
