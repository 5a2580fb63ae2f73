import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assetText } from '../../test/support/conformance.ts';
import { RUNNER_EXTRAS } from '../../test/support/runner-extras.ts';
import { addCall } from '../../test/support/scenes.ts';
import { parseAsset, SnapshotBuffer } from '../index.ts';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const text = await assetText(inRepository('samples/godot/runner/runner.tscn'), inRepository('samples/godot'));
const HIP = 'Rig/Skeleton2D/Hip';

/** A runner of an asset of its own, whose inputs depend only on the frame's number. */
function runner() {
  const asset = parseAsset(JSON.parse(text), { onWarning: expect.unreachable });
  const scene = asset.instantiate();
  const tree = scene.tree();
  const game = { airborne: false, step: () => game.steps++, steps: 0 };
  for (const clip of ['idle', 'run']) addCall(tree.getAnimation(clip), '.', 0.1, 'step');
  scene.node('.').bind(game);
  const play = (from, to) =>
    Array.from({ length: to - from }, (_, i) => {
      const frame = from + i;
      Object.assign(game, { airborne: frame % 37 > 33, steps: 0 });
      tree.set('parameters/Move/Ground/blend_position', 0.5 + 0.4 * Math.sin(frame / 9));
      if (frame % 50 === 10) tree.playback('parameters/Move/playback').travel('Air');
      const thrown = 'parameters/Move/conditions/thrown';
      if (frame % 50 === 25 && tree.getParameterList().includes(thrown)) tree.set(thrown, true);
      scene.advance(1 / 60);
      const cell = scene.node('Rig').has('cell') && scene.node('Rig').get('cell');
      return [scene.node(HIP).get('position'), scene.node(`${HIP}/NearThigh`).get('rotation'), game.steps, cell];
    });
  return { scene, play };
}

const plain = runner().play(0, 200);
const everything = (scene) => {
  for (const [name, switchOn] of Object.entries(RUNNER_EXTRAS)) if (name !== 'hysteresis') switchOn(scene);
};

describe.each([...Object.entries(RUNNER_EXTRAS), ['all of them', everything]])(
  'a converted graph with %s',
  (_, switchOn) => {
    it('plays differently from the moment at which it is switched on, and keeps its state', () => {
      const { scene, play } = runner();
      const playback = scene.tree().playback('parameters/Move/playback');
      const state = () => [playback.getCurrentNode(), playback.getFadingPosition(), playback.getCurrentPlayPosition()];
      play(0, 36);
      const before = state();
      switchOn(scene);
      expect(state()).toEqual(before);
      const rest = play(36, 200);
      expect(rest).not.toEqual(plain.slice(36));
      expect(rest.flatMap(([position, angle]) => [...position, angle]).every(Number.isFinite)).toBe(true);
    });

    it('goes on bit for bit from a snapshot, through JSON into a fresh copy and through a buffer', () => {
      const holds = (frame) => {
        const [first, second] = [runner(), runner()];
        for (const { scene } of [first, second]) switchOn(scene);
        first.play(0, frame);
        const buffer = first.scene.snapshot(new SnapshotBuffer());
        second.scene.restore(JSON.parse(JSON.stringify(first.scene.snapshot())));
        const rest = first.play(frame, frame + 45);
        expect(second.play(frame, frame + 45)).toEqual(rest);
        first.scene.restore(buffer);
        expect(first.play(frame, frame + 45)).toEqual(rest);
      };
      // The examples fall in the midst of fades.
      fc.assert(fc.property(fc.nat(150), holds), { numRuns: 6, examples: [[12], [13], [36], [39]] });
    });
  },
);

it('allocates nothing in a steady advance, with each of them on', async () => {
  const entryPoints = [inRepository('test/support/runner-allocation.ts')];
  const built = { path: inRepository('dist/src/index.js') };
  const { outputFiles } = await build({
    entryPoints,
    plugins: [{ name: 'as-built', setup: (on) => on.onResolve({ filter: /src\/index\.ts$/ }, () => built) }],
    bundle: true,
    write: false,
    platform: 'node',
    define: { ASSET: JSON.stringify(text) },
  });
  const flags = ['--no-concurrent-recompilation', '--no-concurrent-osr', '--min-semi-space-size=32'];
  const bytes = JSON.parse(execFileSync(process.execPath, flags, { input: outputFiles[0].text, encoding: 'utf8' }));
  expect(Object.keys(bytes)).toEqual(Object.keys(RUNNER_EXTRAS));
  // The smallest object takes 12 bytes.
  expect(Object.entries(bytes).filter(([, each]) => Math.abs(each) > 4)).toEqual([]);
});
