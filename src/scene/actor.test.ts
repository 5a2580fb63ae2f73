import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { aboutZ, clipOf } from '../../test/support/clips.ts';
import { near } from '../../test/support/weights.ts';
import { AnimationLibrary, applyWeights, BlendClock, createScene, layered, OneShot } from '../index.ts';

const rest = { position: [0, 0, 0], rotation: aboutZ(0), scale: [1, 1, 1] };
const bones = ['hip', 'spine', 'head'].map((name, i) => ({ name, parent: i - 1, rest, pose: rest }));
const turned = (degrees) => Object.fromEntries(bones.map(({ name }) => [`Rig:${name}@rotation`, [aboutZ(degrees)]]));
const keys = (...names) => names.map((method) => method && { method });

function setUp() {
  const scene = createScene([
    { path: 'Body', type: 'Node2D' },
    { path: 'Body/Arm', type: 'Node2D' },
    { path: 'Rig', type: 'Skeleton3D', bones },
    { path: 'Player', type: 'AnimationPlayer' },
  ]);
  const library = new AnimationLibrary({
    walk: clipOf(1, 1, { 'Body:skew': [0, 10], 'Body/Arm:skew': [2], '.': keys('left', 'right', null) }),
    swing: clipOf(1, 0, { 'Body:skew': [100, 200], 'Body/Arm:skew': [6], '.': keys('draw', 'hit', 'done') }),
    sway: clipOf(1, 2, { 'Body:skew': [0, 10] }),
    stand: clipOf(1, 1, turned(10)),
    lean: clipOf(1, 1, turned(50)),
  });
  scene.player().addAnimationLibrary('', library);
  const [actor, playing, heard] = [scene.actor(), new Set<string>(), []];
  actor.on('method_key', (event) => {
    event.handled = true;
    heard.push(event.method);
  });
  /** Applies the mix, if there is one, takes a step, and gives the body's value. */
  const step = (delta, mix?) => {
    if (mix) applyWeights(actor, mix, playing);
    scene.advance(delta);
    return scene.node('Body').get('skew');
  };
  return { scene, actor, library, playing, heard, step };
}

