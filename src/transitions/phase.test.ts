import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AUTO, FRAME, link, linkAll, machineOf, switchOf } from '../../test/support/machines.ts';
import { around, leaf, ramp, treeScene } from '../../test/support/scenes.ts';
import {
  Animation,
  AnimationNodeBlend2,
  AnimationNodeBlendSpace1D,
  AnimationNodeBlendSpace2D,
  AnimationNodeTimeScale,
  AnimationNodeTimeSeek,
  inertialFades,
  interruptibleFades,
  limitEvents,
  syncPhase,
} from '../index.ts';

const FEET = ['left', 'right'];
const GAITS = ['walk', 'run'];

/** Each foot lands at its marker, given as a fraction of the cycle, and calls `step` with its number. */
function gait(length, ...fractions) {
  const clip = ramp(0, 1, length, 1);
  const track = clip.addTrack(Animation.TYPE_METHOD);
  clip.trackSetPath(track, 'Body');
  for (const [foot, fraction] of fractions.entries()) {
    clip.addMarker(FEET[foot], fraction * length);
    clip.trackInsertKey(track, fraction * length, { method: 'step', args: [foot] });
  }
  return clip;
}

const usual = () => ({ walk: gait(1, 0, 0.5), run: gait(0.6, 0.8, 0.2), idle: ramp(0, 0, 1, 1) });

function line(settings) {
  const space = new AnimationNodeBlendSpace1D(settings);
  for (const [i, name] of GAITS.entries()) space.addBlendPoint(leaf(name), i);
  return space;
}

function plane() {
  const space = new AnimationNodeBlendSpace2D();
  space.addBlendPoint(leaf('walk'), [0, 0]);
  space.addBlendPoint(leaf('run'), [1, 0]);
  space.addBlendPoint(leaf('walk'), [0.5, 1]);
  return space;
}

const slide = (tree, amount) => tree.set('parameters/blend_position', amount);
const travel = (tree, amount) => tree.playback().travel(GAITS[Math.round(amount)]);
const request = (tree, amount) => tree.set('parameters/Node/transition_request', GAITS[Math.round(amount)]);
const machine = (crossfade, xfadeTime = 0.3) => Object.assign(linkAll(machineOf(GAITS), { xfadeTime }), { crossfade });

const RIGS = {
  'a line': [() => line(), slide],
  'a line with sync': [() => line({ sync: true }), slide],
  'a discrete line': [() => line({ blendMode: 1 }), slide],
  'a plane': [plane, (tree, amount) => tree.set('parameters/blend_position', [amount, 0.2])],
  'a Blend2': [
    () => around(new AnimationNodeBlend2(), ...GAITS),
    (tree, amount) => tree.set('parameters/Node/blend_amount', amount),
  ],
  "a machine's fades": [() => machine(), travel],
  "a machine's cuts": [() => machine(undefined, 0), travel],
  'interruptible fades': [() => machine(interruptibleFades()), travel],
  'inertial fades': [() => machine(inertialFades()), travel],
  'a Transition': [() => switchOf(GAITS, { xfadeTime: 0.3, crossfade: interruptibleFades() }).graph, request],
};

function walker(graph, clips = usual()) {
  const parts = treeScene(graph, clips);
  const steps = [];
  let frame = 0;
  parts.tree.on('method_key', (key) => {
    key.handled = true;
    steps.push({ frame, foot: key.args[0], clip: key.clip });
  });
  const run = (frames) => {
    for (let i = 0; i < frames; i++, frame++) parts.scene.advance(FRAME);
  };
  return { ...parts, steps, run };
}

/** Sweeps through the amounts, each over so many frames. */
function sweep([graph, steer], clips, script, policy, syncs = true) {
  const { tree, steps, run } = walker(graph(), clips);
  if (syncs) syncPhase(tree, GAITS, { markers: FEET });
  limitEvents(tree, policy);
  let amount = 0;
  for (const [goal, frames] of [[0, 2], ...script]) {
    for (let left = frames; left > 0; left--) {
      amount += (goal - amount) / left;
      steer(tree, amount);
      run(1);
    }
  }
  return steps;
}

const percent = (min, max) => fc.integer({ min, max }).map((whole) => whole / 100);
const gaits = fc
  .tuple(percent(40, 160), fc.oneof(fc.constant(0), percent(0, 99)), percent(30, 70))
  .map(([length, left, gap]) => [length, left, (left + gap) % 1]);
const scripts = fc.array(fc.tuple(percent(0, 100), fc.integer({ min: 1, max: 80 })), { minLength: 6, maxLength: 12 });
const contacts = (steps) => [...new Set(steps.map(({ frame, foot }) => `${frame} ${foot}`))];
const alternates = (steps) => steps.every(({ foot }, i) => i === 0 || foot !== steps[i - 1].foot);

