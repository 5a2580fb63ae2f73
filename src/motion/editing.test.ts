import fc from 'fast-check';
import { vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { clipOf } from '../../test/support/clips.ts';
import { compose, difference, ROOT, rootPose, sceneWith, turned } from '../../test/support/root-motion.ts';
import { between, near } from '../../test/support/weights.ts';
import {
  Animation,
  authoredCycleMotion,
  RootMotionSampler,
  RootMotionSequence,
  SmoothedPosition,
  stitchRootMotion,
  stripRootMotion,
  warpRootMotion,
} from '../index.ts';

const [POSITION, ROTATION] = [`${ROOT}@position`, `${ROOT}@rotation`];

function vault(interpolation = Animation.INTERPOLATION_LINEAR) {
  const clip = clipOf(1, 0, {
    [POSITION]: [
      [0, 0, 0],
      [0, 0.3, 0.5],
      [0.2, 1, 1.4],
      [0, 0.3, 2],
      [0, 0, 3],
    ],
  });
  clip.trackSetInterpolationType(0, interpolation);
  clip.addMarker('plant', 0.2);
  clip.addMarker('land', 0.8);
  return clip;
}

describe('warping', () => {
  it('lands within 0.1% of any target from half to three times the authored length', () => {
    fc.assert(
      fc.property(between(0.5, 3), between(0.004, 0.2), fc.constantFrom(1, 2), (ratio, delta, interpolation) => {
        const motion = new RootMotionSampler(
          sceneWith({ vault: vault(interpolation) }, {}, { motion_scale: 2 }),
          ROOT,
          { axes: ['z'] },
        );
        const travel = (start, end) =>
          motion.rootAt('vault', end).position[2] - motion.rootAt('vault', start).position[2];
        const [outside, distance] = [6 - travel(0.2, 0.8), travel(0.2, 0.8) * ratio];
        motion.warp('vault', { start: 'plant', end: 'land', distance, axes: ['z'] });
        const steps = Array.from({ length: Math.ceil(1 / delta) + 1 }, () => motion.advance('vault', delta));
        expect(Math.abs((compose(...steps).position[2] - outside) / distance - 1)).toBeLessThan(1e-5);
      }),
    );
  });

  it('leaves the rise, the sway, the run-up and the original alone', () => {
    const clip = vault();
    const warped = warpRootMotion(clip, ROOT, { start: 0.25, end: 0.75, distance: 3 });
    expect([0.1, 0.5, 1].map((time) => warped.trackInterpolate(0, time))).toEqual([
      near([0, 0.12, 0.2]),
      near([0.2, 1, 2.3]),
      near([0, 0, 4.5]),
    ]);
    expect(clip.trackInterpolate(0, 1)).toEqual([0, 0, 3]);
  });

  it('fits a height as well as a length, and can be undone', () => {
    const motion = new RootMotionSampler(sceneWith({ vault: vault() }), ROOT);
    motion.warp('vault', { end: 0.5, distance: 2, axes: ['y'] });
    motion.warp('vault', { distance: 6 });
    expect(motion.rootAt('vault', 0.5).position).toEqual(near([0.2, 2, 2.8]));
    motion.restore('vault');
    expect(motion.cycleSpeed('vault')).toBe(3);
  });

  it('warps a 2D Bézier track', () => {
    const clip = new Animation();
    clip.trackSetPath(clip.addTrack(Animation.TYPE_BEZIER), 'Body:position:x');
    clip.bezierTrackInsertKey(0, 0, 0, [0, 0], [0.4, 0]);
    clip.bezierTrackInsertKey(0, 1, 100, [-0.4, 0]);
    const warped = warpRootMotion(clip, 'Body', { distance: 250 });
    expect(warped.trackInterpolate(0, 0.3)).toBeCloseTo(clip.trackInterpolate(0, 0.3) * 2.5, 1);
    expect(authoredCycleMotion(warped, 'Body').translation).toEqual(near([250, 0]));
    expect(stripRootMotion(clip, 'Body').trackInterpolate(0, 0.3)).toBe(0);
  });

  it('refuses a window with no travel, or outside the clip', () => {
    const hop = clipOf(1, 0, {
      [POSITION]: [
        [0, 0, 0],
        [0, 1, 0],
      ],
    });
    expect(() => warpRootMotion(hop, ROOT, { distance: 1 })).toThrow('"Rig:root" does not travel from 0 to 1 s');
    expect(() => warpRootMotion(vault(), ROOT, { end: 2, distance: 1 })).toThrow("within the clip's 1 s");
    expect(() => warpRootMotion(vault(), ROOT, { end: 'lnad', distance: 1 })).toThrow('Did you mean "land"?');
    expect(() => warpRootMotion(vault(), ROOT, { distance: Number.NaN })).toThrow('must be 0 or more');
  });
});

const climb = () => ({
  leap: clipOf(0.5, 0, {
    [POSITION]: [
      [0, 0, 0],
      [0, 1, 0.5],
    ],
    [ROTATION]: [turned(0), turned(20)],
  }),
  hang: clipOf(1, 1, {
    [POSITION]: [
      [0, 0.2, 0],
      [0, 0.6, 0],
      [0, 0.7, 0.5],
    ],
  }),
  stand: clipOf(0.4, 0, {
    [POSITION]: [
      [1, -1, 0],
      [1, 0, 1],
    ],
    [ROTATION]: [turned(-45)],
  }),
});

describe('stitching by editing the curve', () => {
  const { leap, hang } = climb();
  const velocity = (clip, from, to) =>
    vec3.subtract([], clip.trackInterpolate(0, to), clip.trackInterpolate(0, from)).map((n) => n / (to - from));

  it('shifts the first part, and keeps the last', () => {
    const stitched = stitchRootMotion(leap, hang, ROOT, { start: 0.1, end: 0.7 });
    expect([0, 0.1].map((time) => stitched.trackInterpolate(0, time))).toEqual([
      near([0, 1, 0.5]),
      near([0, 1.08, 0.5]),
    ]);
    for (const time of [0.7, 0.85, 1])
      expect(stitched.trackInterpolate(0, time)).toEqual(near(hang.trackInterpolate(0, time)));
    expect([0, 0.8].map((time) => stitched.trackInterpolate(1, time))).toEqual([near(turned(20)), near(turned(0))]);
  });

  it('has no jump in velocity, where the unedited curve has one of 1.2', () => {
    const largestJump = (clip) => {
      const velocities = Array.from({ length: 500 }, (_, i) => velocity(clip, i / 500, (i + 1) / 500));
      return Math.max(...velocities.slice(1).map((one, i) => vec3.distance(one, velocities[i])));
    };
    expect(largestJump(hang)).toBeGreaterThan(1.1);
    fc.assert(
      fc.property(between(0, 0.25), between(0.75, 1), (start, end) => {
        expect(largestJump(stitchRootMotion(leap, hang, ROOT, { start, end }))).toBeLessThan(0.06);
      }),
      { numRuns: 20 },
    );
    expect(velocity(stitchRootMotion(leap, hang, ROOT), 0, 0.002)).toEqual(near([0, 2, 1], 1));
  });
});

describe.each([[{ axes: [] }], [{ axes: ['z'] }], [{}]])('a sequence with %j', (options) => {
  function play(delta, edit = (_) => {}) {
    const scene = sceneWith(climb());
    const motion = new RootMotionSampler(scene, ROOT, options);
    edit(motion);
    const sequence = new RootMotionSequence(motion, ['leap', 'hang', 'stand']);
    const [steps, path] = [[], []];
    for (let body = compose(); !sequence.isFinished; ) {
      body = compose(body, sequence.advance(delta));
      steps.push(sequence.clip);
      path.push(compose(body, rootPose(scene)));
    }
    return { path, order: [...new Set(steps)] };
  }

  it('has no jump in world position or facing, edited or not', () => {
    for (const edit of [undefined, (motion) => motion.stitch('leap', 'hang', { end: 0.6 })]) {
      const { path, order } = play(0.001, edit);
      expect(order).toEqual(['leap', 'hang', 'stand']);
      expect(Math.max(...path.slice(1).map((pose, i) => difference(pose, path[i])))).toBeLessThan(0.004);
    }
  });

  it('ends in the same place at any frame rate', () => {
    expect(difference(play(0.7).path.at(-1), play(0.013).path.at(-1))).toBeLessThan(1e-6);
  });
});

describe('stripping', () => {
  const turn = clipOf(1, 1, {
    [POSITION]: [
      [1, 0, 0],
      [2, 3, 4],
    ],
    [ROTATION]: [turned(10), turned(70, 20)],
  });
  const end = (clip) => [0, 1].map((track) => clip.trackInterpolate(track, 1));

  it('holds the chosen axes at their first key', () => {
    expect(end(stripRootMotion(turn, ROOT))).toEqual([[1, 0, 0], near(turned(10))]);
    expect(end(stripRootMotion(turn, ROOT, { axes: ['x', 'z', 'yaw'] }))).toEqual([[1, 3, 0], near(turned(10, 20))]);
    expect(end(turn)).toEqual([[2, 3, 4], near(turned(70, 20))]);
  });
});

describe('SmoothedPosition', () => {
  it('takes a jump without one, and without overshooting', () => {
    const camera = new SmoothedPosition([0]);
    const path = Array.from({ length: 120 }, () => camera.follow([1], 1 / 60)[0]);
    const steps = path.map((x, i) => x - (path[i - 1] ?? 0));
    expect([Math.min(...steps) >= 0, Math.max(...steps) < 0.07, path.at(-1)]).toEqual([
      true,
      true,
      expect.closeTo(1, 5),
    ]);
  });

  it('trails a steady target by its lag, at any frame rate', () => {
    const follow = (steps, seconds) => {
      const camera = new SmoothedPosition([0, 0], { lag: [0.25, 0] });
      for (let i = 1; i <= steps; i++)
        camera.follow(
          [0, 1].map(() => (4 * seconds * i) / steps),
          seconds / steps,
        );
      return camera.position;
    };
    expect(follow(3, 0.3)).toEqual(near(follow(100, 0.3), 9));
    expect(follow(50, 5)).toEqual(near([19, 20]));
  });
});
