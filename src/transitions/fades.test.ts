import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { clipOf } from '../../test/support/clips.ts';
import { AUTO, FRAME, link, linkAll, machineOf, switchOf } from '../../test/support/machines.ts';
import { leaf, ramp, treeScene } from '../../test/support/scenes.ts';
import { Animation, Curve, inertialFades, interruptibleFades, LevelOfDetail } from '../index.ts';

const FADE = 0.4;
const NAMES = ['a', 'b', 'c', 'd'];
const EASE = new Curve([
  [0, 0, 0, 0],
  [1, 1, 0, 0],
]);

/** Every value swings about a level of the clip's own, and all stay within about 2 units of each other. */
function swing(index, loopMode = 1) {
  const length = 1 + index / 4;
  const level = [-0.8, 0.8, 0.2, -0.3][index];
  const keys = (value) => Array.from({ length: 121 }, (_, i) => value(level + 0.1 * Math.sin((i * Math.PI) / 60)));
  const axis = [Math.cos(index), Math.sin(index), 0];
  const side = index % 2 ? -1 : 1;
  const clip = clipOf(length, loopMode, {
    'Body:x': keys((v) => v),
    'Body:position': keys((v) => [v, -v]),
    // These lie on both sides of where angles wrap, and are spelled with different turns.
    'Body:rotation': keys((v) => v + 2 * Math.PI * index),
    'Body:turn': keys((v) => [...axis.map((lane) => lane * Math.sin(v / 2)), Math.cos(v / 2)].map((q) => q * side)),
  });
  clip.trackSetInterpolationType(2, Animation.INTERPOLATION_LINEAR_ANGLE);
  clip.valueTrackSetType(3, 'Quaternion');
  return clip;
}

/** A weight that went missing would pull `x` and `position` far off, towards this rest pose. */
const RESET = clipOf(0, 0, { 'Body:x': [50], 'Body:position': [[50, 50]] });
const [ENDING, LOOPING] = [0, 1].map((loopMode) => ({
  RESET,
  ...Object.fromEntries(NAMES.map((name, i) => [name, swing(i, loopMode)])),
}));

/** Numbers that move smoothly whenever the pose does, however it is spelled. */
function poseOf(body) {
  const [angle, [x, y, z, w]] = [body.get('rotation'), body.get('turn')];
  if (!(Math.abs(Math.hypot(x, y, z, w) - 1) < 1e-4)) expect.unreachable('The rotation is not of unit length.');
  return [body.get('x'), ...body.get('position'), Math.sin(angle), Math.cos(angle), 2 * x * w, 2 * y * w, 2 * z * w];
}

const differences = (rows) => rows.slice(1).map((row, i) => row.map((value, lane) => value - rows[i][lane]));
const largest = (rows) => Math.max(...rows.flat().map(Math.abs));

function steered(machine, goals, crossfade, inner = [], library = LOOPING) {
  for (const each of [machine, ...inner]) each.crossfade = crossfade;
  const parts = treeScene(machine, library);
  return { ...parts, request: (pick) => parts.tree.playback().travel(goals[pick % goals.length]) };
}

function switched(settings, library = LOOPING) {
  const parts = treeScene(switchOf(NAMES, settings).graph, library);
  const request = (pick) => parts.tree.set('parameters/Node/transition_request', NAMES[pick % 4]);
  request(0);
  return { ...parts, request };
}

