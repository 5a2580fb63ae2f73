import { expect, it } from 'vitest';
import { fuzz } from '../scripts/fuzz/campaign.ts';
import { TARGETS } from '../scripts/fuzz/targets.ts';
import { parseAsset } from '../src/index.ts';

it.each(Object.keys(TARGETS))('mutated %s inputs cause no hang, and no error but ours', async (name) => {
  const { accepted, refused, faults } = await fuzz(TARGETS[name], 300, Number(process.env.SEED ?? 4603));
  expect(faults).toEqual([]);
  expect(Math.min(accepted, refused)).toBeGreaterThan(10);
});

it('a node with inputs is reported outside a blend tree', () => {
  const nodes = [{ path: '.', type: 'AnimationTree', tree: { treeRoot: 'root' } }];
  const json = { format: 'animtree', version: 1, nodes, graphs: { root: { type: 'Blend2' } } };
  const asset = parseAsset(json, { onWarning: () => {} });
  asset.instantiate().advance(0.1);
  expect(asset.warnings).toEqual([expect.stringContaining('only a blend tree connects')]);
});

it('the fuzzer notices a hang and a foreign error', async () => {
  const runs = [
    () => JSON.parse('{'),
    () => {
      for (;;);
    },
  ];
  const { faults } = await fuzz(() => ({ input: '', run: (timed) => timed(runs.shift()) }), 2, 1, 200);
  expect(faults.map(({ error }) => String(error))).toEqual([
    expect.stringMatching(/^SyntaxError/),
    expect.stringMatching(/timed out/),
  ]);
});
