import { describe, expect, it } from 'vitest';
import { playerScene, ramp } from '../../test/support/scenes.ts';
import { Animation, AnimationLibrary, AnimtreeError, parseAsset, type ValueInput } from '../index.ts';

function clipWith(type: number, ...keys: [number, ValueInput][]): Animation {
  const clip = new Animation();
  clip.trackSetPath(clip.addTrack(type), 'Body:x');
  for (const [time, value] of keys) clip.trackInsertKey(0, time, value);
  return clip;
}

const keysOf = (clip: Animation) =>
  Array.from({ length: clip.trackGetKeyCount(0) }, (_, key) => [
    clip.trackGetKeyTime(0, key),
    clip.trackGetKeyValue(0, key),
  ]);

describe('keys', () => {
  it('are set by their index, even where a file has two at one time', () => {
    const tracks = [{ type: 'value', path: 'Body:x', valueType: 'float', times: [0.5, 0.5], values: [1, 2] }];
    const { clip } = parseAsset({ format: 'animtree', version: 1, source: 'a', clips: { a: { length: 1, tracks } } });
    clip.trackSetKeyValue(0, 1, 9);
    expect(keysOf(clip).map(([, value]) => value)).toEqual([1, 9]);
  });

  it('stay in the order of their times, and one at the same time is replaced', () => {
    const clip = clipWith(Animation.TYPE_VALUE, [1, 10], [0, 0], [0.5, 7]);
    clip.trackSetKeyTransition(0, 1, 2);
    expect(clip.trackInsertKey(0, 0.5, 5)).toBe(1);
    clip.trackSetKeyTime(0, 0, 0.75);
    clip.trackSetKeyValue(0, 2, 11);
    expect(keysOf(clip).flat()).toEqual([0.5, 5, 0.75, 0, 1, 11]);
    expect(clip.trackGetKeyTransition(0, 0)).toBe(2);
    clip.trackRemoveKey(0, 1);
    expect(keysOf(clip).flat()).toEqual([0.5, 5, 1, 11]);
  });

  it('are found by time', () => {
    const clip = clipWith(Animation.TYPE_VALUE, [0.25, 0], [0.5, 1]);
    expect([0, 0.3, 0.9].map((time) => clip.trackFindKey(0, time))).toEqual([-1, 0, 1]);
    expect(clip.trackFindKey(0, 0.500001, Animation.FIND_MODE_APPROX)).toBe(1);
    expect(clip.trackFindKey(0, 0.500001, Animation.FIND_MODE_EXACT)).toBe(-1);
  });

  it('take vectors in any spelling, and copy them', () => {
    const scratch = [0, 0];
    const clip = clipWith(Animation.TYPE_VALUE, [0, scratch], [0.5, { x: 2, y: 4 }], [1, Float32Array.of(4, 4)]);
    scratch[0] = 99;
    expect([0.25, 0.75].flatMap((time) => clip.valueTrackInterpolate(0, time))).toEqual([1, 2, 3, 4]);
  });

  it('round once their type is named', () => {
    const clip = clipWith(Animation.TYPE_VALUE, [0, 0], [1, 3]);
    expect(clip.trackInterpolate(0, 0.25)).toBe(0.75);
    clip.valueTrackSetType(0, 'int');
    expect(clip.trackInterpolate(0, 0.25)).toBe(1);
  });

  it('interpolate as their kind of track does', () => {
    const turn = clipWith(Animation.TYPE_ROTATION_3D, [0, [0, 0, 0, 1]], [1, [0, 0, 1, 0]]);
    expect(turn.trackInterpolate(0, 0.5)).toEqual([0, 0, Math.SQRT1_2, Math.SQRT1_2].map((x) => expect.closeTo(x)));
    const curve = clipWith(Animation.TYPE_BEZIER);
    curve.bezierTrackInsertKey(0, 0, 0, [0, 0], [1 / 3, 0]);
    curve.bezierTrackInsertKey(0, 1, 64, [-1 / 3, 0]);
    expect(curve.trackInterpolate(0, 0.25)).toBeCloseTo(10, 1);
    expect(clipWith(Animation.TYPE_VALUE).trackInterpolate(0, 0)).toBeNull();
  });

  it('are refused with a wrong index or time, and nothing is lost', () => {
    const clip = clipWith(Animation.TYPE_VALUE, [0, 1]);
    expect(() => clip.trackInsertKey(-1, 0, 1)).toThrow('no track -1');
    expect(() => clip.trackRemoveKey(0, 1)).toThrow('no key 1');
    expect(() => clip.trackSetKeyTime(0, 0, Number.NaN)).toThrow(AnimtreeError);
    expect(() => Object.assign(clip, { length: Infinity })).toThrow(AnimtreeError);
    expect(keysOf(clip)).toEqual([[0, 1]]);
  });
});

it('keeps markers in the order of their times, one to a time', () => {
  const clip = new Animation();
  for (const [name, time] of Object.entries({ late: 0.9, early: 0.1, hit: 0.9 })) clip.addMarker(name, time);
  expect([clip.getMarkerNames(), clip.getMarkerAtTime(0.9)]).toEqual([['early', 'hit'], 'hit']);
  clip.removeMarker('early');
  expect(clip.hasMarker('early')).toBe(false);
});

it('makes a duplicate that is edited by itself', () => {
  const clip = ramp(0, 10, 2, Animation.LOOP_PINGPONG);
  clip.addMarker('half', 1);
  const copy = clip.duplicate();
  copy.trackSetKeyValue(0, 1, 20);
  copy.removeMarker('half');
  expect([copy.length, copy.loopMode, copy.trackInterpolate(0, 1)]).toEqual([2, 2, 10]);
  expect([clip.trackInterpolate(0, 1), clip.hasMarker('half')]).toEqual([5, true]);
});

describe('an edit in mid-play', () => {
  it.each<[string, (clip: Animation) => unknown, number]>([
    ['a key', (clip) => clip.trackSetKeyValue(0, 1, 100), 75],
    ['the length', (clip) => Object.assign(clip, { length: 0.625, loopMode: 1 }), 0],
    ['the interpolation', (clip) => clip.trackSetInterpolationType(0, Animation.INTERPOLATION_NEAREST), 0],
    ['the track’s switch', (clip) => clip.trackSetEnabled(0, false), 5],
    ['the track’s path', (clip) => clip.trackSetPath(0, 'Body:y'), 5],
    ['the track’s removal', (clip) => clip.removeTrack(0), 5],
  ])('to %s reaches every character at its next step', (_, edit, expected) => {
    const a = ramp(0, 10);
    const characters = [playerScene({ a }), playerScene({ a })];
    for (const { player } of characters) {
      player.play('a');
      player.advance(0.5);
    }
    edit(a);
    for (const { player, x } of characters) {
      player.advance(0.25);
      expect(x()).toBeCloseTo(expected);
    }
  });

  it('can swap the clip under its name', () => {
    const { player, library, x } = playerScene();
    player.play('a');
    player.advance(0.25);
    library.addAnimation('a', ramp(50, 60));
    player.advance(0.25);
    expect(x()).toBe(55);
  });
});

it('renames a library’s clip, but not over another', () => {
  const library = new AnimationLibrary({ walk: ramp(0, 1), run: ramp(0, 2) });
  expect(() => library.renameAnimation('walk', 'run')).toThrow('already');
  expect(() => library.removeAnimation('wlak')).toThrow('Did you mean "walk"?');
  library.renameAnimation('walk', 'amble');
  expect(library.getAnimationList()).toEqual(['amble', 'run']);
});
