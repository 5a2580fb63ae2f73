import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between, expectNormalised, expectWeights, gap, near } from '../../test/support/weights.ts';
import { OneShot } from './one-shot.ts';

const base = { walk: 0.5, run: 0.5 };

function fired(options = { length: 1, fadeIn: 0.2, fadeOut: 0.4 }) {
  const shot = new OneShot('flinch', options);
  shot.request();
  return shot;
}

function amounts(shot, ...deltas) {
  return deltas.map((delta) => {
    shot.update(delta);
    return shot.mix(base).flinch ?? 0;
  });
}

describe('OneShot', () => {
  it('fades in, holds, and is out at the end of its clip', () => {
    const shot = fired();
    expect(amounts(shot, 0, 0.1, 0.1, 0.4, 0.3)).toEqual(near([0, 0.5, 1, 1, 0.25]));
    expectWeights(shot.mix(base), { walk: 0.375, run: 0.375, flinch: 0.25 });
    shot.update(0.1);
    expect([shot.active, shot.mix(base)]).toEqual([false, base]);
  });

  it('goes on from its amount when it is fired again, for a whole length', () => {
    const shot = fired();
    shot.update(0.8);
    shot.request();
    expect(amounts(shot, 0, 0.1, 0.1, 0.7, 0.1)).toEqual(near([0.5, 0.75, 1, 0.25, 0]));
  });

  it('fades out early from its amount, and aborts over the shorter fade', () => {
    const [faded, aborted] = [fired(), fired()];
    faded.update(0.1);
    faded.fadeOut();
    expect(amounts(faded, 0, 0.2, 0.2)).toEqual(near([0.5, 0.25, 0]));
    aborted.update(0.3);
    aborted.abort();
    expect(amounts(aborted, 0, 0.1, 0.1)).toEqual(near([1, 0.5, 0]));
  });

  it('gives no NaN for fades or a length of 0', () => {
    expect(amounts(fired({ length: 1, fadeIn: 0, fadeOut: 0 }), 0, 0.99, 0.01)).toEqual([1, 1, 0]);
    expect(fired({ length: 0, fadeIn: 0, fadeOut: 0.1 }).mix(base)).toEqual(base);
  });

  it('refuses NaN', () => {
    expect(() => new OneShot('flinch', { length: Number.NaN })).toThrow('The length of "flinch"');
    expect(() => fired().update(Number.NaN)).toThrow('The time step');
  });

  it('has weights that are non-negative, sum to 1 and never jump', () => {
    const action = fc.constantFrom('request', 'abort', 'fadeOut', 'none', 'none', 'none');
    const steps = fc.array(fc.tuple(action, between(0, 0.05)), { size: 'medium' });
    const seconds = between(0.1, 1);
    fc.assert(
      fc.property(fc.record({ length: seconds, fadeIn: seconds, fadeOut: seconds }), steps, (options, script) => {
        const shot = new OneShot('flinch', options);
        for (const [method, delta] of script) {
          const before = shot.mix(base);
          shot[method]?.();
          expectWeights(shot.mix(base), before);
          shot.update(delta);
          expect(gap(shot.mix(base), before)).toBeLessThan(delta / Math.min(...Object.values(options)) + 1e-3);
          expectNormalised(shot.mix(base));
        }
      }),
    );
  });
});
