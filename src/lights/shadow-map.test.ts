import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Cull, OPEN, RAYS, ShadowMap } from './shadow-map.ts';

const emptyMap = () => new ShadowMap(new Float32Array(RAYS).fill(OPEN));

function addBox(add: (edge) => void, [left, top, right, bottom]: number[], cull: number) {
  const [xs, ys] = [
    [left, right, right, left, left],
    [top, top, bottom, bottom, top],
  ];
  for (let i = 0; i < 4; i++) add({ fromX: xs[i], fromY: ys[i], toX: xs[i + 1], toY: ys[i + 1], cull });
}

it('lets no ray out of a room, wherever the light is in it', () => {
  const wall = fc.integer({ min: 1, max: 500 });
  fc.assert(
    fc.property(wall, wall, wall, wall, (left, top, right, bottom) => {
      const map = emptyMap();
      addBox((edge) => map.addAroundPoint(edge), [-left, -top, right, bottom], Cull.none);
      expect(Math.max(...map.depths)).toBeLessThanOrEqual(Math.max(left, top, right, bottom) + 0.001);
      expect(Math.min(...map.depths)).toBeCloseTo(Math.min(left, top, right, bottom), 3);
    }),
    { seed: 1 },
  );
});

it('takes no edge that is not finite, or that runs through the light', () => {
  const map = emptyMap();
  for (const toX of [Number.NaN, Infinity, -5])
    map.addAroundPoint({ fromX: 5, fromY: 0, toX, toY: 0, cull: Cull.none });
  map.addAcrossBeam({ fromX: Number.NaN, fromY: 1, toX: 1, toY: 1, cull: Cull.none });
  expect(map.depths).toEqual(emptyMap().depths);
});
