import fc from 'fast-check';
import { expect } from 'vitest';
import type { WeightMap } from '../../src/index.ts';

/** The largest change in any one weight. A clip that is absent has none. */
export function gap(a: WeightMap, b: WeightMap): number {
  return Math.max(0, ...Object.keys({ ...a, ...b }).map((clip) => Math.abs((a[clip] ?? 0) - (b[clip] ?? 0))));
}

export function expectWeights(actual: WeightMap, expected: WeightMap): void {
  expect(gap(actual, expected), `${JSON.stringify(actual)} should be ${JSON.stringify(expected)}`).toBeLessThan(1e-6);
}

export function expectNormalised(weights: WeightMap): void {
  expect(Math.min(...Object.values(weights))).toBeGreaterThanOrEqual(0);
  expect(Object.values(weights).reduce((a, b) => a + b)).toBeCloseTo(1, 9);
}

export function near(numbers: ArrayLike<number>, digits = 4): unknown[] {
  return Array.from(numbers, (number) => expect.closeTo(number, digits));
}

/** Thousandths, spread evenly. */
export function between(low: number, high: number): fc.Arbitrary<number> {
  return fc.integer({ min: low * 1000, max: high * 1000 }).map((n) => n / 1000);
}
