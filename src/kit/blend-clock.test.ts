import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { between } from '../../test/support/weights.ts';
import { AudioTrack } from './audio-track.ts';
import { BlendClock } from './blend-clock.ts';

const control = (length) => ({ length, pose: vi.fn() });

describe('BlendClock', () => {
  it('wraps each time at its length, either way, and poses every control', () => {
    const [clock, legs, torso] = [new BlendClock(), control(1), control(1)];
    for (let step = 0; step < 3; step++)
      clock.advance(
        [
          ['walk', [legs, torso], 2],
          ['back', control(2), -1],
        ],
        0.25,
      );
    expect(legs.pose.mock.calls).toEqual([[0.5], [0], [0.5]]);
    expect(torso.pose.mock.calls).toEqual(legs.pose.mock.calls);
    expect(clock.timeOf('back')).toBe(1.25);
  });

  it('forgets a clip that leaves, and advances it from 0 when it returns', () => {
    const clock = new BlendClock();
    clock.advance([['walk', control(1)]], 0.5);
    clock.advance([], 0.1);
    expect([clock.has('walk'), clock.timeOf('walk')]).toEqual([false, 0]);
    clock.advance([['walk', control(1)]], 0.125);
    expect(clock.timeOf('walk')).toBe(0.125);
  });

  it('brings a newcomer into phase, and leaves alone a clip that `sync` does not name', () => {
    const clock = new BlendClock();
    clock.advance([['walk', control(2)]], 0.5);
    const clips = [
      ['run', control(1)],
      ['walk', control(2)],
      ['wave', control(4)],
    ] as const;
    clock.advance(clips, 0.25, { sync: { walk: 0, run: 1 } });
    expect(['walk', 'run', 'wave'].map((name) => clock.timeOf(name))).toEqual([1, 0.5, 0.25]);
  });

  it('keeps clips in phase under any weights', () => {
    const steps = fc.array(fc.tuple(between(0, 1), between(0, 0.1)), { minLength: 1, size: 'medium' });
    fc.assert(
      fc.property(between(0.2, 2), between(0.2, 2), steps, (walk, run, script) => {
        const clock = new BlendClock();
        let phase = 0;
        for (const [mix, delta] of script) {
          clock.advance(
            [
              ['walk', control(walk)],
              ['run', control(run)],
            ],
            delta,
            { sync: { walk: 1 - mix, run: mix } },
          );
          phase += delta / (walk + (run - walk) * mix);
        }
        for (const turns of [clock.timeOf('walk') / walk, clock.timeOf('run') / run]) {
          expect(Math.sin(Math.PI * (turns - phase))).toBeCloseTo(0, 9);
        }
      }),
    );
  });

  it.each([
    { delta: 0, rate: 1 },
    { delta: 1 / 60, rate: 0 },
  ])('sounds no footsteps while it stands still, with %j, whichever clip leads', (pause) => {
    const clock = new BlendClock();
    const steps = new AudioTrack([[0.4, 'step']], { length: 0.8 });
    const frame = ({ delta, rate }, mix: number) => {
      const clips = [
        ['walk', control(0.8), rate],
        ['run', control(0.6), rate],
      ] as const;
      clock.advance(clips, delta, { sync: { walk: 1 - mix, run: mix } });
      return steps.advance(clock.timeOf('walk'));
    };
    const [moving, still] = [[], []];
    for (let i = 0; i < 300; i++) {
      moving.push(...frame({ delta: 1 / 60, rate: 1 }, 0.7));
      for (const mix of [0.7, 0.2, 0.7]) still.push(...frame(pause, mix));
    }
    // Five seconds hold 7.6 cycles of 0.66 s, with a step in the middle of each.
    expect([moving.length, still.length]).toEqual([8, 0]);
  });

  it('gives no NaN for a length or weights of 0, and refuses NaN before it poses anything', () => {
    const [clock, walk] = [new BlendClock(), control(1)];
    expect(() =>
      clock.advance(
        [
          ['walk', walk],
          ['run', walk, Number.NaN],
        ],
        1,
      ),
    ).toThrow('The rate of "run"');
    expect(() => clock.advance([['walk', []]], 1)).toThrow('"walk" has no control');
    expect(walk.pose).not.toHaveBeenCalled();
    clock.advance(
      [
        ['pose', control(0)],
        ['walk', walk],
      ],
      0.5,
      { sync: { pose: 1, walk: 0 } },
    );
    expect([clock.timeOf('pose'), clock.timeOf('walk')]).toEqual([0, 0]);
  });
});
