import { describe, expect, it } from 'vitest';
import { clipOf } from '../../test/support/clips.ts';
import { ROOT, rootPose, sceneWith, turned } from '../../test/support/root-motion.ts';
import { near } from '../../test/support/weights.ts';
import {
  Animation,
  AnimationLibrary,
  AnimationNodeAnimation,
  AnimationNodeBlendSpace1D,
  applyWeights,
  createScene,
  splitRootMotion,
} from '../index.ts';

function start(clips, track, mixerOf = (scene) => scene.player()) {
  const scene = sceneWith(clips);
  const mixer = mixerOf(scene);
  mixer.rootMotionTrack = track;
  return { scene, mixer };
}

describe('2D root motion', () => {
  const whole = (x, y) => ({
    'Body:position': [
      [0, 0],
      [x, y],
    ],
  });
  const split = (x, y) => ({ 'Body:position:x': [0, x], 'Body:position:y': [0, y] });

  it.each([whole, split])('is reported instead of written, without the jump at a loop', (position) => {
    const { scene, mixer } = start({ walk: clipOf(1, 1, { ...position(100, 20), 'Body:rotation': [0, 1] }) }, 'Body');
    mixer.play('walk');
    for (const delta of [0.7, 0.6, -0.5]) {
      mixer.advance(delta);
      expect([...mixer.getRootMotionPosition(), mixer.getRootMotionAngle()]).toEqual(
        near([100 * delta, 20 * delta, 0, delta]),
      );
    }
    expect(mixer.getRootMotionPositionAccumulator()).toEqual(near([80, 16, 0]));
    expect([scene.node('Body').get('position'), scene.node('Body').get('rotation')]).toEqual([[0, 0], 0]);
  });

  it.each([false, true])('blends by weight as the same motion does in 3D, with local set to %s', (isLocal) => {
    const about = (angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
    const both = (length, x, y, angle) =>
      clipOf(length, 1, {
        ...whole(x, y),
        'Body:rotation': [0, angle],
        [`${ROOT}@position`]: [
          [0, 0, 0],
          [x, y, 0],
        ],
        [`${ROOT}@rotation`]: [about(0), about(angle)],
      });
    const [flat, solid] = ['Body', ROOT].map((track) => {
      const { scene, mixer } = start({ walk: both(1, 10, 0, 1), run: both(0.6, 30, 6, -0.5) }, track, (scene) =>
        scene.actor(),
      );
      mixer.rootMotionLocal = isLocal;
      applyWeights(mixer, { walk: 0.75, run: 0.25 }, new Set());
      return [0.25, 0.5, 0.4].flatMap((delta) => {
        scene.advance(delta);
        return [...mixer.getRootMotionPosition(), ...mixer.getRootMotionRotation()];
      });
    });
    expect(flat).toEqual(near(solid));
    if (!isLocal) expect(flat[0]).toBeCloseTo(5);
  });

  it('is blended by a tree', () => {
    const scene = createScene([
      { path: 'Body', type: 'Node2D' },
      { path: 'Tree', type: 'AnimationTree' },
    ]);
    const space = new AnimationNodeBlendSpace1D();
    for (const [i, animation] of ['walk', 'run'].entries())
      space.addBlendPoint(new AnimationNodeAnimation({ animation }), i);
    const tree = Object.assign(scene.tree(), { treeRoot: space, rootMotionTrack: 'Body' });
    tree.addAnimationLibrary(
      '',
      new AnimationLibrary({ walk: clipOf(1, 1, whole(10, 0)), run: clipOf(1, 1, split(30, 8)) }),
    );
    tree.set('parameters/blend_position', 0.25);
    for (const delta of [0.8, 0.5]) tree.advance(delta);
    expect([tree.getRootMotionPosition(), scene.node('Body').isWritten('position')]).toEqual([
      near([7.5, 1, 0]),
      false,
    ]);
  });

  it('takes the short way where an angle wraps', () => {
    const spin = clipOf(1, 0, { 'Body:rotation': [0.2, -0.2] });
    spin.trackSetInterpolationType(0, Animation.INTERPOLATION_LINEAR_ANGLE);
    const { mixer } = start({ spin }, 'Body');
    mixer.play('spin');
    mixer.advance(0.75);
    expect(mixer.getRootMotionAngle()).toBeCloseTo(-0.3);
  });
});

describe('splitRootMotion', () => {
  const turn = clipOf(1, 1, {
    [`${ROOT}@position`]: [
      [0, 0, 0],
      [0, 0.5, 2],
      [0, 0, 4],
    ],
    [`${ROOT}@rotation`]: [turned(0), turned(90, 20), turned(120)],
  });

  it.each([
    [false, [0, 0, 2]],
    [true, [-2, 0, 0]],
  ])('reports some axes and poses the others, with local set to %s', (isLocal, travel) => {
    const { scene, mixer } = start({ turn }, ROOT);
    mixer.rootMotionLocal = isLocal;
    const undo = splitRootMotion(mixer, { axes: ['x', 'z', 'yaw'] });
    mixer.play('turn');
    mixer.advance(0.5);
    expect([mixer.getRootMotionPosition(), mixer.getRootMotionRotation()]).toEqual([near(travel), near(turned(90))]);
    expect(mixer.getRootMotionRotationAccumulator()).toEqual(near(turned(90)));
    expect(rootPose(scene)).toEqual({ position: near([0, 0.5, 0]), rotation: near(turned(0, 20)) });
    undo();
    mixer.rootMotionLocal = false;
    mixer.advance(0.25);
    expect(mixer.getRootMotionPosition()).toEqual(near([0, -0.25, 1]));
  });

  it('keeps the hop of a 2D walk in the pose', () => {
    const { scene, mixer } = start(
      {
        hop: clipOf(1, 1, {
          'Body:position': [
            [0, 0],
            [20, -8],
            [40, 0],
          ],
        }),
      },
      'Body',
    );
    splitRootMotion(mixer, { axes: ['x'] });
    mixer.play('hop');
    mixer.advance(0.5);
    expect([mixer.getRootMotionPosition(), scene.node('Body').get('position')]).toEqual([
      [20, 0, 0],
      [0, -8],
    ]);
  });

  it('needs a root-motion track', () => {
    expect(() => splitRootMotion(sceneWith({}).player(), { axes: ['x'] })).toThrow(
      'Set the rootMotionTrack of "Player"',
    );
  });
});