const RIGS = {
  'a machine': (crossfade, fade) => steered(linkAll(machineOf(NAMES), fade), NAMES, crossfade),
  'clips that end': (crossfade, fade) => steered(linkAll(machineOf(NAMES), fade), NAMES, crossfade, [], ENDING),
  'synced switches': (crossfade, fade) =>
    steered(linkAll(machineOf(NAMES), { ...fade, switchMode: 1 }), NAMES, crossfade),
  'travel round a ring': (crossfade, fade) => {
    const machine = machineOf(NAMES);
    for (const [i, name] of NAMES.entries()) link(machine, name, NAMES[(i + 1) % 4], fade);
    return steered(machine, NAMES, crossfade);
  },
  teleports: (crossfade, fade) => {
    const machine = machineOf(NAMES);
    machine.teleportTransition = linkAll(machineOf(['a', 'b']), fade).getTransition(1);
    return steered(machine, NAMES, crossfade);
  },
  'a fade from Start': (crossfade, fade) => {
    const machine = linkAll(machineOf(NAMES), fade);
    machine.getTransition(0).xfadeTime = 2;
    return steered(machine, NAMES, crossfade);
  },
  'a group': (crossfade, fade) => {
    const group = linkAll(machineOf(['c', 'd'], 2), fade);
    for (const state of ['c', 'd']) link(group, state, 'End');
    const machine = linkAll(machineOf({ a: leaf('a'), b: leaf('b'), G: group }), fade);
    return steered(machine, ['a', 'b', 'G/c', 'G/d'], crossfade, [group]);
  },
  'a nested machine': (crossfade, fade) => {
    const nested = linkAll(machineOf(['c', 'd'], 1), fade);
    const machine = linkAll(machineOf({ a: leaf('a'), b: leaf('b'), N: nested }), fade);
    const rig = steered(machine, ['a', 'b', 'N'], crossfade, [nested]);
    const inner = rig.tree.playback('parameters/N/playback');
    return { ...rig, request: (pick) => (pick < 8 ? rig.request(pick) : inner.travel(NAMES[2 + (pick % 2)])) };
  },
  'a Transition': (crossfade, fade) => switched({ crossfade, ...fade }),
  'a Transition with sync': (crossfade, fade) => switched({ crossfade, sync: true, ...fade }),
  'a Transition of clips that end': (crossfade, fade) => switched({ crossfade, ...fade }, ENDING),
};

/** Each entry is a request, and the frames until the next. */
const scripts = fc.array(
  fc.tuple(fc.nat(11), fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 30 }))),
  {
    minLength: 4,
    maxLength: 14,
  },
);

function play({ scene, body, request }, script) {
  const poses = [];
  for (let i = 0; i < 4; i++) scene.advance(FRAME);
  for (const [pick, frames] of [[-1, 2], ...script, [-1, 40]]) {
    if (pick >= 0) request(pick);
    for (let i = 0; i < frames; i++) {
      scene.advance(FRAME);
      poses.push(poseOf(body));
    }
  }
  return poses;
}

// Crossing the whole range in one fade, at the steepest of the curves, on top of the clips' own motion.
const MOST_CHANGE = ((1.8 * 1.5) / FADE + 0.7) * FRAME * 1.25;
// The cubic's acceleration is at most 6 gap / T² + 4 velocity / T.
const MOST_CHANGE_OF_VELOCITY = ((6 * 1.8) / FADE ** 2 + (4 * MOST_CHANGE) / FRAME / FADE) * FRAME ** 2;

describe.each(Object.entries(RIGS))('under random interruptions of %s', (name, rig) => {
  // Two machines may be fading at once.
  const mostChange = MOST_CHANGE * (/group|nested/.test(name) ? 2 : 1);

  it('interruptible fades bound the change from one frame to the next', () => {
    const holds = (script, isCurved) => {
      const poses = play(rig(interruptibleFades(), { xfadeTime: FADE, xfadeCurve: isCurved ? EASE : null }), script);
      expect(largest(differences(poses))).toBeLessThan(mostChange);
    };
    fc.assert(fc.property(scripts, fc.boolean(), holds), { numRuns: 20 });
  });

  it('inertial fades bound that, and the change of velocity too', () => {
    const holds = (script) => {
      const steps = differences(play(rig(inertialFades(), { xfadeTime: FADE }), script));
      expect(largest(steps)).toBeLessThan(MOST_CHANGE);
      expect(largest(differences(steps))).toBeLessThan(MOST_CHANGE_OF_VELOCITY);
    };
    fc.assert(fc.property(scripts, holds), { numRuns: 20 });
  });
});

