/** The usual recipes of code-driven animation, each played through the public API against values worked out by hand. */
import {
  AnimationLibrary,
  AudioTrack,
  applyWeights,
  BlendClock,
  BlendSpace1D,
  BlendSpace2D,
  blendPoses,
  createScene,
  LOOP_LINEAR,
  LOOP_NONE,
  LOOP_PINGPONG,
  layered,
  localToModel,
  OneShot,
  samplePose,
  sampleTrack,
  Track,
  TransitionSM,
  wrapTime,
} from 'animtree';
import { describe, expect, it } from 'vitest';
import { aboutZ, clipOf } from './support/clips.ts';
import { expectWeights, near } from './support/weights.ts';

/** Each clip holds the body at a height of its own, so the height shows the blend. */
function character() {
  const scene = createScene([
    { path: 'Body', type: 'Node2D' },
    { path: 'Player', type: 'AnimationPlayer' },
  ]);
  const heights = { idle: 10, walk: 20, run: 40, fall: 100, attack: 200, flinch: -20, breathe: 2, aim: 6 };
  const clips = Object.entries(heights).map(([name, y]) => [
    name,
    clipOf(1, LOOP_LINEAR, { 'Body:position': [[0, y]] }),
  ]);
  scene.player().addAnimationLibrary('', new AnimationLibrary(Object.fromEntries(clips)));
  return {
    scene,
    actor: scene.actor(),
    playing: new Set<string>(),
    height: () => scene.node('Body').get('position:y'),
  };
}

function statesNamed(names, options, stateOptions?) {
  const states = new TransitionSM<[]>(options);
  for (const name of names) states.addState(name, () => ({ [name]: 1 }), stateOptions);
  return states;
}

describe('weights for a blend', () => {
  it('moves by a blend space, and fades to a fall', () => {
    const { scene, actor, playing, height } = character();
    const locomotion = new BlendSpace2D([
      ['idle', [0, 0]],
      ['walk', [0.5, 0]],
      ['run', [1, 0]],
    ]);
    const states = new TransitionSM({ xfade: 0.2 });
    states.addState('move', (speed) => locomotion.weights(speed, 0));
    states.addState('fall', () => ({ fall: 1 }));
    const animate = (delta, speed, onFloor) => {
      states.request(onFloor ? 'move' : 'fall');
      states.update(delta);
      applyWeights(actor, states.weights(speed), playing);
      scene.advance(delta);
      return [height(), ...playing];
    };
    expect(animate(0.1, 0.25, true)).toEqual([15, 'idle', 'walk']);
    expect(animate(0.1, 0.75, true)).toEqual([30, 'walk', 'run']);
    expect(animate(0.1, 0.75, false)).toEqual([65, 'walk', 'run', 'fall']);
    expect(animate(0.1, 0.75, false)).toEqual([100, 'fall']);
  });

  it('flinches over a walk', () => {
    const { scene, actor, playing, height } = character();
    const flinch = new OneShot('flinch', { length: 1, fadeIn: 0.5, fadeOut: 0.5 });
    flinch.request();
    const heights = [1, 2, 3, 4].map(() => {
      flinch.update(0.25);
      applyWeights(actor, flinch.mix({ walk: 1 }), playing);
      scene.advance(0.25);
      return height();
    });
    expect(heights).toEqual([0, -20, 0, 20]);
  });

  it('stacks breathing and an aim offset on a base', () => {
    const { scene, actor, playing, height } = character();
    const breathing = layered({ walk: 1 }, { breathe: 1 }, 1, { additive: true });
    applyWeights(actor, layered(breathing, { aim: 1 }, 0.5, { additive: true }), playing);
    scene.advance(0.1);
    expect(height()).toBe(20 + 2 + 3);
  });
});

describe('clips in step', () => {
  it('lands two parts on one frame, with footsteps on the walk cycle', () => {
    const parts = [character().actor, character().actor];
    const clock = new BlendClock();
    const footsteps = new AudioTrack(
      [
        [0, 'left'],
        [0.5, 'right'],
      ],
      { length: 1 },
    );
    const heard = [1, 2, 3, 4].map(() => {
      clock.advance([['walk', parts.map((part) => part.control('walk')), 1.5]], 0.2);
      return footsteps.advance(clock.timeOf('walk'));
    });
    expect(heard).toEqual([['left'], ['right'], [], ['left']]);
    expect(parts.map((part) => part.timeOf('walk'))).toEqual(near([0.2, 0.2]));
  });

  it('blends walk, jog and run by one speed, from clips to model space', () => {
    const rest = { position: [0, 0, 0], rotation: aboutZ(0), scale: [1, 1, 1] };
    const skeleton = [
      { name: 'hip', parent: -1, rest },
      { name: 'foot', parent: 0, rest: { ...rest, position: [2, 0, 0] } },
    ];
    const swing = (length, degrees) => clipOf(length, LOOP_LINEAR, { 'Rig:hip@rotation': [0, degrees, 0].map(aboutZ) });
    const clips = Object.entries({ walk: swing(1.5, 20), jog: swing(1, 40), run: swing(0.5, 80) });
    const weights = new BlendSpace1D([
      ['walk', 0],
      ['jog', 0.5],
      ['run', 1],
    ]).weights(0.75);
    const clock = new BlendClock();
    // Half jog and half run is a cycle of 0.75 s. A quarter of the way through it, they are at 20° and 40°.
    clock.advance(
      clips.map(([name, { length }]) => [name, { length, pose() {} }]),
      0.1875,
      { sync: weights },
    );
    expect(clips.map(([name]) => clock.rateOf(name))).toEqual(near([2, 4 / 3, 2 / 3]));
    const layers = clips.map(([name, clip]) => ({
      pose: samplePose(skeleton, clip, clock.timeOf(name)),
      weight: weights[name],
    }));
    const model = localToModel(skeleton, blendPoses(skeleton, layers));
    expect([...model.subarray(28, 31)]).toEqual(near([Math.sqrt(3), 1, 0]));
  });
});

