import { describe, expect, it, vi } from 'vitest';
import { addCall, playerScene, ramp, ramps } from '../../test/support/scenes.ts';
import { AnimationLibrary, AnimtreeError, UnknownNameError } from '../index.ts';

describe('wrong input', () => {
  it('suggests the nearest clip, marker, library and property', () => {
    const walk = ramp(0, 1);
    walk.addMarker('step', 0.5);
    const { player } = playerScene({ walk, attack: ramp(0, 1) });
    player.addAnimationLibrary('moves', new AnimationLibrary());
    expect(() => player.play('Walk')).toThrow(UnknownNameError);
    expect(() => player.queue('atack')).toThrow('No animation "atack". Did you mean "attack"?');
    expect(() => player.setBlendTime('walk', 'attacks', 1)).toThrow('Did you mean "attack"?');
    expect(() => player.playSectionWithMarkers('walk', 'stop')).toThrow('Did you mean "step"?');
    expect(() => player.getAnimationLibrary('move')).toThrow('Did you mean "moves"?');
    expect(() => player.set('playback_speed', 2)).toThrow(UnknownNameError);
    expect(() => player.set('speedScale', 2)).toThrow('No property "speedScale". Did you mean "speed_scale"?');
  });

  it.each(['playing', 'assigned', 'delta', 'poses'])('has no property "%s", which is only its own', (name) => {
    expect(() => playerScene().player.get(name)).toThrow(UnknownNameError);
  });

  it.each([Number.NaN, Infinity, -Infinity, undefined as never])('refuses %s, and plays on', (bad) => {
    const { scene, player, x } = playerScene();
    player.play('a');
    player.advance(0.25);
    for (const attempt of [
      () => player.advance(bad),
      () => scene.advance(bad),
      () => player.seek(bad),
      () => Object.assign(player, { speedScale: bad }),
      () => player.setBlendTime('a', 'b', bad),
      () => player.play('b', -1, bad ?? Number.NaN),
      () => player.playSection('b', 0, bad ?? Number.NaN),
    ]) {
      expect(attempt).toThrow(AnimtreeError);
    }
    player.advance(0.25);
    expect(x()).toBe(5);
  });

  it('refuses an empty section, and one with no clip', () => {
    const { player } = playerScene();
    expect(() => player.setSection(0, 1)).toThrow('has no current animation');
    expect(() => player.playSection('a', 0.5, 0.5)).toThrow('must end after it starts');
    expect(player.isPlaying()).toBe(false);
  });

  it.each([1, 2] as const)('fires few keys in a huge step of loop mode %i', (loopMode) => {
    const { player, body, x } = playerScene({ a: addCall(ramp(0, 10, 1, loopMode), 'Body', 0.5, 'hit') });
    const hit = vi.fn();
    body.handle('hit', hit);
    player.play('a');
    for (const delta of [1e9 + 0.25, 1e300, -1e300]) player.advance(delta);
    expect(hit.mock.calls.length).toBeLessThanOrEqual(8);
    player.advance(0.1);
    expect(x()).toBeGreaterThanOrEqual(0);
    expect(x()).toBeLessThanOrEqual(10);
  });
});

describe('finished()', () => {
  it('settles when the clip ends', async () => {
    const { player } = playerScene();
    player.play('a');
    const finish = player.finished();
    player.advance(1);
    await expect(finish).resolves.toEqual({ reason: 'finished', name: 'a' });
  });

  it('waits for a named clip in the queue', async () => {
    const { player } = playerScene();
    player.play('a');
    player.queue('b');
    const finish = player.finished('b');
    player.advance(1);
    player.advance(1);
    await expect(finish).resolves.toEqual({ reason: 'finished', name: 'b' });
  });

  it('outlasts a pause, and a second play of the same clip', async () => {
    const { player } = playerScene();
    player.play('a');
    const finish = player.finished();
    player.advance(0.5);
    player.play('a');
    player.pause();
    player.play();
    player.advance(1);
    await expect(finish).resolves.toEqual({ reason: 'finished', name: 'a' });
  });

  type Parts = ReturnType<typeof playerScene>;
  it.each<[string, (parts: Parts) => unknown, string]>([
    ['another clip', ({ player }) => player.play('b', 0.2), 'interrupted'],
    ['stop', ({ player }) => player.stop(), 'interrupted'],
    ['deactivation', ({ player }) => player.set('active', false), 'interrupted'],
    [
      'a clip assigned in a pause',
      ({ player }) => [player.pause(), player.set('assigned_animation', 'b')],
      'interrupted',
    ],
    [
      'the removal of the clip',
      ({ library, scene }) => [library.removeAnimation('a'), scene.advance(0.1)],
      'interrupted',
    ],
    ['disposal', ({ scene }) => scene.dispose(), 'disposed'],
  ])('settles on %s', async (_, cut, reason) => {
    const parts = playerScene();
    parts.player.play('a');
    parts.player.advance(0.5);
    const finish = parts.player.finished();
    cut(parts);
    await expect(Promise.race([finish, 'pending'])).resolves.toMatchObject({ reason });
  });

  it('settles when the named clip is dropped from the queue, or the scene is disposed already', async () => {
    const { scene, player } = playerScene();
    player.play('a');
    player.queue('b');
    const finish = player.finished('b');
    player.play('c');
    await expect(finish).resolves.toEqual({ reason: 'interrupted', name: 'b' });
    scene.dispose();
    await expect(player.finished()).resolves.toMatchObject({ reason: 'disposed' });
  });
});