it("breaks those bounds with Godot's own fades", () => {
  const script = [
    [1, 12],
    [2, 30],
  ];
  const steps = differences(play(switched({ xfadeTime: FADE }), script));
  expect(largest(steps)).toBeGreaterThan(MOST_CHANGE);
  expect(largest(differences(steps))).toBeGreaterThan(MOST_CHANGE_OF_VELOCITY);
});

/** `Body:x` is 0 in a, 100 in b and 200 in c, unless `library` says otherwise. */
function levels(crossfade, library = {}) {
  const machine = linkAll(machineOf(['a', 'b', 'c']), { xfadeTime: 1 });
  machine.crossfade = crossfade;
  const parts = treeScene(machine, {
    a: ramp(0, 0, 1, 1),
    b: ramp(100, 100, 1, 1),
    c: ramp(200, 200, 1, 1),
    ...library,
  });
  const playback = parts.tree.playback();
  const run = (seconds, step = 0.1) => {
    for (let i = 0; i < Math.round(seconds / step); i++) parts.scene.advance(step);
    return parts.x();
  };
  const go = (state) => {
    playback.travel(state);
    parts.scene.advance(0);
  };
  return { ...parts, machine, playback, run, go };
}

describe('interruptibleFades', () => {
  it('fades the whole mix out together', () => {
    const { go, run } = levels(interruptibleFades());
    go('b');
    expect(run(0.4)).toBeCloseTo(40, 2);
    go('c');
    expect(run(0.5)).toBeCloseTo(0.2 * 100 + 0.5 * 200, 2);
    expect(run(0.6)).toBe(200);
  });

  it('lets a loop that still shows carry on, and starts any other clip again', () => {
    for (const [loopMode, position] of [
      [1, 0.6],
      [0, 0],
    ]) {
      const { go, run, playback } = levels(interruptibleFades(), { a: ramp(0, 0, 1, loopMode) });
      run(0.3);
      go('b');
      run(0.2);
      go('a');
      run(0.1);
      expect(playback.getCurrentPlayPosition()).toBeCloseTo(position);
    }
  });

  it('can be switched on and off in the middle of a fade', () => {
    const { go, run, machine } = levels(undefined, { a: ramp(-100, -100, 1, 1) });
    go('b');
    run(0.3);
    machine.crossfade = interruptibleFades();
    expect(run(0.1)).toBeCloseTo(-20, 2);
    machine.crossfade = undefined;
    expect(run(0.1)).toBeCloseTo(0, 2);
  });

  it('does not keep a nested machine showing past its end', () => {
    const nested = machineOf(['c'], 1);
    link(nested, 'c', 'End', { ...AUTO, switchMode: 2, xfadeTime: FADE });
    const machine = linkAll(machineOf({ N: nested, a: leaf('a'), b: leaf('b') }), { xfadeTime: FADE });
    const rig = steered(machine, ['N', 'a', 'b'], interruptibleFades(), [], ENDING);
    const script = [
      [0, 58],
      [1, 15],
      [2, 30],
    ];
    expect(largest(differences(play(rig, script)))).toBeLessThan(MOST_CHANGE);
  });
});