describe('cross-fades', () => {
  it('blends to a clip over a quarter of a second, and then drops the old one', () => {
    const { scene, actor, height } = character();
    actor.blendTo('idle', 0);
    scene.advance(0.5);
    actor.blendTo('walk', 0.25);
    scene.advance(0.125);
    expect([height(), actor.timeOf('idle'), actor.timeOf('walk')]).toEqual([15, 0.625, 0.125]);
    scene.advance(0.125);
    expect([height(), actor.timeOf('idle')]).toEqual([20, 0]);
  });

  it('slerps and lerps each bone between two poses', () => {
    const from = { position: [0, 0, 0], rotation: aboutZ(0), scale: [1, 1, 1] };
    const to = { position: [4, 0, 0], rotation: aboutZ(120), scale: [1, 1, 1] };
    const skeleton = [{ name: 'arm', parent: -1, rest: from }];
    const matrix = localToModel(
      skeleton,
      blendPoses(skeleton, [
        { pose: [from], weight: 0.75 },
        { pose: [to], weight: 0.25 },
      ]),
    );
    expect([matrix[0], matrix[1], matrix[12]]).toEqual(near([Math.sqrt(3) / 2, 0.5, 1]));
  });

  it.each([
    ['idle', 'walk', 0.2],
    ['walk', 'run', 0.15],
    ['run', 'idle', 0.3],
    ['run', 'jump', 0.1],
    ['jump', 'idle', 0.2],
  ])('fades from %s to %s in %d s', (from, to, seconds) => {
    const rules = [
      { from: 'walk', to: 'run', xfade: 0.15 },
      { from: 'run', to: 'idle', xfade: 0.3 },
      { from: '*', to: 'jump', xfade: 0.1 },
    ];
    const states = statesNamed(new Set([from, 'idle', 'walk', 'run', 'jump']), { xfade: 0.2, rules });
    states.request(to);
    states.update(seconds / 4);
    expectWeights(states.weights(), { [from]: 0.75, [to]: 0.25 });
  });

  it('picks a gait by speed, and ties its playback to the velocity', () => {
    const { scene, actor } = character();
    const move = (speed) => {
      if (speed < 0.1) actor.blendTo('idle', 0.2);
      else if (speed < 2) actor.blendTo('walk', 0.2, { speed: speed / 2 });
      else actor.blendTo('run', 0.2, { speed: speed / 5 });
      scene.advance(0.4);
      return [actor.current, actor.timeOf(actor.current)];
    };
    expect([0, 1.5, 1, 4].flatMap(move)).toEqual([
      'idle',
      0.4,
      'walk',
      expect.closeTo(0.3),
      'walk',
      expect.closeTo(0.5),
      'run',
      expect.closeTo(0.32),
    ]);
  });

  it('interrupts with an attack that plays once, and returns at nine tenths of it', () => {
    const { scene, actor, height } = character();
    actor.blendTo('idle', 0);
    actor.blendTo('attack', 0.05, { loop: false });
    const heights = [0.025, 0.5, 0.4, 0.1, 0.1].map((delta) => {
      if (actor.timeOf('attack') >= 0.9) actor.blendTo('idle', 0.2);
      scene.advance(delta);
      return height();
    });
    expect(heights).toEqual(near([105, 200, 200, 105, 10]));
  });

  it('has a state machine wait for those nine tenths', () => {
    const states = statesNamed(
      ['attack', 'idle'],
      { xfade: 0.2, rules: [{ from: 'attack', waitFor: 0.9 }] },
      { length: 2 },
    );
    expect(states.request('idle')).toBe(true);
    states.update(1.7);
    expect(states.weights()).toEqual({ attack: 1 });
    states.update(0.2);
    expectWeights(states.weights(), { attack: 0.5, idle: 0.5 });
  });

  it('gates requests by a table of rules', () => {
    const names = ['idle', 'walk', 'jump', 'fall', 'attack'];
    const rules = [
      { to: 'idle', allowed: true },
      { to: 'fall', allowed: true },
      { from: 'attack', allowed: false },
      { from: 'fall', to: 'jump', allowed: false },
      { from: 'jump', to: 'jump', allowed: false },
    ];
    const refused = names.flatMap((from) =>
      names.filter((to) => !statesNamed(new Set([from, ...names]), { rules }).request(to)).map((to) => `${from}>${to}`),
    );
    expect(refused).toEqual(['jump>jump', 'fall>jump', 'attack>walk', 'attack>jump', 'attack>attack']);
  });
});

describe('keyframe tracks', () => {
  it.each([
    [LOOP_NONE, [0.4, 1, 1]],
    [LOOP_LINEAR, [0.4, 0.4, 0.6]],
    [LOOP_PINGPONG, [0.4, 0.8, 0.6]],
  ] as const)('makes a lamp glow, in loop mode %d', (mode, expected) => {
    const glow = new Track('lamp', 'energy', null, [
      [0, 0.2],
      [1, 1],
    ]);
    expect([0.25, 1.25, 2.5].map((clock) => sampleTrack(glow, wrapTime(clock, 1, mode)))).toEqual(near(expected));
  });
});
