import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shortestFloat32 } from './float32.ts';

function slowly(value: number): number {
  const candidates = Array.from({ length: 9 }, (_, i) => Number(value.toPrecision(i + 1)));
  return candidates.find((candidate) => Math.fround(candidate) === value) as number;
}

const digits = (value: number) => value.toExponential().split('e')[0].length;

it('finds the fewest digits that give the same 32-bit float', () => {
  const everyday = fc.integer().map((n) => Math.fround(n / 1e7));
  fc.assert(
    fc.property(fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), everyday), (value) => {
      const short = shortestFloat32(value);
      return Math.fround(short) === value && digits(short) <= digits(slowly(value + 0));
    }),
    { numRuns: 20_000 },
  );
});

it('undoes the noise of widening, and has one zero', () => {
  expect([Math.fround(0.1), 1 / 30, -0, 1e40].map(shortestFloat32)).toEqual([0.1, 0.033333335, 0, Infinity]);
});