describe('inertialFades', () => {
  it('leaves at the old velocity and arrives at the new, however fine the steps', () => {
    const holds = (from, to, step) => {
      const { go, run } = levels(inertialFades(), { a: ramp(0, from * 4, 4), b: ramp(5, 5 + to * 4, 4) });
      const before = run(0.5, step);
      go('b');
      const xs = [before, ...Array.from({ length: Math.round(1.1 / step) }, () => run(step, step))];
      const velocities = differences(xs.map((x) => [x / step]));
      const acceleration = 6 * 10 + 4 * 20;
      expect(largest(differences([[from], ...velocities, [to]]))).toBeLessThan(acceleration * step);
      expect(xs.at(-1)).toBeCloseTo(5 + to * (1.1 - step), 3);
    };
    const speeds = fc.integer({ min: -10, max: 10 });
    fc.assert(fc.property(speeds, speeds, fc.constantFrom(0.01, 0.002), holds), { numRuns: 20 });
  });

  it('plays only the new state, and is on it when the time is up', () => {
    const { go, run, playback } = levels(inertialFades());
    go('b');
    expect([playback.getCurrentNode(), playback.getFadingFromNode()]).toEqual(['b', '']);
    expect(run(0.5, 0.01)).toBeCloseTo(50, -0.5);
    expect(run(0.5, 0.125)).toBe(100);
  });

  it('stays between the states when they alternate on every frame', () => {
    const { playback, run } = levels(inertialFades(), { a: ramp(0, 50, 1) });
    run(0.5);
    for (let i = 0; i < 600; i++) {
      playback.travel(i % 2 ? 'a' : 'b');
      expect(Math.abs(run(FRAME, FRAME) - 50)).toBeLessThan(50);
    }
  });

  it("does not take a loop's jump for speed", () => {
    const { go, run } = levels(inertialFades(), { a: ramp(0, 100, 0.995, 1) });
    run(1, 0.01);
    go('b');
    expect(Math.min(...Array.from({ length: 100 }, () => run(0.01, 0.01)))).toBeGreaterThan(0);
  });

  it('lets a value that is keyed in steps jump', () => {
    const flip = ramp(-1.5, -1.5);
    flip.valueTrackSetUpdateMode(0, Animation.UPDATE_DISCRETE);
    const { go, run } = levels(inertialFades(), { b: flip });
    go('b');
    expect(run(0.1)).toBe(-1.5);
  });

  it('brings a value that the new state lacks to rest, where the mixer writes that only once', () => {
    const { go, run, tree, body } = levels(inertialFades(), { a: ramp(80, 80), b: clipOf(1, 1, { 'Body:y': [1] }) });
    const heard = [];
    tree.callbackModeDiscrete = 1;
    body.watch('x', (x) => heard.push(x));
    run(0.3);
    go('b');
    expect(run(0.5, 0.01)).toBeCloseTo(40, -0.5);
    expect([run(1), heard.at(-1)]).toEqual([0, 0]);
  });

  it("picks transitions by their states, or by a Transition's inputs", () => {
    const { go, run, playback } = levels(inertialFades((from, to) => from === 'a' && to === 'b'));
    go('b');
    expect(playback.getFadingFromNode()).toBe('');
    run(1);
    go('a');
    expect(playback.getFadingFromNode()).toBe('b');

    const asked = [];
    const { node, graph } = switchOf(['a', 'b'], { crossfade: inertialFades((...ends) => asked.push(ends) > 0) });
    node.setInputName(1, 'second');
    const { tree } = treeScene(graph);
    for (const input of ['a', 'second']) {
      tree.set('parameters/Node/transition_request', input);
      tree.advance(0.1);
    }
    expect(asked).toEqual([['a', 'second']]);
  });

  it('smooths a switch on the very frame in which it is switched on', () => {
    const { node, graph } = switchOf(['a', 'b'], { xfadeTime: 1 });
    const { tree, x } = treeScene(graph);
    tree.set('parameters/Node/transition_request', 'a');
    tree.advance(0.5);
    node.crossfade = inertialFades();
    tree.set('parameters/Node/transition_request', 'b');
    tree.advance(FRAME);
    expect(x()).toBeCloseTo(5, 0);
  });

  it('takes no longer for a character that is seldom posed', () => {
    const { go, run, scene } = levels(inertialFades());
    scene.detail = new LevelOfDetail({ poseInterval: 4 });
    go('b');
    expect(run(1.5)).toBe(100);
  });
});
