import '../../../test/support/pixi.ts';
import { Texture } from 'pixi.js';
import { expect, it } from 'vitest';
import { loadFixture } from '../../../test/support/projects.ts';
import { loadMedia, SceneView } from '../index.ts';

/** The fixture, with an output that lists its voices. It autoplays `walk`, which has an audio key at 0. */
async function listen() {
  const voices = [];
  const play = (options) => {
    const voice = { ...options, isStopped: false };
    voices.push(voice);
    return {
      setVolume: (volume) => Object.assign(voice, { volume }),
      setPitch: (pitch) => Object.assign(voice, { pitch }),
      stop: () => Object.assign(voice, { isStopped: true }),
    };
  };
  const media = { textures: { tiles: Texture.WHITE }, audio: { load: async () => ({ duration: 0.5, play }) } };
  const view = new SceneView({
    asset: await loadMedia(await loadFixture('view/actor.tscn'), media),
    autoUpdate: false,
  });
  const run = (seconds) => {
    for (let i = 0; i < seconds * 100; i++) view.update(0.01);
  };
  return { view, scene: view.scene, voices, run };
}

it('plays an audio key between its offsets, each time round', async () => {
  const { voices, run } = await listen();
  run(0.2);
  expect(voices).toMatchObject([{ start: expect.closeTo(0.15), volume: 0.1, bus: 'Feet', isStopped: false }]);
  run(0.1);
  expect(voices[0].isStopped).toBe(true);
  run(0.8);
  expect(voices.map(({ isStopped }) => isStopped)).toEqual([true, false]);
});

it('fades a key’s sound with its clip, and cuts it off with the player', async () => {
  const { scene, voices, run } = await listen();
  scene.player().deterministic = true;
  scene.player().play('rest', 0.2);
  run(0.1);
  expect(voices[0].volume).toBeCloseTo(0.1 * 0.5, 1.5);
  scene.player().stop();
  expect(voices[0].isStopped).toBe(true);
});

it('follows keys of playing and volume_db', async () => {
  const { scene, voices, run } = await listen();
  scene.player().play('shout');
  voices.length = 0;
  run(0.5);
  expect(voices).toMatchObject([
    { isStopped: true, volume: 1 },
    { isStopped: false, volume: 0.1 },
  ]);
  run(0.2);
  expect(voices[1].isStopped).toBe(true);
});

it('follows method keys', async () => {
  const { scene, run } = await listen();
  scene.player().play('call');
  run(0.2);
  expect(scene.node('Voice').get('playing')).toBe(true);
  run(0.2);
  expect(scene.node('Voice').get('playing')).toBe(false);
});

it('plays for the game, and says when the sound has finished', async () => {
  const { scene, voices, run } = await listen();
  const node = scene.node('Voice');
  const finishes = [];
  node.on('finished', () => finishes.push(node.get('playing')));
  node.call('play', 0.25);
  node.set('pitch_scale', 2);
  node.set('volume_linear', 0.5);
  run(0.05);
  expect(voices.slice(1)).toMatchObject([{ start: 0.25, pitch: 2, volume: expect.closeTo(0.5) }]);
  voices[1].onEnd();
  expect(finishes).toEqual([false]);
});

it('varies the pitch of an AudioStreamRandomizer, and falls silent when destroyed', async () => {
  const { view, scene, voices } = await listen();
  for (let i = 0; i < 10; i++) scene.node('Grunts').set('playing', true);
  const pitches = voices.slice(1).map(({ pitch }) => pitch);
  expect(new Set(pitches.filter((pitch) => pitch >= 0.5 && pitch <= 2)).size).toBe(10);
  view.destroy();
  expect(voices.filter(({ isStopped }) => !isStopped)).toEqual([]);
});
