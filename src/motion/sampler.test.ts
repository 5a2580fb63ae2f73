import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { convertFile } from '../../importers/node.ts';
import { clipOf } from '../../test/support/clips.ts';
import { fixturePath } from '../../test/support/projects.ts';
import {
  compose,
  compose2D,
  difference,
  ROOT,
  rootPose,
  STILL,
  sceneWith,
  turned,
} from '../../test/support/root-motion.ts';
import { between, near } from '../../test/support/weights.ts';
import { Animation, authoredCycleMotion, parseAsset, playbackRateFor, RootMotionSampler } from '../index.ts';

const [POSITION, ROTATION] = [`${ROOT}@position`, `${ROOT}@rotation`];
const stride = [
  [0, 0, 0],
  [0.1, 0.2, 1],
  [0, 0, 3],
];
const hip = {
  'Rig:hip@position': [
    [0, 0, 0],
    [0, 8, 0],
  ],
};
const clips = () => ({
  walk: clipOf(2, 1, { [POSITION]: stride, ...hip }),
  dash: clipOf(2, 0, { [POSITION]: stride }),
  pace: clipOf(2, 2, { [POSITION]: stride }),
  turn: clipOf(1, 1, { [POSITION]: stride, [ROTATION]: [turned(0), turned(30, 20), turned(90)] }),
  idle: clipOf(1, 1, hip),
});

/** Steps of either sign and any size that come to `total`. */
const splitOf = (total, cuts) => [...cuts, total].map((time, i) => time - (cuts[i - 1] ?? 0));
const cuts = fc.array(between(-6, 9), { maxLength: 30 });

describe('the steps of any split of N cycles', () => {
  const vector = fc.tuple(between(-3, 3), between(-3, 3), between(-3, 3));
  const key = fc.record({ position: vector, rotation: fc.tuple(between(-180, 180), between(-60, 60)) });

  it('add up to N cycles in 3D, turning or not', () => {
    const keys = fc.array(key, { minLength: 2, maxLength: 6 });
    fc.assert(
      fc.property(
        keys,
        fc.boolean(),
        between(0.2, 2),
        fc.integer({ min: -4, max: 5 }),
        cuts,
        (keys, turns, length, n, cuts) => {
          const placed = keys.map(({ position, rotation }) => ({
            position,
            rotation: turned(...(turns ? rotation : keys[0].rotation)),
          }));
          const clip = clipOf(length, 1, {
            [POSITION]: placed.map((k) => k.position),
            [ROTATION]: placed.map((k) => k.rotation),
          });
          const motion = new RootMotionSampler(sceneWith({ clip }), ROOT);
          const [from, to] = n < 0 ? [placed.at(-1), placed[0]] : [placed[0], placed.at(-1)];
          const undo = quat.conjugate([], from.rotation);
          const position = vec3.transformQuat([], vec3.subtract([], to.position, from.position), undo);
          const cycle = { position, rotation: quat.multiply([], undo, to.rotation) };
          if (n >= 0) expect(motion.cycleTranslation('clip')).toEqual(near(position, 6));

          const steps = splitOf(n * motion.cycleSeconds('clip'), cuts).map((delta) => motion.advance('clip', delta));
          expect(difference(compose(...steps), compose(...Array(Math.abs(n)).fill(cycle)))).toBeLessThan(1e-5);
        },
      ),
    );
  });

  it('add up to N cycles in 2D, with whole turns', () => {
    const keys = fc.array(fc.tuple(between(-50, 50), between(-50, 50), between(-3, 3)), { minLength: 1, maxLength: 5 });
    fc.assert(
      fc.property(keys, fc.nat(5), cuts, fc.boolean(), (keys, n, cuts, goesShortWay) => {
        const angles = [0];
        for (const [, , turn] of keys) angles.push(angles.at(-1) + turn);
        const positions = [[0, 0], ...keys.map(([x, y]) => [x, y])];
        const clip = clipOf(0.8, 1, { 'Body:position': positions, 'Body:rotation': angles });
        if (goesShortWay) clip.trackSetInterpolationType(1, Animation.INTERPOLATION_LINEAR_ANGLE);
        const motion = new RootMotionSampler(sceneWith({ clip }), 'Body');
        const total = compose2D(...splitOf(n * clip.length, cuts).map((delta) => motion.advance('clip', delta)));
        const wanted = compose2D(...Array(n).fill({ position: positions.at(-1), rotation: angles.at(-1) }));
        expect([...total.position, total.rotation]).toEqual(near([...wanted.position, wanted.rotation], 2));
        expect(motion.cycleHeading('clip')).toBeCloseTo((angles.at(-1) * 180) / Math.PI, 3);
      }),
    );
  });
});

