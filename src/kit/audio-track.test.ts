import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AudioTrack } from './audio-track.ts';

const steps = () =>
  new AudioTrack(
    [
      [0.5, 'right'],
      [0, 'left'],
      [0.9, 'scuff'],
    ],
    { length: 1 },
  );
const heard = (track, times, backward?) => times.map((time) => track.advance(time, backward).join());

describe('AudioTrack', () => {
  it('gives each sound once, in order, across the seam', () => {
    expect(heard(steps(), [0, 0, 0.5, 0.8, 0.1])).toEqual(['left', '', 'right', '', 'scuff,left']);
  });

  it('does not start again at the end of a clip that stops there', () => {
    expect(heard(steps(), [0.6, 1, 1])).toEqual(['left,right', 'scuff', '']);
  });

  it('runs backwards', () => {
    expect(heard(steps(), [0.95, 0.4, 0.8], true)).toEqual(['', 'scuff,right', 'left,scuff']);
  });

  it('joins a clip midway, or starts afresh, in silence', () => {
    const track = steps();
    track.reset(0.6);
    expect(track.advance(0.95)).toEqual(['scuff']);
    track.reset();
    expect(track.advance(0.95)).toEqual(['left', 'right', 'scuff']);
  });

  it('copes with no keys, no length and a leap, and refuses bad times', () => {
    expect(heard(new AudioTrack([], { length: 1 }), [0.5, 0.1])).toEqual(['', '']);
    expect(heard(new AudioTrack([[0, 'tick']], { length: 0 }), [0, 0])).toEqual(['tick', '']);
    expect(steps().advance(1e12)).toHaveLength(300);
    expect(() => steps().advance(Number.NaN)).toThrow('finite');
    expect(() => new AudioTrack([[2, 'late']], { length: 1 })).toThrow('from 0 to 1, not 2');
  });

  it('fires each key once a cycle for any split of the steps, wrapped or not', () => {
    // In twentieths of a second, so that steps often land on keys and on the seam, give or take rounding.
    const ticks = fc.uniqueArray(fc.nat(20), { minLength: 1 }).map((keys) => keys.sort((a, b) => a - b));
    const splits = fc.array(fc.nat(19), { size: 'medium' });
    fc.assert(
      fc.property(ticks, splits, fc.boolean(), (keys, split, wraps) => {
        const track = new AudioTrack(
          keys.map((tick) => [tick / 20, tick]),
          { length: 1 },
        );
        let time = 0;
        const sounds = [...split, 0.5].flatMap((step) => {
          time += step / 20;
          if (wraps) time %= 1;
          return track.advance(time);
        });
        const end = split.reduce((a, b) => a + b, 0);
        const cycles = Array.from({ length: end / 20 + 1 }, (_, cycle) =>
          keys.filter((tick) => cycle * 20 + tick <= end),
        );
        expect(sounds).toEqual(cycles.flat());
      }),
      { numRuns: 500 },
    );
  });
});
