import * as core43 from '@esotericsoftware/spine-core';
import * as core42 from 'spine-core-4.2';
import { describe, expect, it } from 'vitest';
import { poseOf, readSkeleton } from '../../test/spine/skeleton.ts';
import { SpineDriver } from './index.ts';

const flat = (name, object) =>
  Object.entries(object ?? {})
    .filter(([, value]) => typeof value === 'number')
    .map(([key, value]) => (key === 'massInverse' ? [`${name}.mass`, 1 / value] : [`${name}.${key}`, value]));

const constraintsOf = (skeleton) =>
  skeleton.constraints ?? ['ik', 'transform', 'path', 'physics'].flatMap((kind) => skeleton[`${kind}Constraints`]);

/** Every number of the pose, and apart from those, what cannot blend. */
function inspect(skeleton) {
  const cape = poseOf(skeleton.findSlot('cape'));
  const numbers = Object.fromEntries([
    ...[...skeleton.bones, ...constraintsOf(skeleton)].flatMap((part) => flat(part.data.name, poseOf(part))),
    ...skeleton.slots.flatMap((slot) => flat(`${slot.data.name}.color`, poseOf(slot).color)),
    ...flat('cape.dark', cape.darkColor),
    ...flat('cape.deform', [...(cape.deform.length > 0 ? cape.deform : cape.attachment.vertices)]),
  ]);
  const { 'arm.inherit': inherit, 'reach.bendDirection': bend, ...blended } = numbers;
  const drawOrder = poseOf(skeleton.drawOrder).map((slot) => slot.data.name);
  const hand = poseOf(skeleton.findSlot('hand')).attachment.name;
  const flame = Math.max(poseOf(skeleton.findSlot('flame')).sequenceIndex, 0);
  return { blended, chosen: { inherit, bend, drawOrder, hand, flame } };
}

const near = (numbers) => Object.fromEntries(Object.entries(numbers).map(([key, n]) => [key, expect.closeTo(n, 4)]));

describe.each([
  ['4.2', core42, [core42.MixBlend.setup, core42.MixDirection.mixIn]],
  ['4.3', core43, [core43.MixFrom.setup, false, false, false]],
])('blending on spine-core %s', (_, core, how) => {
  const data = readSkeleton(core);

  /** What Spine itself makes of one animation. */
  function reference(name, time) {
    const skeleton = new core.Skeleton(data);
    data.findAnimation(name).apply(skeleton, 0, time, false, null, 1, ...how);
    return inspect(skeleton);
  }

  function create() {
    const skeleton = new core.Skeleton(data);
    const { actor } = new SpineDriver(skeleton);
    actor.on('method_key', (event) => Object.assign(event, { handled: true }));
    const mix = (weights, time = 0.4) => {
      for (const name of actor.getAnimationList()) actor.stop(name);
      for (const [name, weight] of Object.entries(weights)) {
        actor.play(name);
        actor.setWeight(name, weight);
        actor.control(name).pose(time);
      }
      actor.advance(0);
      return inspect(skeleton);
    };
    return { skeleton, mix };
  }

  it.each([0, 0.1, 0.4, 0.5, 0.9, 1])('plays one clip as Spine does, at %s s', (time) => {
    const { mix } = create();
    for (const name of ['one', 'two', 'spin', 'wave', 'still']) {
      const { blended, chosen } = reference(name, time);
      expect(mix({ [name]: 1 }, time)).toEqual({ blended: near(blended), chosen });
    }
  });

  it.each([
    [0.75, 0.25],
    [0.25, 0.75],
    [0.2, 0.1],
    [1, 0.5],
    [1, -0.5],
  ])('adds each difference from the setup pose at weights %s and %s', (a, b) => {
    const [setup, one, two] = ['still', 'one', 'two'].map((name) => reference(name, 0.4).blended);
    const expected = {};
    for (const [key, rest] of Object.entries(setup)) {
      const sum = rest + a * (one[key] - rest) + b * (two[key] - rest);
      expected[key] = /color|dark/.test(key) ? Math.min(Math.max(sum, 0), 1) : sum;
    }
    expect(Object.keys(setup).filter((key) => one[key] !== two[key]).length).toBeGreaterThan(35);
    expect(create().mix({ one: a, two: b }).blended).toEqual(near(expected));
    expect(create().mix({ two: b, one: a }).blended).toEqual(near(expected));
  });

  it.each([
    [{ one: 0.75, two: 0.25 }, 'one'],
    [{ two: 0.75, one: 0.25 }, 'two'],
    [{ one: 1, two: 1 }, 'two'],
    [{ one: 0.1, still: 0.9 }, 'still'],
    [{ one: 1, two: -2 }, 'one'],
    [{ still: 1, one: 0.6 }, 'one'],
  ])('takes what cannot blend in %j from %s', (weights, heaviest) => {
    expect(create().mix(weights).chosen).toEqual(reference(heaviest, 0.4).chosen);
  });

  it.each([
    [{ left: 0.5, right: 0.5 }, 180],
    [{ left: 0.75, right: 0.25 }, 175],
    [{ right: 0.75, left: 0.25 }, -175],
    [{ left: 0.5, still: 0.5 }, 85],
    [{ spin: 0.5, still: 0.5 }, 288 + 36],
    [{ left: 1, right: 0.5 }, 85],
  ])('turns the short way in %j', (weights, degrees) => {
    expect(create().mix(weights).blended['arm.rotation']).toBeCloseTo(10 + degrees, 3);
  });

  it('leaves to the game what no playing clip keys', () => {
    const { skeleton, mix } = create();
    mix({ run: 1 });
    expect(mix({ walk: 1 }).chosen.hand).toBe('open');
    skeleton.setAttachment('hand', 'sword');
    poseOf(skeleton.findBone('torso')).rotation = 45;
    poseOf(skeleton.findBone('arm')).x = 3;
    expect(mix({ walk: 1 })).toMatchObject({
      chosen: { hand: 'sword' },
      blended: { 'torso.rotation': 45, 'arm.x': 3 },
    });
  });

  it('plays a bone only while the skin has it', () => {
    const { skeleton, mix } = create();
    const wing = () => mix({ flap: 2 }).blended['rig:wing.rotation'];
    expect(wing()).toBe(0);
    skeleton.setSkin(data.findSkin('angel'));
    expect(wing()).toBe(60);
    skeleton.setSkin(data.defaultSkin);
    expect(wing()).toBe(0);
  });

  it('resets physics once at each key', () => {
    const skeleton = new core.Skeleton(data);
    const driver = new SpineDriver(skeleton);
    const resets = [];
    driver.player.on('method_key', ({ method }) => resets.push(method));
    constraintsOf(skeleton)[3].reset = () => resets.push(driver.player.currentAnimationPosition);
    driver.player.play('teleport');
    for (let i = 0; i < 10; i++) driver.update(0.125);
    expect(resets).toEqual([0.5, 0.75]);
  });
});
