import * as core43 from '@esotericsoftware/spine-core';
import * as core42 from 'spine-core-4.2';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { convertFile } from '../../importers/node.ts';
import { graphOf } from '../../test/spine/graphs.ts';
import { poseOf, readSkeleton } from '../../test/spine/skeleton.ts';
import { clipOf } from '../../test/support/clips.ts';
import {
  AnimationLibrary,
  AnimationNodeAnimation,
  AnimationNodeBlendSpace1D,
  AnimationNodeOneShot,
  AnimationNodeStateMachine,
  AnimationNodeStateMachineTransition,
  applyWeights,
  createScene,
  inertialFades,
  layered,
  limitEvents,
  parseAsset,
} from '../index.ts';
import { boneFilter, SpineDriver } from './index.ts';

const FIRE = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE;

async function convert(file) {
  const { asset } = await convertFile(`test/fixtures/spine/${file}`);
  return parseAsset(JSON.parse(JSON.stringify(asset)), { onWarning: () => {} });
}

function eventsOf(mixer) {
  const events = [];
  mixer.on('method_key', (event) => {
    event.handled = true;
    events.push([event.clip, event.method, ...event.args]);
  });
  return events;
}

const timingOf = ({ length, loopMode }) => [length, loopMode];

beforeEach(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

describe.each([
  ['4.2', core42],
  ['4.3', core43],
])('SpineDriver on spine-core %s', (_, core) => {
  const data = readSkeleton(core);

  function create(options?) {
    const skeleton = new core.Skeleton(data);
    const driver = new SpineDriver(skeleton, options);
    const turn = (name) => {
      const bone = skeleton.findBone(name);
      return poseOf(bone).rotation - (bone.data.setupPose ?? bone.data).rotation;
    };
    const run = (seconds) => {
      for (let i = 0; i < seconds * 8; i++) driver.update(1 / 8);
    };
    return { skeleton, driver, turn, run };
  }

  /** Walking, at the start of a cycle, and about to wave with the upper body. */
  function waving() {
    const shot = new AnimationNodeOneShot({ filterEnabled: true, filters: boneFilter(data, 'torso') });
    const hero = create({ graph: graphOf(shot, 'walk', 'wave'), loop: ['walk'] });
    hero.driver.update(0);
    hero.driver.tree.set('parameters/Mix/request', FIRE);
    return hero;
  }

  it('makes a clip of each animation, shared by all characters', () => {
    const { player } = create({ loop: ['walk'] }).driver;
    expect(player.getAnimationList()).toEqual(data.animations.map(({ name }) => name).sort());
    expect(timingOf(player.getAnimation('walk'))).toEqual([1, 1]);
    expect(timingOf(player.getAnimation('wave'))).toEqual([1, 0]);
    expect(create({ loop: ['walk'] }).driver.player.getAnimation('walk')).toBe(player.getAnimation('walk'));
    expect(create().driver.player.getAnimation('walk').loopMode).toBe(0);
  });

  it('lists the paths of a bone and all that hangs from it', () => {
    expect(boneFilter(data, 'torso')).toEqual([
      '.:torso',
      '.:arm',
      '.:rig_wing',
      '.:arm:hand',
      '.:torso:cape',
      '.:arm:reach',
    ]);
  });

  it('keeps characters of one graph apart', () => {
    const graph = new AnimationNodeBlendSpace1D();
    for (const [i, animation] of ['walk', 'run'].entries())
      graph.addBlendPoint(new AnimationNodeAnimation({ animation }), i);
    const [slow, fast] = [create({ graph }), create({ graph })];
    slow.driver.tree.set('parameters/blend_position', 0.25);
    fast.driver.tree.set('parameters/blend_position', 1);
    for (const seconds of [0, 0.25, 0.25]) for (const { driver } of [slow, fast]) driver.update(seconds);
    expect([slow.turn('leg'), fast.turn('leg')]).toEqual([25, 40]);
  });

  it('filters slots with their bones, and lets the draw order through', () => {
    const { skeleton, run } = waving();
    run(0.5);
    expect(poseOf(skeleton.findSlot('hand')).attachment.name).toBe('sword');
    expect(poseOf(skeleton.findSlot('boot')).color.a).toBe(1);
    expect(poseOf(skeleton.drawOrder)[0].data.name).toBe('cape');
    run(1);
    expect(poseOf(skeleton.findSlot('hand')).attachment.name).toBe('open');
    expect(poseOf(skeleton.drawOrder)[0].data.name).toBe('hand');
  });

  it('fires each event once, from both sides of a filter', () => {
    const { driver, run } = waving();
    const events = eventsOf(driver.tree);
    run(1.5);
    expect(events).toEqual([
      ['wave', 'hello', 0, 0.5, 'hi'],
      ['wave', 'clink', 0, 0, '', 'clink.ogg', 0.5, 1],
      ['walk', 'step', 1, 0, ''],
      ['wave', 'step', 7, 0, ''],
      ['walk', 'step', 1, 0, ''],
    ]);
  });

  it('calls the bound object, and tells when a clip has finished', async () => {
    const { driver, run } = create();
    const step = vi.fn();
    driver.scene.node().bind({ step });
    driver.player.play('walk');
    const finished = driver.player.finished();
    run(1.25);
    expect(step.mock.calls).toEqual([[1, 0, '']]);
    expect(await finished).toEqual({ reason: 'finished', name: 'walk' });
  });

  it("cross-fades to the setup pose what a player's next clip does not key", () => {
    const { driver, turn } = create({ loop: ['left', 'still'] });
    const plain = createScene([{ path: 'Player', type: 'AnimationPlayer' }]);
    const clips = { left: clipOf(1, 1, { '.:turn': [170] }), still: clipOf(1, 1, { '.:turn': [0] }) };
    plain.player().addAnimationLibrary('', new AnimationLibrary(clips));
    const turns = new Set();
    for (let frame = 0; frame < 12; frame++) {
      for (const scene of [driver.scene, plain]) {
        if (frame === 0) scene.player().play('left');
        if (frame === 2) scene.player().play('still', 1);
        scene.advance(0.125);
      }
      expect(turn('arm')).toBeCloseTo(plain.node().get('turn'), 3);
      turns.add(turn('arm'));
    }
    expect(turns.size).toBeGreaterThan(6);
  });

  it('lets a player play over a tree, and take over from it', () => {
    const { driver, turn, run } = create({ graph: new AnimationNodeAnimation({ animation: 'run' }) });
    driver.scene.player().play('spin');
    driver.tree.callbackModeProcess = 2;
    driver.tree.advance(0);
    run(0.25);
    expect([turn('torso'), turn('arm') > 0]).toEqual([-12, true]);
    driver.tree.active = false;
    run(0.25);
    expect(turn('torso')).toBe(0);
  });

  it("plays the kit's layers, by bone", () => {
    const { driver, turn, run } = create();
    applyWeights(driver.actor, layered({ walk: 0.75, run: 0.25 }, { wave: 1 }, 0.5, { bones: 'torso' }), new Set());
    const events = eventsOf(driver.actor);
    run(0.5);
    expect(turn('leg')).toBeCloseTo(25);
    expect(turn('arm')).toBeCloseTo(0.375 * -10 + 0.5 * 120);
    expect(events.map(([, method]) => method)).toEqual(['hello', 'clink', 'step']);
  });

  it('follows an event policy', () => {
    const { driver, run } = create();
    limitEvents(driver.actor, 'heaviest');
    applyWeights(driver.actor, { walk: 0.75, wave: 0.25 }, new Set());
    const events = eventsOf(driver.actor);
    run(1);
    expect(events).toEqual([['walk', 'step', 1, 0, '']]);
  });

  it("goes on from another character's snapshot", () => {
    const [first, second] = [waving(), waving()];
    first.run(0.25);
    second.driver.scene.restore(first.driver.scene.snapshot());
    second.run(0.25);
    expect([second.turn('leg'), second.turn('arm')]).toEqual([20, 120]);
  });

  it('says that an inertial fade does nothing for it', () => {
    const graph = new AnimationNodeStateMachine({ crossfade: inertialFades() });
    for (const animation of ['left', 'right']) graph.addNode(animation, new AnimationNodeAnimation({ animation }));
    graph.addTransition('left', 'right', new AnimationNodeStateMachineTransition({ xfadeTime: 0.5 }));
    const { driver, turn, run } = create({ graph, loop: ['left', 'right'] });
    for (const state of ['left', 'right']) {
      driver.tree.playback().travel(state);
      run(0.25);
    }
    expect(turn('arm')).toBe(-170);
    expect(console.warn).toHaveBeenCalledWith(expect.stringContaining('inertial fade'));
  });

  it('plays a copy of a clip', () => {
    const { driver, turn, run } = create({ clips: { mine: 'still' } });
    driver.player.getAnimationLibrary('').addAnimation('copy', driver.player.getAnimation('left').duplicate());
    driver.player.play('copy');
    run(0.25);
    expect(turn('arm')).toBe(170);
  });

  it('is driven by a converted graph, whose filters name the bones their own way', async () => {
    const { graph } = await convert('graph.tres');
    const { driver, turn, run } = create({ graph, clips: { Greet: 'wave' }, bones: { Chest: 'torso' } });
    driver.update(0);
    driver.tree.set('parameters/Greet/request', FIRE);
    run(0.5);
    expect([turn('leg'), turn('arm')]).toEqual([20, 120]);
    expect(console.warn.mock.calls).toEqual([
      ['animtree: The filter path "Sparks:emitting" names no bone of the Spine skeleton.'],
    ]);
  });

  it('matches the filters of a graph that is set later', () => {
    const { driver, turn, run } = create();
    const shot = new AnimationNodeOneShot({ filterEnabled: true, filters: ['Body/Arm:rotation'] });
    driver.tree.treeRoot = graphOf(shot, 'walk', 'wave');
    driver.update(0);
    driver.tree.set('parameters/Mix/request', FIRE);
    run(0.5);
    expect([turn('leg'), turn('arm')]).toEqual([20, 120]);
  });

  it("is driven by a converted scene's tree, whose own tracks play along", async () => {
    const asset = await convert('hero.tscn');
    const scene = asset.instantiate();
    const options = { scene, clips: { Greet: 'wave' }, bones: { Chest: 'torso' } };
    const { driver, turn, run } = create(options);
    eventsOf(driver.tree);
    expect(timingOf(driver.tree.getAnimation('walk'))).toEqual([1, 1]);
    driver.update(0);
    scene.tree().set('parameters/Greet/request', FIRE);
    run(0.5);
    expect([turn('leg'), turn('arm'), scene.node('Sparks').get('emitting')]).toEqual([20, 120, true]);
    expect(asset.warnings).toEqual([]);
    expect(asset.instantiate().tree().getAnimation('walk').length).toBe(3);
    expect(() => create(options)).toThrow('"AnimationPlayer" already drives a Spine skeleton.');

    driver.dispose();
    scene.advance(0.25);
    expect([turn('leg'), scene.disposed, scene.tree().getAnimation('walk').length]).toEqual([20, false, 3]);
  });

  it("joins the named one of a scene's players, in the clip that it is playing", () => {
    const scene = createScene(['Body', 'Flash'].map((path) => ({ path, type: 'AnimationPlayer' })));
    scene.player('Body').addAnimationLibrary('', new AnimationLibrary({ walk: clipOf(1, 1, {}) }));
    scene.player('Body').play('walk');
    scene.advance(0);
    expect(() => create({ scene })).toThrow('Say which');
    const { turn, run } = create({ scene, mixer: 'Body' });
    run(0.5);
    expect(turn('leg')).toBe(20);
    expect(scene.player('Flash').getAnimationList()).toEqual([]);
  });

  it("warns of a scene's keys that lie past the end of the Spine animation", async () => {
    const asset = await convert('hero.tscn');
    create({ scene: asset.instantiate(), clips: { Greet: 'left' }, bones: { Chest: 'torso' } });
    expect(asset.warnings).toEqual([expect.stringContaining('"Greet" has keys past the end')]);
  });

  it('refuses what is wrong by name', () => {
    expect(() => create({ loop: ['wlak'] })).toThrow('No Spine animation "wlak". Did you mean "walk"?');
    expect(() => create({ clips: { Run: 'rn' } })).toThrow('No Spine animation "rn"');
    expect(() => create({ bones: { Chest: 'chest' } })).toThrow('No bone "chest"');
    expect(() => boneFilter(data, 'tors')).toThrow('Did you mean "torso"?');
    expect(() => new SpineDriver(data)).toThrow('not a skeleton of spine-core 4.2 or 4.3');
    expect(() => new SpineDriver({ data: { bones: [], animations: [] } })).toThrow('spine-core 4.2 or 4.3');
  });
});
