/**
 * Asks Godot's AnimationNodeBlendSpace2D for weights, and writes test/fixtures/blend-weights.json.
 *
 *     GODOT=path/to/godot npx tsx test/godot/blend-weights/record.ts [seed] [number of random spaces]
 */
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { askGodot } from '../ask.ts';

const [seed = 1, count = 12] = process.argv.slice(2).map(Number);
const pairs = (...numbers: number[]): number[][] => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
const point = (steps: number, reach: number): fc.Arbitrary<number[]> =>
  fc.array(
    fc.noBias(fc.integer({ min: -steps, max: steps })).map((n) => (n * reach) / steps),
    { minLength: 2, maxLength: 2 },
  );
const cloud = fc.uniqueArray(point(10, 1), { minLength: 4, maxLength: 9, selector: String });

const square = pairs(-1, -1, 1, -1, 1, 1, -1, 1);
const layouts: Record<string, { points: number[][]; triangles?: number[][] }> = {
  square: { points: square },
  'square, row by row': { points: pairs(0, 0, 1, 0, 0, 1, 1, 1) },
  'square, cut one way': {
    points: square,
    triangles: [
      [0, 1, 2],
      [0, 2, 3],
    ],
  },
  'square, cut the other way': {
    points: square,
    triangles: [
      [0, 1, 3],
      [1, 2, 3],
    ],
  },
  diamond: { points: pairs(0, -1, 1, 0, 0, 1, -1, 0) },
  'diamond, in opposite pairs': { points: pairs(-1, 0, 1, 0, 0, -1, 0, 1) },
  'diamond with a centre': { points: pairs(0, 0, 0, 1, 0, -1, -1, 0, 1, 0) },
  'line with a strafe': { points: pairs(0, 0, 0.5, 0, 1, 0, 0.5, 1) },
  grid: { points: [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y])) },
  ...Object.fromEntries(fc.sample(cloud, { seed, numRuns: count }).map((points, i) => [`random ${i}`, { points }])),
};

const spaces = Object.fromEntries(
  Object.entries(layouts).map(([name, layout], i) => {
    const scattered = fc.sample(point(125, 1.25), { seed: seed + i, numRuns: 16 });
    return [name, { ...layout, positions: [...pairs(0, 0, 0.5, 0.5, 0.25, 0), layout.points[1], ...scattered] }];
  }),
);
const weights = JSON.parse(askGodot(new URL('record.gd', import.meta.url), 'spaces.json', spaces));
const lines = Object.entries(spaces).map(([name, space]) => JSON.stringify({ name, ...space, weights: weights[name] }));
writeFileSync(new URL('../../fixtures/blend-weights.json', import.meta.url), `[\n${lines.join(',\n')}\n]\n`);