describe('listeners', () => {
  it('can start the next clip when one ends', () => {
    const { player, x } = playerScene();
    player.once('animation_finished', () => player.play('b'));
    player.play('a');
    player.advance(1);
    expect([x(), player.currentAnimation]).toEqual([10, 'b']);
    player.advance(0.5);
    expect(x()).toBe(105);
  });

  it('throw only once the step is whole, and all are heard', () => {
    const { player, x } = playerScene();
    const heard = vi.fn();
    player.once('animation_finished', () => JSON.parse('{'));
    player.on('animation_finished', heard);
    player.play('a');
    player.queue('b');
    expect(() => player.advance(1)).toThrow(SyntaxError);
    expect(heard.mock.calls).toEqual([['a']]);
    player.advance(0.5);
    expect(x()).toBe(105);
  });

  it('throw together', () => {
    const { player } = playerScene();
    for (const text of ['{', '[']) player.on('animation_started', () => JSON.parse(text));
    expect(() => player.play('a')).toThrow(AggregateError);
    expect(player.isPlaying()).toBe(true);
  });

  it('can unsubscribe while they are called', () => {
    const { player } = playerScene();
    const [first, second] = [vi.fn(() => off()), vi.fn()];
    const off = player.on('animation_started', first);
    player.on('animation_started', second);
    player.play('a');
    player.play('b');
    expect([first.mock.calls.length, second.mock.calls.length]).toEqual([1, 2]);
  });

  it('are stopped when they start each other without end', () => {
    const { player, x } = playerScene();
    const off = player.on('animation_started', (name) => player.play(name === 'a' ? 'b' : 'a'));
    expect(() => player.play('a')).toThrow('without end');
    off();
    player.play('c');
    player.advance(0.5);
    expect(x()).toBe(205);
  });

  it('are stopped when a deferred key fires itself without end', () => {
    const { player, body } = playerScene({ a: addCall(ramp(0, 10), 'Body', 0.5, 'again') });
    let calls = 0;
    const off = body.handle('again', () => ++calls < 1e6 && player.seek(0.5, true));
    player.play('a');
    expect(() => player.advance(0.6)).toThrow('without end');
    off();
    player.advance(0.1);
    expect(player.currentAnimationPosition).toBeCloseTo(0.6);
  });

  it.each([
    ['stop', 0],
    ['seek', 9],
  ])('can %s from an immediate key, and the step that they overtake writes nothing', (method, value) => {
    const { player, body, x } = playerScene({ a: addCall(ramp(0, 10), 'Body', 0.5, 'cut') });
    player.callbackModeMethod = 1;
    body.handle('cut', () => (method === 'stop' ? player.stop() : player.seek(0.9, true, true)));
    player.play('a');
    player.advance(0.6);
    expect(x()).toBeCloseTo(value);
  });

  it('can stop from an immediate key in the last step', () => {
    const { player, body } = playerScene({ a: addCall(ramp(0, 10), 'Body', 1, 'cut'), b: ramp(0, 1) });
    player.callbackModeMethod = 1;
    body.handle('cut', () => player.stop(true));
    player.play('a');
    player.advance(1);
    player.play('b');
    player.queue('a');
    player.play('a');
    expect([player.currentAnimation, player.getQueue()]).toEqual(['a', []]);
  });
});

describe('libraries', () => {
  it('plays one that is added in mid-clip, and fades into it', () => {
    const { player, x } = playerScene();
    player.play('a');
    player.advance(0.5);
    player.addAnimationLibrary('more', new AnimationLibrary({ still: ramp(1000, 1000) }));
    player.advance(0);
    expect([x(), player.getAnimationList()]).toEqual([5, ['a', 'b', 'c', 'more/still']]);
    player.play('more/still', 1);
    player.advance(0.5);
    player.advance(0);
    expect(x()).toBeCloseTo(505);
  });

  it('renames and removes one', () => {
    const { player } = playerScene({});
    player.addAnimationLibrary('old', new AnimationLibrary(ramps()));
    expect(() => player.addAnimationLibrary('old', new AnimationLibrary())).toThrow('already');
    player.renameAnimationLibrary('old', 'new');
    expect([player.getAnimationLibraryList(), player.hasAnimation('new/a')]).toEqual([['', 'new'], true]);
    player.removeAnimationLibrary('new');
    expect(player.getAnimationList()).toEqual([]);
  });

  it('stops when its clip is taken away', () => {
    const { scene, player, library, x } = playerScene();
    player.play('a');
    player.queue('b');
    player.advance(0.5);
    library.removeAnimation('a');
    scene.advance(0.25);
    expect([player.isPlaying(), player.currentAnimation, player.getQueue(), x()]).toEqual([false, '', [], 5]);
  });
});

it('reads and writes its properties by Godot’s names', () => {
  const { scene, player } = playerScene();
  player.set('speed_scale', 2);
  scene.node('Mixer').set('current_animation', 'b');
  scene.advance(0);
  scene.advance(0.25);
  expect([player.get('current_animation_position'), player.speedScale]).toEqual([0.5, 2]);
  expect(() => player.set('current_animation_length', 2)).toThrow('read-only');
});