describe('against Godot', () => {
  const read = (ending) => readFileSync(fixturePath(`root-motion/walker.${ending}`));
  const { actions, deltas } = JSON.parse(read('case.json'));
  const { channels } = JSON.parse(gunzipSync(read('trace.json.gz')));

  it.each(actions)('gives the deltas that follow $call', async ({ call, args: [clip, , speed] }) => {
    const { asset } = await convertFile(fixturePath('root-motion/walker.tscn'));
    const motion = new RootMotionSampler(parseAsset(asset).instantiate(), 'Skeleton3D:root');
    const recorded = (part) => channels[call.replace('play', `get_root_motion_${part}`)];
    expect(recorded('position').flat().filter(Boolean).length).toBeGreaterThan(60);
    for (const [frame, position] of recorded('position').entries()) {
      const before = motion.timeOf(clip);
      const step = motion.advance(clip, deltas[frame % deltas.length] * speed);
      expect(step.rotation).toEqual(near(recorded('rotation')[frame]));
      // Godot's frame is the one after the turn. Over a turning loop's seam it has two, so its steps do not add up.
      if (clip === 'turn' && motion.timeOf(clip) < before) continue;
      expect(vec3.transformQuat([], step.position, quat.conjugate([], step.rotation))).toEqual(near(position));
    }
  });
});

