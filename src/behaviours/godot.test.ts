import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { fixturePath, loadFixture } from '../../test/support/projects.ts';
import { AnimationMixer } from '../index.ts';
import { behaviours2d } from './index.ts';

const recorded = JSON.parse(readFileSync(fixturePath('pictures/recorded.json'), 'utf8'));

it.each(['transforms', 'ik'])('puts the nodes of %s.tscn where Godot does, with no renderer', async (name) => {
  const scene = (await loadFixture(`pictures/${name}.tscn`)).instantiate({ use: behaviours2d });
  const frames = Object.keys(recorded[name]).map(Number);
  const misses = [];
  const player = scene.player();
  player.callbackModeProcess = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL;
  for (let frame = 0; frame <= Math.max(...frames); frame++) {
    player.advance(1 / 60);
    scene.advance(1 / 60);
    for (const [path, expected] of Object.entries(recorded[name][frame] ?? {})) {
      const actual = scene.node(path).get('global_transform');
      if (!expected.every((number, i) => Math.abs(number - actual[i]) < 0.005))
        misses.push({ frame, path, expected, actual });
    }
  }
  expect(frames).toHaveLength(5);
  expect(misses).toEqual([]);
});

it('plays an AnimatedSprite2D as Godot does, signals and all', async () => {
  const scene = (await loadFixture('pictures/playing.tscn')).instantiate({ use: behaviours2d });
  const sprite = scene.node('Sprite');
  const signals = [];
  for (const name of ['animation_changed', 'animation_finished', 'animation_looped', 'frame_changed']) {
    sprite.on(name, () => signals.push(name));
  }
  const { calls, frames } = recorded.playing;
  for (const [frame, expected] of frames.entries()) {
    const [method, ...args] = calls[frame] ?? [];
    if (method === 'set') sprite.set(...args);
    else if (method) sprite.call(method, ...args);
    scene.advance(1 / 60);
    const state = [sprite.get('animation'), sprite.get('frame'), sprite.call('is_playing'), signals.splice(0)];
    expect([...state, sprite.get('frame_progress')], `frame ${frame}`).toEqual(
      expected.with(4, expect.closeTo(expected[4], 3)),
    );
  }
});