describe('SceneActor', () => {
  it('runs its clips as the scene advances, at their weights', () => {
    const { actor, step } = setUp();
    expect([step(0.25, { walk: 1 }), step(0.25, { walk: 0.5, swing: 0.5 }), step(0.75)]).toEqual(
      near([2.5, 65, 101.25]),
    );
    step(0.1, { swing: 1 });
    expect([actor.timeOf('walk'), actor.timeOf('swing')]).toEqual([0, 1]);
  });

  it('plays a ping-pong back and forth', () => {
    const { step } = setUp();
    expect([0.75, 0.5, 0.5, 0.5].map((delta) => step(delta, { sway: 1 }))).toEqual(near([7.5, 7.5, 2.5, 2.5]));
  });

  it('filters by node and by bone, and adds', () => {
    const { scene, step } = setUp();
    expect(step(0.5, layered({ walk: 1 }, { swing: 1 }, 0.5, { bones: 'Arm' }))).toBeCloseTo(5);
    expect(scene.node('Body/Arm').get('skew')).toBeCloseTo(4);
    const angles = () => bones.map((_, i) => scene.node('Rig').get(`bones/${i}/rotation`));
    step(0.1, layered({ stand: 1 }, { lean: 1 }, 1, { bones: { spine: 0.5, head: 1 } }));
    expect(angles()).toEqual([10, 30, 50].map((degrees) => near(aboutZ(degrees))));
    step(0.1, layered({ stand: 1 }, { lean: 1 }, 0.5, { bones: 'head', additive: true }));
    expect(angles()).toEqual([10, 10, 35].map((degrees) => near(aboutZ(degrees))));
  });

  it('holds a posed clip where it was put, until it is stopped', () => {
    const { actor, heard, step } = setUp();
    actor.control('walk').pose(0.75);
    expect([step(0.01, { walk: 1 }), step(0.1)]).toEqual(near([7.5, 7.5]));
    expect(heard).toEqual([]);
    step(0.1, { swing: 1 });
    expect(step(0.1, { walk: 1 })).toBeCloseTo(1);
  });

  it('does not fire keys backwards when a clock wraps a clip that has no loop', () => {
    const { actor, heard, step } = setUp();
    for (const time of [0.1, 0.9, 0.1]) {
      actor.control('swing').pose(time);
      step(0.1, { swing: 1 });
    }
    expect(heard).toEqual(['draw', 'hit']);
  });

  it('fires each key once a cycle for any split of the steps, by itself or posed by a clock', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(9), { size: 'medium' }), fc.boolean(), (split, isPosed) => {
        const { actor, heard, step } = setUp();
        const clock = new BlendClock();
        for (const twentieths of [...split, 0.5]) {
          if (isPosed) clock.advance([['walk', actor.control('walk')]], twentieths / 20);
          step(twentieths / 20, { walk: 1 });
        }
        const length = split.reduce((a, b) => a + b, 0) / 10 + 1;
        expect(heard).toEqual(Array.from({ length }, (_, i) => (i % 2 ? 'right' : 'left')));
      }),
    );
  });

  it('restarts a shot that is fired again, with its keys, and without a jump in the pose', () => {
    const { actor, heard, step } = setUp();
    const shot = new OneShot('swing', { length: 1 });
    shot.request();
    expect(step(0.8, shot.mix({}))).toBeCloseTo(180);
    shot.request();
    expect([0.01, 0.04, 0.05].map((delta) => step(delta, shot.mix({})))).toEqual(near([172.1, 142.5, 110], 3));
    expect([actor.timeOf('swing'), heard]).toEqual([expect.closeTo(0.1), ['draw', 'hit', 'draw']]);
  });

  it('cross-fades from the present mix, however often it is asked', () => {
    const { actor, step } = setUp();
    const fade = (clip, delta) => {
      actor.blendTo(clip, 1);
      step(delta);
      return ['walk', 'swing', 'sway'].map((name) => actor.weightOf(name));
    };
    expect(fade('walk', 0.1)).toEqual([1, 0, 0]);
    expect(fade('swing', 0.2)).toEqual(near([0.8, 0.2, 0]));
    expect(fade('swing', 0.2)).toEqual(near([0.6, 0.4, 0]));
    expect(fade('sway', 0.5)).toEqual(near([0.3, 0.2, 0.5]));
    expect(fade('sway', 0.5)).toEqual([0, 0, 1]);
  });

  it('overrides looping either way, keys and all', () => {
    const { actor, heard, step } = setUp();
    actor.blendTo('swing', 0, { loop: true });
    expect([step(0.75), step(0.5)]).toEqual(near([175, 125]));
    expect(heard).toEqual(['draw', 'hit', 'done', 'draw']);
    actor.blendTo('walk', 0, { loop: false });
    expect([step(0.75), step(0.5)]).toEqual(near([7.5, 10]));
  });

  it('says when a clip starts, finishes or is cut off', async () => {
    const { actor, step } = setUp();
    const log = [];
    for (const signal of ['animation_started', 'animation_finished'] as const)
      actor.on(signal, (name) => log.push(`${signal} ${name}`));
    actor.blendTo('swing', 0);
    const finished = actor.finished('swing');
    for (let i = 0; i < 4; i++) step(0.5);
    expect(log).toEqual(['animation_started swing', 'animation_finished swing']);
    actor.play('swing');
    const interrupted = actor.finished('swing');
    actor.blendTo('walk', 0);
    step(0.1);
    expect([(await finished).reason, (await interrupted).reason]).toEqual(['finished', 'interrupted']);
  });

  it('reports root motion across the seam of a loop', () => {
    const { actor, library, step } = setUp();
    library.addAnimation(
      'march',
      clipOf(1, 1, {
        'Rig:hip@position': [
          [0, 0, 0],
          [0, 0, 2],
        ],
      }),
    );
    actor.rootMotionTrack = 'Rig:hip';
    for (const delta of [0.75, 0.5]) {
      step(delta, { march: 1 });
      expect(actor.getRootMotionPosition()).toEqual(near([0, 0, 2 * delta]));
    }
  });

  it('carries its whole state to another copy', () => {
    const [original, copy] = [setUp(), setUp()];
    original.step(0.6, layered({ walk: 1 }, { sway: 1 }, 0.5, { bones: 'Body' }));
    original.actor.play('walk');
    original.actor.blendTo('swing', 1, { loop: true, speed: 2 });
    original.step(0.05);
    const recorded = [];
    const archive = { open() {}, close() {} };
    const record = (_, value) => recorded.push(structuredClone(value)) && value;
    original.actor.serialize({ ...archive, restores: false, value: record, numbers: record });
    const value = () => recorded.shift();
    copy.actor.serialize({ ...archive, restores: true, value, numbers: (_, numbers) => numbers.set(value()) });
    const deltas = [0.02, 0.3, 0.3, 0.6];
    expect(deltas.map((delta) => copy.step(delta))).toEqual(deltas.map((delta) => original.step(delta)));
  });

  it('goes on when a playing clip is removed from its library', () => {
    const { library, step } = setUp();
    step(0.25, { walk: 0.5, swing: 0.5 });
    library.removeAnimation('swing');
    expect(step(0.25, { walk: 1 })).toBeCloseTo(5);
  });

  it("needs no path where a tree borrows a player's clips", () => {
    const scene = createScene([
      { path: 'Player', type: 'AnimationPlayer' },
      { path: 'Tree', type: 'AnimationTree', tree: { animPlayer: '../Player' } },
    ]);
    scene.player().addAnimationLibrary('', new AnimationLibrary({ idle: clipOf(1, 1, {}) }));
    expect(scene.actor()).toBe(scene.actor('Player'));
    expect(scene.actor('Tree').getAnimationList()).toEqual(['idle']);
  });

  it('is one for each mixer, and names what it does not know', () => {
    const { scene, actor, playing, step } = setUp();
    expect(scene.actor('Player')).toBe(actor);
    expect(() => scene.actor('Body')).toThrow('No AnimationMixer "Body"');
    expect(() => step(0, { walk: 0.5, swign: 0.5 })).toThrow('No animation "swign". Did you mean "swing"?');
    expect([...playing]).toEqual(['walk']);
    expect(() => actor.timeOf('fly')).toThrow('No animation "fly"');
    expect(() => actor.blendTo('walk', Number.NaN)).toThrow('A fade must be');
    expect(() => actor.control('walk').pose(Number.NaN)).toThrow('finite');
  });
});