describe.each(Object.entries(RIGS))('walk and run in %s', (_, rig) => {
  it('land together through any sweep, and sound one footstep for each step', () => {
    const holds = (walk, run, script) => {
      const clips = { walk: gait(...walk), run: gait(...run) };
      const [all, once] = ['all', 'heaviest'].map((policy) => sweep(rig, clips, [...script, [0, 150]], policy));
      // Every clip's key for a step falls on the one frame.
      expect(contacts(all)).toEqual(once.map(({ frame, foot }) => `${frame} ${foot}`));
      expect([once.length > 1, alternates(once)]).toEqual([true, true]);
      const strides = [walk, run].flatMap(([length, left, right]) =>
        [Math.abs(right - left), 1 - Math.abs(right - left)].map((part) => (part * length) / FRAME),
      );
      const gaps = once.slice(1).map(({ frame }, i) => frame - once[i].frame);
      expect(Math.min(...gaps)).toBeGreaterThanOrEqual(Math.min(...strides) - 1.01);
      expect(Math.max(...gaps)).toBeLessThanOrEqual(Math.max(...strides) + 1.01);
    };
    fc.assert(fc.property(gaits, gaits, scripts, holds), { numRuns: 20 });
  });
});

const HALFWAY = [
  [0.5, 1],
  [0.5, 480],
];

it('stumbles without it', () => {
  const steps = sweep(RIGS['a line'], usual(), HALFWAY, 'all', false);
  expect(contacts(steps).length).toBeGreaterThan(35);
});

it("steps at the average of the clips' times, by their weights", () => {
  expect(sweep(RIGS['a line'], usual(), HALFWAY, 'heaviest')).toHaveLength(8 / 0.4);
});

it("lines up the clips' starts where there are no markers", () => {
  const { tree, run } = walker(line());
  syncPhase(tree, GAITS);
  slide(tree, 0.25);
  run(100);
  const [walk, other] = [0, 1].map((point) => tree.get(`parameters/${point}/current_position`));
  expect(other / 0.6).toBeCloseTo(walk, 5);
  expect(walk).toBeCloseTo((100 * FRAME) / 0.9 - 1, 1);
});

it('follows a TimeScale backwards, and a seek', () => {
  const graph = around(new AnimationNodeTimeSeek());
  graph.addNode('Scale', new AnimationNodeTimeScale());
  graph.addNode('Line', line());
  graph.connectNode('Node', 0, 'Scale');
  graph.connectNode('Scale', 0, 'Line');
  const { tree, steps, run } = walker(graph);
  syncPhase(tree, GAITS, { markers: FEET });
  tree.set('parameters/Line/blend_position', 0.5);
  tree.set('parameters/Scale/scale', -2);
  run(245);
  expect([steps.length, contacts(steps).length]).toEqual([40, 20]);
  tree.set('parameters/Node/seek_request', 0.5);
  run(1);
  expect(tree.get('parameters/Line/0/current_position')).toBeCloseTo(0.5);
  expect(tree.get('parameters/Line/1/current_position')).toBeCloseTo(0.2 * 0.6);
});

it('starts from the top when none of the clips was playing', () => {
  const { tree, run } = walker(linkAll(machineOf(['walk', 'idle']), {}));
  syncPhase(tree, ['walk'], { markers: FEET });
  for (const state of ['walk', 'idle', 'walk']) {
    tree.playback().travel(state);
    run(20);
  }
  expect(tree.playback().getCurrentPlayPosition()).toBeCloseTo(18 * FRAME);
});

it("takes a transition at the end of the clip's own cycle", () => {
  const graph = machineOf(['run', 'idle']);
  link(graph, 'run', 'idle', { ...AUTO, switchMode: 2, breakLoopAtEnd: true });
  const { tree, run } = walker(graph, { ...usual(), run: gait(0.6, 0.3, 0.8) });
  syncPhase(tree, ['run'], { markers: FEET });
  const states = [30, 8].map((frames) => run(frames) ?? tree.playback().getCurrentNode());
  expect(states).toEqual(['run', 'idle']);
});

it('gives the clips their own time back', () => {
  const { tree, run } = walker(line());
  slide(tree, 0.5);
  syncPhase(tree, GAITS)();
  run(2);
  expect(tree.get('parameters/1/current_delta')).toBe(FRAME);
});

it('refuses clips that cannot keep a phase, and warns of one that is spoiled later', () => {
  const { tree, asset, library, run } = walker(line(), { ...usual(), jump: ramp(0, 1), three: gait(1, 0, 0.5) });
  library.getAnimation('three').addMarker('toe', 0.2);
  expect(() => syncPhase(tree, ['wlak'])).toThrow('Did you mean "walk"?');
  expect(() => syncPhase(tree, ['walk', 'jump'])).toThrow('"jump" cannot keep a phase: it does not loop.');
  expect(() => syncPhase(tree, ['walk', 'idle'], { markers: FEET })).toThrow('"idle" has no marker "left"');
  expect(() => syncPhase(tree, ['three'], { markers: [...FEET, 'toe'] })).toThrow('out of order');
  expect(() => syncPhase(tree, ['idle'])).toThrow('plays none of "idle"');
  syncPhase(tree, GAITS, { markers: FEET });
  library.getAnimation('run').removeMarker('left');
  run(1);
  expect(asset.warnings).toContain('"parameters/1" keeps its own time. "run" has no marker "left".');
});
