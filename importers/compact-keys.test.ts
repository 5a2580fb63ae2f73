import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { readCase } from '../cli/trace/case.ts';
import { firstDifference } from '../cli/trace/compare.ts';
import { loadForCase, Recording } from '../cli/trace/recording.ts';
import { type AssetJson, parseAsset } from '../src/index.ts';
import { compactKeys, stringifyAsset } from './index.ts';
import { convertFile } from './node.ts';

const workload = (name: string) => fileURLToPath(new URL(`../bench/workloads/${name}`, import.meta.url));

it("halves a rig, which then plays within verify's tolerance", async () => {
  const { asset } = await convertFile(workload('rig3d.tscn'));
  const exact = stringifyAsset(asset);
  compactKeys(asset);
  const compact = stringifyAsset(asset);
  expect(gzipSync(compact).length).toBeLessThan(gzipSync(exact).length / 2);

  const bones = asset.nodes?.flatMap(({ bones = [] }) => bones) ?? [];
  const watch = bones.flatMap(({ name }) =>
    ['position', 'rotation', 'scale'].map((part) => `Skeleton3D:${name}@${part}`),
  );
  const testCase = { ...readCase(workload('rig3d.case.json')), watch };
  const [expected, actual] = [exact, compact].map((text) =>
    new Recording(loadForCase(text, testCase, expect.unreachable), testCase, expect.unreachable).play(),
  );
  expect(actual).not.toEqual(expected);
  expect(firstDifference(expected, actual)).toBeUndefined();
});

/** The keys of a position track of this size, before and after. */
function roundTrip(size: number, nodes: AssetJson['nodes'] = []) {
  const times = [...Array(1000).keys()];
  const keys = times.map((time): [number, number, number] => [Math.sin(time) * size, 0, size]);
  const track = { type: 'position_3d' as const, path: 'Rig:hips', times, values: keys };
  const json: AssetJson = {
    format: 'animtree',
    version: 2,
    source: 'a',
    clips: { a: { length: 1000, tracks: [track] } },
  };
  compactKeys({ ...json, nodes });
  compactKeys({ ...json, nodes });
  const { clip } = parseAsset(json);
  return Math.max(...keys.map(([x], key) => Math.abs(x - (clip.trackGetKeyValue(0, key) as number[])[0])));
}

it('lets no error add up along a track, whatever its size', () => {
  for (const size of [1, 1e4, 1e30]) expect(roundTrip(size)).toBeLessThanOrEqual(2 ** -16);
  expect(roundTrip(1e-5)).toBeLessThan(1e-8);
  expect(roundTrip(1, [{ path: '.', type: 'Skeleton3D', properties: { motion_scale: 100 } }])).toBeLessThan(2e-7);
});

it('leaves the root-motion track exact', () => {
  expect(roundTrip(1, [{ path: '.', type: 'AnimationTree', tree: { rootMotionTrack: 'Rig:hips' } }])).toBe(0);
});