describe('RootMotionSampler', () => {
  it('poses the clip in place, and counts the first step', () => {
    const scene = sceneWith(clips(), { position: [0, 1, 0] });
    const motion = new RootMotionSampler(scene, ROOT);
    expect(motion.advance('walk', 0.5)).toEqual({ position: near([0.05, 0.1, 0.5]), rotation: [0, 0, 0, 1] });
    expect(rootPose(scene).position).toEqual([0, 1, 0]);
    expect(scene.node('Rig').get('bones/1/position')).toEqual(near([0, 2, 0]));
  });

  it('keeps the root pinned under the other mixers, until it is disposed', () => {
    const scene = sceneWith(clips());
    scene.player().play('walk');
    scene.player().advance(0.5);
    const motion = new RootMotionSampler(scene, ROOT);
    scene.actor().blendTo('walk', 0);
    scene.advance(0.25);
    expect(rootPose(scene)).toEqual(STILL);
    scene.actor().stop('walk');
    motion.dispose();
    scene.advance(0.25);
    expect(rootPose(scene).position).toEqual(near([0.1, 0.2, 1]));
  });

  it('leaves the motion in the pose with detach: false', () => {
    const scene = sceneWith(clips());
    expect(new RootMotionSampler(scene, ROOT, { detach: false }).advance('walk', 1).position).toEqual(near(stride[1]));
    expect(rootPose(scene).position).toEqual(near(stride[1]));
  });

  it('stops at the ends of a clip that does not loop, and comes back along a ping-pong', () => {
    const motion = new RootMotionSampler(sceneWith(clips()), ROOT);
    const forward = (clip, deltas) => deltas.map((delta) => motion.advance(clip, delta).position[2]);
    expect(forward('dash', [1, 5, 1, -9])).toEqual(near([1, 2, 0, -3]));
    expect(forward('pace', [1.5, 1, 1, 1, 4, -1])).toEqual(near([2, 0, -1.5, 0, 0, 0]));
    expect(forward('walk', [2e9])).toEqual([3e9]);
  });

  it('keeps a time for each clip, and seeks with no motion', () => {
    const motion = new RootMotionSampler(sceneWith(clips()), ROOT);
    motion.advance('walk', 0.5);
    motion.seek('dash', 1);
    const out = structuredClone(STILL);
    expect(motion.advance('dash', 0.5, out)).toBe(out);
    expect([out.position[2], motion.timeOf('walk'), motion.timeOf('dash')]).toEqual([1, 0.5, 1.5]);
  });

  it("fires the clip's keys once a cycle, on the scene's own player", () => {
    const scene = sceneWith({ walk: clipOf(1, 1, { '.': [{ method: 'left' }, { method: 'right' }, null] }) });
    const heard = [];
    scene.player().on('method_key', (key) => heard.push(Object.assign(key, { handled: true }).method));
    const motion = new RootMotionSampler(scene, ROOT);
    for (let i = 0; i < 6; i++) motion.advance('walk', 0.3);
    expect(heard).toEqual(['left', 'right', 'left', 'right']);
  });

  it('poses its mirrors, and nothing but the root with poses: false', () => {
    const [legs, torso, other] = [0, 1, 2].map(() => sceneWith(clips()));
    new RootMotionSampler(legs, ROOT, { mirrors: [torso], axes: ['z'] }).advance('walk', 1);
    new RootMotionSampler(other, ROOT, { poses: false, axes: ['z'] }).advance('walk', 1);
    expect([legs, torso, other].map((scene) => scene.node('Rig').get('bones/1/position:y'))).toEqual([4, 4, 0]);
    for (const scene of [legs, torso, other]) expect(rootPose(scene).position).toEqual(near([0.1, 0.2, 0]));
  });

  it.each([[['z']], [['x', 'z', 'yaw']], [['y', 'rotation']], [[]]])(
    'loses nothing between the body and the pose, on %j',
    (axes) => {
      const rest = { position: [0, 1, 0], rotation: turned(0, -90) };
      const [split, whole] = [sceneWith(clips(), rest), sceneWith(clips(), rest)];
      const motion = new RootMotionSampler(split, ROOT, { axes });
      const plain = new RootMotionSampler(whole, ROOT, { detach: false });
      const undoRest = { position: [0, 0, -1], rotation: turned(0, 90) };
      const offset = () => compose(undoRest, rootPose(split));
      motion.advance('turn', 0);
      plain.advance('turn', 0);
      const [start, first] = [rootPose(whole), offset()];
      const steps = [0.3, 0.4].map((delta) => motion.advance('turn', delta));
      plain.advance('turn', 0.7);
      const undoFirst = quat.conjugate([], first.rotation);
      const back = {
        position: vec3.transformQuat([], vec3.negate([], first.position), undoFirst),
        rotation: undoFirst,
      };
      expect(difference(compose(start, back, ...steps, offset()), rootPose(whole))).toBeLessThan(1e-6);
    },
  );

  it('turns the body about the up axis only, with yaw', () => {
    const scene = sceneWith(clips());
    const step = new RootMotionSampler(scene, ROOT, { axes: ['x', 'z', 'yaw'] }).advance('turn', 0.5);
    expect(step).toEqual({ position: near([0.1, 0, 1]), rotation: near(turned(30)) });
    expect(rootPose(scene)).toEqual({ position: near([0, 0.2, 0]), rotation: near(turned(0, 20)) });
  });

  it('finds the ground of a rig that lies on its back in centimetres, and answers in the scene’s terms', () => {
    const run = clipOf(2, 1, {
      [POSITION]: [
        [0, 0, 0],
        [0, 300, -50],
      ],
    });
    const scene = sceneWith({ run }, {}, { quaternion: turned(0, 90), scale: [0.01, 0.01, 0.01] });
    expect(new RootMotionSampler(scene, ROOT).cycleSpeed('run')).toBeCloseTo(150);
    const motion = new RootMotionSampler(scene, ROOT, { space: 'scene' });
    expect([motion.cycleSpeed('run'), ...motion.advance('run', 2).position]).toEqual(near([1.5, 0, 0.5, 3]));
  });

  it('reads a 2D position that is keyed an axis at a time, and pins it where RESET has it', () => {
    const RESET = clipOf(0.1, 0, { 'Body:position:x': [7] });
    const scene = sceneWith({
      RESET,
      hop: clipOf(1, 1, { 'Body:position:x': [0, 40], 'Body:position:y': [0, -10, 0] }),
    });
    expect(new RootMotionSampler(scene, 'Body', { axes: ['x'] }).advance('hop', 1.5)).toEqual({
      position: [60, 0],
      rotation: 0,
    });
    expect(scene.node('Body').get('position')).toEqual([7, -10]);
  });

  it('follows an edit of the clip', () => {
    const { walk } = clips();
    const motion = new RootMotionSampler(sceneWith({ walk }), ROOT);
    motion.advance('walk', 1);
    walk.trackSetKeyValue(0, 2, [0, 0, 11]);
    expect(motion.advance('walk', 0.5).position[2]).toBeCloseTo(5);
  });

  it('gives no motion for a clip without a root track, and names what it cannot find', () => {
    const scene = sceneWith({ ...clips(), euler: clipOf(1, 0, { 'Rig:position': stride }) });
    const motion = new RootMotionSampler(scene, ROOT);
    expect([motion.advance('idle', 2.5), motion.cycleSpeed('idle')]).toEqual([STILL, 0]);
    expect(() => new RootMotionSampler(scene, 'Rig:rot')).toThrow('No bone of "Rig" named "rot". Did you mean "root"?');
    expect(() => new RootMotionSampler(scene, 'Rog:root')).toThrow('No node "Rog". Did you mean "Rig"?');
    expect(() => new RootMotionSampler(scene, ROOT, { axes: ['w'] })).toThrow('An axis must be one of');
    expect(() => new RootMotionSampler(scene, 'Rig').advance('euler', 1)).toThrow('a 3D root needs 3D position');
    expect(() => motion.advance('wlak', 1)).toThrow('No animation "wlak". Did you mean "walk"?');
    expect(() => motion.advance('walk', Number.NaN)).toThrow('finite');
  });
});

