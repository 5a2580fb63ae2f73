/** A steady step takes short paths through the graph. They must give exactly what the full ones give. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { convertFile } from '../../importers/node.ts';
import { AnimationTree, parseAsset } from '../index.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const files = ['bench/workloads', 'samples/godot'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /(sprite|rig2d|runner|scout)\.tscn$/.test(name))
    .map((name) => join(folder, name)),
);

function steer(tree, [pick, value]) {
  const names = tree.getParameterList().filter((name) => /(playback|blend_position|request|amount|scale)$/.test(name));
  const name = names[pick % names.length];
  const present = tree.get(name);
  if (name.endsWith('playback')) {
    const states = [...tree.machine(name).graph.states.keys()].filter((state) => !/^(Start|End)$/.test(state));
    present.travel(states[Math.floor(Math.abs(value) * 100) % states.length]);
  } else if (Array.isArray(present)) tree.set(name, [value, Math.sin(pick)]);
  else if (typeof present === 'number')
    tree.set(name, name.endsWith('request') ? Math.round(Math.abs(value) * 3) : value);
}

it.each(files)('plays %s the same without them', async (file) => {
  const { asset } = await convertFile(join(root, file));
  const assets = [0, 1].map(() => parseAsset(asset, { onWarning() {} }));
  const move = fc.tuple(fc.nat(), fc.double({ min: -1, max: 1, noNaN: true }), fc.integer({ min: 1, max: 40 }));
  const holds = (moves) => {
    const [short, full] = assets.map((one, skips) => {
      const scene = one.instantiate({ seed: 1 });
      const tree = scene.mixers.find((mixer) => mixer instanceof AnimationTree);
      tree.active = true;
      tree.graph.evaluation.skipsShortPaths = skips === 1;
      return moves.map((step) => {
        steer(tree, step);
        for (let frame = 0; frame < step[2]; frame++) scene.advance(1 / 30);
        return scene.snapshot();
      });
    });
    expect(short).toEqual(full);
  };
  fc.assert(fc.property(fc.array(move, { minLength: 6, maxLength: 6 }), holds), { numRuns: 5 });
});

it('has scenes to try', () => {
  expect(files.length).toBeGreaterThanOrEqual(3);
});
