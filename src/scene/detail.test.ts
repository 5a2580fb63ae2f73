import { expect, it } from 'vitest';
import { clipOf } from '../../test/support/clips.ts';
import { addCall, leaf, playerScene, ramp, treeScene } from '../../test/support/scenes.ts';
import { LevelOfDetail } from '../index.ts';

const STEP = 1 / 64;

function stroller(settings) {
  const clip = addCall(
    clipOf(1, 1, {
      'Body:x': [0, 64],
      'Body:position': [
        [0, 0],
        [64, 0],
      ],
    }),
    'Body',
    0.3,
    'step',
  );
  const parts = treeScene(leaf('a'), { a: clip });
  const log = { poses: [], steps: 0, travel: 0 };
  parts.tree.rootMotionTrack = 'Body';
  parts.scene.detail = new LevelOfDetail(settings);
  parts.body.handle('step', () => log.steps++);
  let frame = 0;
  parts.body.watch('x', (x) => log.poses.push([frame, x]));
  const run = (frames) => {
    for (let i = 0; i < frames; i++) {
      frame++;
      parts.scene.advance(STEP);
      log.travel += parts.tree.getRootMotionPosition()[0];
    }
  };
  return { ...parts, log, run };
}

it.each([
  [{ updateInterval: 4 }, 12],
  [{ poseInterval: 4 }, 12],
  [{ updateInterval: 2, poseInterval: 3 }, 8],
  [{ poseInterval: Infinity }, 0],
])('with %o, poses %i times in 48 frames, each time where the clock is', (settings, count) => {
  const { log, run } = stroller(settings);
  run(48);
  expect(log.poses).toHaveLength(count);
  for (const [frame, x] of log.poses) expect(x).toBeCloseTo(frame, 4);
});

it.each([{ updateInterval: 5 }, { poseInterval: Infinity }])(
  'with %o, keeps time, events and root motion',
  (settings) => {
    const { scene, log, run, x } = stroller(settings);
    run(199);
    Object.assign(scene.detail, { updateInterval: 1, poseInterval: 1 });
    run(1);
    expect(log.steps).toBe(3);
    expect(log.travel).toBeCloseTo(200, 3);
    expect(x()).toBeCloseTo(200 % 64, 4);
  },
);

it("keeps the root's accumulators between poses", () => {
  const { tree, log, run } = stroller({ updateInterval: 2, poseInterval: 2 });
  run(4);
  for (let i = 0; i < 8; i++) {
    run(1);
    expect(tree.getRootMotionPositionAccumulator()[0]).toBeCloseTo(log.poses.at(-1)[1], 4);
  }
});

it('spreads a crowd evenly over the frames', () => {
  const crowd = Array.from({ length: 4 }, () => stroller({ updateInterval: 2, poseInterval: 2 }));
  for (const { run } of crowd) run(4);
  expect(crowd.flatMap(({ log }) => log.poses.map(([frame]) => frame)).sort()).toEqual([1, 2, 3, 4]);
});

it("writes the last pose of a player's clip", () => {
  const { scene, player, x } = playerScene({ open: ramp(0, 90, 0.5) });
  scene.detail = new LevelOfDetail({ poseInterval: Infinity });
  player.play('open');
  for (let i = 0; i < 10; i++) scene.advance(0.1);
  expect(x()).toBe(90);
});

it("does not hold back a mixer's own advance", () => {
  const { tree, run, x } = stroller({ poseInterval: Infinity });
  run(3);
  tree.advance(STEP);
  expect(x()).toBeCloseTo(4, 4);
});

it('refuses intervals that are not whole numbers from 1', () => {
  for (const wrong of [0, -1, 1.5, Number.NaN, '2']) {
    expect(() => new LevelOfDetail({ poseInterval: wrong })).toThrow('poseInterval must be a whole number from 1');
  }
  expect(() => new LevelOfDetail({ updateInterval: Infinity })).toThrow('updateInterval');
});