describe("a cycle's motion", () => {
  it('is read from the keys, whatever is playing', () => {
    const scene = sceneWith(clips());
    const motion = new RootMotionSampler(scene, ROOT);
    motion.advance('turn', 0.3);
    const readings = [motion.cycleSpeed('walk'), motion.cycleSeconds('walk'), motion.cycleHeading('turn')];
    expect(readings).toEqual(near([1.5, 2, 90]));
  });

  it('needs no scene, leaves the rise out of the speed, and counts whole turns', () => {
    const spiral = clipOf(2, 1, {
      [POSITION]: [
        [0, 0, 0],
        [3, 9, 4],
      ],
      [ROTATION]: [0, -120, -240, -360].map((yaw) => turned(yaw)),
    });
    expect(authoredCycleMotion(spiral, ROOT)).toEqual({
      translation: [3, 9, 4],
      heading: expect.closeTo(-360),
      speed: 2.5,
      seconds: 2,
    });
    expect(() => authoredCycleMotion(spiral, 'Rig:rot')).toThrow('No root track "Rig:rot". Did you mean "Rig:root"?');
  });

  it('gives the rate at which feet do not slide', () => {
    expect([playbackRateFor(3, 1.5), playbackRateFor(3, 1, { max: 2 }), playbackRateFor(3, 0)]).toEqual([2, 2, 1]);
  });
});
