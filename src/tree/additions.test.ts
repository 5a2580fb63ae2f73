/** What the graph has that Godot's has not. */
import { describe, expect, it } from 'vitest';
import { AUTO, link, linkAll, machineOf, switchOf } from '../../test/support/machines.ts';
import { around, leaf, treeScene } from '../../test/support/scenes.ts';
import {
  AnimationNodeAnimation,
  AnimationNodeBlendSpace1D,
  AnimationNodeBlendSpace2D,
  AnimationNodeOneShot,
  AnimationNodeStateMachine,
  AnimationNodeStateMachineTransition,
  inertialFades,
} from '../index.ts';

const HURT = 'parameters/conditions/hurt';
const ON_HURT = { ...AUTO, advanceCondition: 'hurt' };

function running(machine) {
  const parts = treeScene(machine);
  const playback = parts.tree.playback();
  const run = (steps = 1) => {
    for (let i = 0; i < steps; i++) parts.tree.advance(0.1);
    return playback.getCurrentNode();
  };
  return { ...parts, playback, run };
}

describe('a transition from any state', () => {
  it('leaves every state but its own target, those added later too', () => {
    const machine = machineOf(['a', 'c']);
    link(machine, '*', 'c', ON_HURT);
    machine.addNode('b', leaf('b'));
    const { tree, playback, run } = running(machine);
    for (const state of ['a', 'b']) {
      tree.set(HURT, false);
      playback.start(state);
      expect(run()).toBe(state);
      tree.set(HURT, true);
      expect(run(4)).toBe('c');
      expect(playback.getCurrentPlayPosition()).toBeCloseTo(0.2);
    }
  });

  it('competes by priority, and serves travel', () => {
    const machine = machineOf(['a', 'b', 'c']);
    link(machine, 'a', 'b', { ...ON_HURT, priority: 0 });
    link(machine, '*', 'c', ON_HURT);
    link(machine, '*', 'a', { xfadeTime: 1 });
    const { tree, playback, run } = running(machine);
    const started = [];
    playback.on('state_started', (state) => started.push(state));
    tree.set(HURT, true);
    run();
    tree.set(HURT, false);
    playback.travel('a');
    run();
    expect([started, playback.getFadingFromNode()]).toEqual([['b', 'c', 'a'], 'c']);
  });

  it('does not leave Start or End, and is edited like any other', () => {
    const machine = machineOf(['a', 'b']);
    link(machine, '*', 'b', AUTO);
    const { playback, run } = running(machine);
    playback.start('End');
    expect(run(2)).toBe('End');
    expect(() => link(machine, '*', 'b')).toThrow('cannot be a new transition');
    expect(() => link(machine, '*', 'Start')).toThrow('cannot be a new transition');
    expect(() => link(machine, 'a', '*')).toThrow('No state "*"');
    machine.renameNode('b', 'other');
    machine.removeTransition('*', 'other');
    playback.start('a');
    expect(run(2)).toBe('a');
  });

  it('leaves a group, whose own states have no way out', () => {
    const machine = machineOf({ G: machineOf(['a'], 2), c: leaf('c') });
    link(machine, '*', 'c', { ...ON_HURT, trigger: true });
    const { tree, run, x } = running(machine);
    run(2);
    tree.set(HURT, true);
    expect([run(2), x(), tree.get(HURT)]).toEqual(['c', 200, false]);
  });
});

describe('a trigger', () => {
  it('serves one transition, and waits until that can be taken', () => {
    const machine = machineOf(['a', 'b', 'c']);
    link(machine, 'a', 'b', { ...ON_HURT, trigger: true, xfadeTime: 0.5 });
    link(machine, 'b', 'c', { ...ON_HURT, trigger: true });
    const { tree, run } = running(machine);
    tree.set(HURT, true);
    expect([run(), tree.get(HURT)]).toEqual(['b', false]);
    tree.set(HURT, true);
    expect([run(2), tree.get(HURT)]).toEqual(['b', true]);
    expect([run(4), tree.get(HURT)]).toEqual(['c', false]);
  });

  it('is not used up by a look ahead into its machine', () => {
    const nested = machineOf(['b', 'c'], 1);
    link(nested, 'b', 'c', { ...ON_HURT, trigger: true });
    const { tree, playback, run } = running(linkAll(machineOf({ a: leaf('a'), N: nested }), {}));
    tree.set('parameters/N/conditions/hurt', true);
    playback.travel('N');
    run(2);
    expect(tree.playback('parameters/N/playback').getCurrentNode()).toBe('c');
    expect(tree.get('parameters/N/conditions/hurt')).toBe(false);
  });
});

