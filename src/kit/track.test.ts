import { describe, expect, it } from 'vitest';
import { near } from '../../test/support/weights.ts';
import { Animation } from '../constants.ts';
import { sampleTrack, Track, tracksOf } from './track.ts';

const track = (keys, handles?) => new Track('lamp', 'energy', null, keys, handles);

describe('Track', () => {
  it('interpolates numbers, pairs and colours, and clamps at both ends', () => {
    expect(
      [0, 1.5, 9].map((time) =>
        sampleTrack(
          track([
            [1, 10],
            [3, 30],
          ]),
          time,
        ),
      ),
    ).toEqual([10, 15, 30]);
    expect(
      sampleTrack(
        track([
          [0, [0, 8]],
          [1, [4, 0]],
        ]),
        0.25,
      ),
    ).toEqual([1, 6]);
    expect(
      sampleTrack(
        track([
          [0, [1, 0, 0, 1]],
          [2, [0, 0, 1, 0]],
        ]),
        1,
      ),
    ).toEqual([0.5, 0, 0.5, 0.5]);
    expect(sampleTrack(track([[0, 7]]), 5)).toBe(7);
  });

  it("follows a Bézier curve: with these handles, CSS's `ease`", () => {
    const handles = [
      [0, 0, 0.25, 0.1],
      [-0.75, 0, 0, 0],
    ];
    // At the curve's own parameter 0.5, x = (3 × 0.25 + 3 × 0.25 + 1) / 8 and y = (3 × 0.1 + 3 + 1) / 8.
    const ease = track(
      [
        [0, 0],
        [1, 1],
      ],
      handles,
    );
    expect([-1, 0.3125, 2].map((time) => sampleTrack(ease, time))).toEqual(near([0, 0.5375, 1]));
    expect(
      sampleTrack(
        track(
          [
            [0, [0, 5]],
            [1, [1, 6]],
          ],
          handles,
        ),
        0.3125,
      ),
    ).toEqual(near([0.5375, 5.5375]));
  });

  it('steps between two keys at one time', () => {
    const step = track([
      [0, 0],
      [1, 1],
      [1, 5],
      [2, 5],
    ]);
    expect([0.5, 1, 1.5].map((time) => sampleTrack(step, time))).toEqual([0.5, 5, 5]);
  });

  it('names the track and the fault', () => {
    expect(() => track([])).toThrow('The track "lamp:energy" cannot be sampled: it has no keys');
    expect(() =>
      track([
        [1, 0],
        [0, 0],
      ]),
    ).toThrow('key 1 is earlier');
    expect(() => track([[Number.NaN, 0]])).toThrow('key 0 is at NaN');
    expect(() => track([[0, 0]], [])).toThrow('four numbers for each key');
    expect(() =>
      sampleTrack(
        track([
          [0, [0, 0]],
          [1, 1],
        ]),
        0,
      ),
    ).toThrow('key 1 must be 2 finite number(s)');
    expect(() => sampleTrack(track([[0, 0]]), Number.NaN)).toThrow('finite');
  });

  it("reads a clip's tracks, as they were then, with their own interpolation", () => {
    const clip = new Animation();
    const add = (type, path) => clip.trackSetPath(clip.addTrack(type), path);
    add(Animation.TYPE_VALUE, 'Body/Sprite:frame');
    add(Animation.TYPE_BEZIER, 'Door:position:x');
    add(Animation.TYPE_POSITION_3D, 'Skeleton3D:hip');
    add(Animation.TYPE_METHOD, '.');
    clip.valueTrackSetUpdateMode(0, Animation.UPDATE_DISCRETE);
    for (const time of [0, 1]) {
      clip.trackInsertKey(0, time, time * 4);
      clip.bezierTrackInsertKey(1, time, time, [-0.25, 0], [0.25, 0]);
      clip.positionTrackInsertKey(2, time, [time, 0, 0]);
      clip.trackInsertKey(3, time, { method: 'step', args: [] });
    }
    const tracks = tracksOf(clip);
    clip.trackRemoveKey(2, 1);
    expect(tracks).toMatchObject([
      {
        target: 'Body/Sprite',
        property: 'frame',
        axis: null,
        keys: [
          [0, 0],
          [1, 4],
        ],
      },
      { target: 'Door', property: 'position', axis: 'x', handles: Array(2).fill([-0.25, 0, 0.25, 0]) },
      { target: 'Skeleton3D:hip', property: 'position', axis: null },
    ]);
    expect(tracks.flatMap((each) => sampleTrack(each, 0.5))).toEqual(near([0, 0.5, 0.5, 0, 0]));
  });
});
