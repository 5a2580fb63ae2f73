import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import recorded from '../../test/fixtures/blend-weights.json' with { type: 'json' };
import { between, expectNormalised, expectWeights, gap } from '../../test/support/weights.ts';
import { BlendSpace1D, BlendSpace2D } from './blend-space.ts';

const numbered = (points, options?) =>
  new BlendSpace2D(
    points.map((point, i) => [`${i}`, point]),
    options,
  );
const named = (points, options?) => new BlendSpace2D(Object.entries(points), options);
const wedge = { idle: [0, 0], run: [1, 0], strafe: [0, 1] };

describe('BlendSpace2D', () => {
  it.each(recorded)("gives Godot's weights: $name", ({ points, triangles, positions, weights }) => {
    const space = numbered(points, { triangles });
    for (const [i, [x, y]] of positions.entries())
      expect(gap(space.weights(x, y), { ...weights[i] })).toBeLessThan(2e-5);
  });

  it('weighs the corners of one triangle, and gives the rest exactly 0', () => {
    const weights = named({ ...wedge, far: [3, 3] }).weights(0.25, 0.5);
    expect(weights).toEqual({ idle: 0.25, run: 0.25, strafe: 0.5, far: 0 });
  });

  it('takes the nearest edge outside the hull', () => {
    expect(named(wedge).weights(0.25, -4)).toEqual({ idle: 0.75, run: 0.25, strafe: 0 });
    expect(named(wedge).weights(1e30, 0)).toSatisfy((weights) => Object.values(weights).every(Number.isFinite));
  });

  it('blends points on one line along it, in any order and at any slope', () => {
    const sloped = named({ walk: [0.1, 0.3], run: [0.3, 0.9], idle: [0, 0] });
    expectWeights(sloped.weights(0.2, 0.6), { walk: 0.5, run: 0.5 });
    expectWeights(sloped.weights(0.2 + 0.3, 0.6 - 0.1), { walk: 0.5, run: 0.5 });
    expect(sloped.weights(-1, -1)).toEqual({ idle: 1, walk: 0, run: 0 });
    expect(sloped.triangles).toEqual([]);
  });

  it('reaches every point of a long, thin space', () => {
    const space = named({ idle: [0, 0], run: [300, 0], crouch: [150, 1] });
    expectWeights(space.weights(150, 0.5), { idle: 0.25, run: 0.25, crouch: 0.5 });
  });

  it('works with one point or two', () => {
    expect(named({ idle: [2, 3] }).weights(9, 9)).toEqual({ idle: 1 });
    expect(named({ down: [0, -1], up: [0, 1] }).weights(7, 0.5)).toEqual({ down: 0.25, up: 0.75 });
  });

  it('sums a clip that is placed twice, whatever its name', () => {
    const space = new BlendSpace2D([
      ['__proto__', [0, 0]],
      ['constructor', [1, 0]],
      ['constructor', [0, 1]],
    ]);
    expect(Object.entries(space.weights(0.25, 0.5))).toEqual([
      ['__proto__', 0.25],
      ['constructor', 0.75],
    ]);
  });

  it('takes the nearest point in the discrete mode', () => {
    const space = named(wedge, { discrete: true });
    expect(space.weights(0.6, 0.3)).toEqual({ idle: 0, run: 1, strafe: 0 });
    expect(space.weights(0.4, 0.3)).toEqual({ idle: 1, run: 0, strafe: 0 });
  });

  it('refuses what it cannot blend', () => {
    expect(() => named({})).toThrow('at least one point');
    expect(() => named({ idle: [0, Number.NaN] })).toThrow('The position of "idle" must be a finite number, not NaN');
    expect(() => named({ a: [1, 1], b: [1, 1] })).toThrow('"a" and "b" have the same position');
    expect(() => named(wedge).weights(Number.NaN, 0)).toThrow('A blend position must be a finite number');
    for (const bad of [
      [0, 1, 7],
      [0, 1, 1],
      [0, 1],
      [0, 1, 0.5],
      [0, 1, 3],
    ]) {
      expect(() => named({ ...wedge, sprint: [2, 0] }, { triangles: [bad] })).toThrow(`The triangle [${bad}]`);
    }
  });

  const onGrid = fc.integer({ min: -3, max: 3 });
  const clouds = fc.uniqueArray(fc.tuple(onGrid, onGrid), { minLength: 1, maxLength: 10, selector: String });

  it('has weights that are non-negative, sum to 1 and are continuous in position', () => {
    const property = fc.property(clouds, between(-4, 4), between(-4, 4), between(0, 7), (points, x, y, angle) => {
      const space = numbered(points);
      let last = space.weights(x, y);
      for (let distance = 0.005; distance < 1; distance += 0.005) {
        const next = space.weights(x + distance * Math.cos(angle), y + distance * Math.sin(angle));
        // No triangle of this grid is thinner than 1/9.
        expect(gap(last, next)).toBeLessThan(0.005 * 9);
        last = next;
      }
      expectNormalised(last);
    });
    fc.assert(property, { numRuns: 200 });
  });

  it('gives each point all the weight at its own place', () => {
    fc.assert(
      fc.property(clouds, (points) => {
        const space = numbered(points);
        for (const [i, [x, y]] of points.entries()) expectWeights(space.weights(x, y), { [i]: 1 });
      }),
    );
  });
});

describe('BlendSpace1D', () => {
  const gaits = Object.entries({ walk: 1, run: 6, jog: 2 });

  it('blends the two neighbours, and holds the ends', () => {
    expect(new BlendSpace1D(gaits).weights(3)).toEqual({ walk: 0, jog: 0.75, run: 0.25 });
    expect(new BlendSpace1D(gaits).weights(-3)).toEqual({ walk: 1, jog: 0, run: 0 });
  });

  it('has a discrete mode', () => {
    expect(new BlendSpace1D(gaits, { discrete: true }).weights(4.5)).toEqual({ walk: 0, jog: 0, run: 1 });
  });
});