describe('teleportTransition', () => {
  function stranded(states = ['a', 'b']) {
    const machine = machineOf(states);
    machine.teleportTransition = new AnimationNodeStateMachineTransition({ xfadeTime: 0.4 });
    return { machine, ...running(machine) };
  }

  it('fades a travel that has no route, and not a start', () => {
    const { playback, run, x } = stranded();
    playback.travel('b');
    expect([run(2), playback.getFadingFromNode()]).toEqual(['b', 'a']);
    expect(x()).toBeCloseTo(0.5 * 2 + 0.5 * 101);
    playback.start('a');
    expect([run(), x()]).toEqual(['a', 0]);
  });

  it('keeps the position that travel is told to keep', () => {
    const { playback, run } = stranded();
    run(2);
    playback.start('b');
    run(2);
    playback.travel('a', false);
    run();
    expect(playback.getCurrentPlayPosition()).toBeCloseTo(0.3);
  });

  it('fades into a state of a group', () => {
    const { tree, playback, run, x } = stranded({ a: leaf('a'), G: machineOf(['b', 'c'], 2) });
    playback.travel('G/c');
    expect([run(2), tree.playback('parameters/G/playback').getCurrentNode()]).toEqual(['G', 'c']);
    expect(x()).toBeCloseTo(0.5 * 2 + 0.5 * 201);
  });
});

describe('hysteresis', () => {
  function flickers(hysteresis) {
    const space = new AnimationNodeBlendSpace2D({ blendMode: 1, hysteresis });
    space.addBlendPoint(leaf('a'), [1, 0]);
    space.addBlendPoint(leaf('b'), [0, 1]);
    space.addBlendPoint(leaf('c'), [-1, 0]);
    const { tree } = treeScene(space);
    const picks = Array.from({ length: 10 }, (_, i) => {
      tree.set('parameters/blend_position', [0.7, i % 2 ? 0.72 : 0.68]);
      tree.advance(0.01);
      return tree.get('parameters/closest');
    });
    return picks.join('');
  }

  it('keeps a diagonal from flickering', () => {
    expect([flickers(0), flickers(0.1)]).toEqual(['0101010101', '0000000000']);
  });

  it('switches as far past the middle either way', () => {
    const space = new AnimationNodeBlendSpace1D({ blendMode: 2, hysteresis: 0.2 });
    for (const [i, clip] of ['a', 'b'].entries()) space.addBlendPoint(leaf(clip), i);
    const { tree } = treeScene(space);
    const picks = [0.59, 0.61, 0.41, 0.39].map((position) => {
      tree.set('parameters/blend_position', position);
      tree.advance(0.01);
      return tree.get('parameters/closest');
    });
    expect(picks).toEqual([0, 1, 1, 0]);
  });
});

describe('signals', () => {
  function logged(graph, kind, parameter) {
    const { tree } = treeScene(graph);
    const log = [];
    for (const end of ['started', 'finished'])
      tree.on(`${kind}_${end}`, (...args) => log.push([end, ...args].join(' ')));
    return (request, steps = 1) => {
      if (request !== undefined) tree.set(`parameters/Node/${parameter}`, request);
      for (let i = 0; i < steps; i++) tree.advance(0.1);
      return log.splice(0);
    };
  }

  it('tell when a shot starts, and when it ends or is aborted', () => {
    const run = logged(around(new AnimationNodeOneShot({ fadeoutTime: 0.2 }), 'a', 'b'), 'one_shot', 'request');
    const [started, finished] = [['started parameters/Node'], ['finished parameters/Node']];
    expect([run(1, 9), run(undefined, 9)]).toEqual([started, finished]);
    expect([run(2), run(3)]).toEqual([[], []]);
    expect([run(1), run(2)]).toEqual([started, finished]);
    expect([run(1), run(3), run(undefined, 4)]).toEqual([started, [], finished]);
  });

  it("tell when a Transition's switch starts, and when one is completed", () => {
    const run = logged(switchOf(['a', 'b', 'c'], { xfadeTime: 0.35 }).graph, 'transition', 'transition_request');
    expect(run('a')).toEqual(['started parameters/Node a', 'finished parameters/Node a']);
    expect([run('a'), run('b', 2), run('c', 4)]).toEqual([
      [],
      ['started parameters/Node b'],
      ['started parameters/Node c'],
    ]);
    expect(run(undefined, 9)).toEqual(['finished parameters/Node c']);
  });

  it('tell of both at once for an inertial switch', () => {
    const { graph } = switchOf(['a', 'b'], { xfadeTime: 1, crossfade: inertialFades() });
    const run = logged(graph, 'transition', 'transition_request');
    run('a');
    expect(run('b')).toEqual(['started parameters/Node b', 'finished parameters/Node b']);
  });
});

it('finds a graph node by the path of its parameters', () => {
  const machine = machineOf(['a']);
  const graph = around(machine);
  const { tree } = treeScene(graph);
  expect(tree.getGraphNode('parameters/Node', AnimationNodeStateMachine)).toBe(machine);
  expect(tree.getGraphNode('parameters/Node/a', AnimationNodeAnimation).animation).toBe('a');
  expect(() => tree.getGraphNode('parameters/Nod', AnimationNodeStateMachine)).toThrow(
    'Did you mean "parameters/Node"?',
  );
  expect(() => tree.getGraphNode('parameters/Node', AnimationNodeOneShot)).toThrow('No such graph node as');
});
