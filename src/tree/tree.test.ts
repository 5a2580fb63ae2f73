import { describe, expect, it, vi } from 'vitest';
import { clipOf } from '../../test/support/clips.ts';
import { addCall, around, leaf, ramp, ramps, treeScene } from '../../test/support/scenes.ts';
import {
  AnimationLibrary,
  AnimationNodeAdd2,
  AnimationNodeAdd3,
  AnimationNodeAnimation,
  AnimationNodeBlend2,
  AnimationNodeBlend3,
  AnimationNodeBlendSpace1D,
  AnimationNodeBlendSpace2D,
  AnimationNodeBlendTree,
  AnimationNodeCustom,
  AnimationNodeOneShot,
  AnimationNodeSub2,
  AnimationNodeTimeScale,
  AnimationNodeTimeSeek,
  AnimationNodeTransition,
  AnimtreeError,
  type NodeVisit,
  UnknownNameError,
} from '../index.ts';

function transition(...inputs: string[]): AnimationNodeTransition {
  const node = new AnimationNodeTransition();
  for (const input of inputs) node.addInput(input);
  return node;
}

describe('a blend tree built in code', () => {
  it.each([
    ['blend_amount', new AnimationNodeBlend2(), 0.25, 30],
    ['blend_amount', new AnimationNodeBlend3(), 0.5, 155],
    ['add_amount', new AnimationNodeAdd2(), 0.5, 57.5],
    ['add_amount', new AnimationNodeAdd3(), -1, 110],
    ['sub_amount', new AnimationNodeSub2(), 1, -100],
    ['scale', new AnimationNodeTimeScale(), 0.5, 2.5],
    ['seek_request', new AnimationNodeTimeSeek(), 0.75, 7.5],
    ['request', new AnimationNodeOneShot(), 1, 100],
    ['transition_request', transition('first', 'second'), 'second', 105],
  ])('plays by its %s (%#)', (parameter, node, value, expected) => {
    const { tree, x } = treeScene(around(node, ...['a', 'b', 'c'].slice(0, node.getInputCount())));
    tree.set(`parameters/Node/${parameter}`, value);
    tree.advance(0.5);
    expect(x()).toBeCloseTo(expected);
  });

  it('filters tracks, and takes a change of the filter', () => {
    const blend = new AnimationNodeBlend2({ filterEnabled: true, filters: ['Body:y'] });
    const pose = (value: number) => clipOf(1, 0, { 'Body:x': [value], 'Body:y': [value] });
    const { tree, body, x } = treeScene(around(blend, 'a', 'b'), { a: pose(1), b: pose(2) });
    tree.set('parameters/Node/blend_amount', 1);
    tree.advance(0.1);
    expect([x(), body.get('y')]).toEqual([1, 2]);
    blend.setFilterPath('Body:x', true);
    tree.advance(0.1);
    expect(x()).toBe(2);
  });

  it('refuses wrong names and connections', () => {
    const graph = around(new AnimationNodeBlend2(), 'a', 'b');
    expect(() => graph.addNode('a', leaf('a'))).toThrow('already');
    expect(() => graph.addNode('x/y', leaf('a'))).toThrow('cannot name a node');
    expect(() => graph.connectNode('Node', 2, 'a')).toThrow('no input 2');
    expect(() => graph.connectNode('Node', 1, 'a')).toThrow('second input');
    expect(() => graph.getNode('node')).toThrow('Did you mean "Node"?');
  });

  it('warns once of an open input or a missing clip, and writes nothing', () => {
    for (const [graph, cause] of [
      [around(new AnimationNodeBlend2(), 'a'), 'nothing is connected'],
      [leaf('nap'), 'no animation "nap"'],
    ] as const) {
      const { asset, tree, x } = treeScene(graph);
      tree.advance(0.1);
      expect([x(), asset.warnings]).toEqual([-1, [expect.stringContaining(cause)]]);
    }
  });

  it('refuses a graph that holds itself', () => {
    const graph = new AnimationNodeBlendTree();
    graph.addNode('Self', graph);
    expect(() => treeScene(graph)).toThrow('holds itself');
  });
});

describe('parameters', () => {
  it('take flags for numbers, and vectors in any spelling or by halves', () => {
    const shot = treeScene(around(new AnimationNodeOneShot(), 'a', 'b')).tree;
    shot.set('parameters/Node/request', true);
    expect(shot.get('parameters/Node/request')).toBe(1);
    shot.advance(0.1);
    expect([shot.get('parameters/Node/active'), shot.get('parameters/Node/request')]).toEqual([true, 0]);
    shot.set('parameters/Node/request', 2.9);
    expect(shot.get('parameters/Node/request')).toBe(2);

    const { tree } = treeScene(new AnimationNodeBlendSpace2D());
    for (const value of [[1, 2], { x: 1, y: 2 }, Float32Array.of(1, 2)]) {
      tree.set('parameters/blend_position', [0, 0]);
      tree.set('parameters/blend_position', value);
      expect(tree.get('parameters/blend_position')).toEqual([1, 2]);
    }
    tree.set('parameters/blend_position:y', 5);
    expect([tree.get('parameters/blend_position'), tree.get('parameters/blend_position:x')]).toEqual([[1, 5], 1]);
  });

  it('refuse what does not fit, and keep their value', () => {
    const { tree } = treeScene(around(new AnimationNodeTimeScale(), 'a'));
    for (const value of [Number.NaN, Infinity, '2', [1, 2], null]) {
      expect(() => tree.set('parameters/Node/scale', value)).toThrow(AnimtreeError);
    }
    expect(tree.get('parameters/Node/scale')).toBe(1);
    expect(() => tree.set('parameters/Node/current_position', 1)).toThrow('read-only');
  });

  it('suggest the nearest name', () => {
    const { tree } = treeScene(around(transition('idle', 'run'), 'a', 'b'));
    expect(() => tree.get('parameters/node/current_state')).toThrow(UnknownNameError);
    expect(() => tree.set('Node/transition_request', 'run')).toThrow('"parameters/Node/transition_request"?');
    expect(() => tree.set('parameters/Node/transition_request', 'Run')).toThrow('Did you mean "run"?');
  });

  it('are each character’s own', () => {
    const graph = around(new AnimationNodeBlend2(), 'a', 'b');
    const { asset, library, tree, x } = treeScene(graph);
    const other = asset.instantiate();
    other.tree().addAnimationLibrary('', library);
    other.tree().treeRoot = graph;
    other.tree().set('parameters/Node/blend_amount', 1);
    other.advance(0.5);
    tree.advance(0.5);
    expect([x(), other.node('Body').get('x')]).toEqual([5, 100]);
  });
});

describe('an edit in mid-play', () => {
  it('keeps times and parameters when a node is put in', () => {
    const graph = around(new AnimationNodeBlend2(), 'a', 'b');
    const { tree, x } = treeScene(graph);
    tree.set('parameters/Node/blend_amount', 0.5);
    tree.advance(0.25);
    graph.addNode('Speed', new AnimationNodeTimeScale());
    graph.disconnectNode('output', 0);
    graph.connectNode('Speed', 0, 'Node');
    graph.connectNode('output', 0, 'Speed');
    tree.set('parameters/Speed/scale', 2);
    tree.advance(0.25);
    expect(x()).toBe(57.5);
  });

  it('keeps a shot going when its clip is swapped for one of a new library', () => {
    const { tree, x } = treeScene(around(new AnimationNodeOneShot(), 'a', 'b'));
    tree.set('parameters/Node/request', 1);
    tree.advance(0);
    tree.advance(0.25);
    tree.addAnimationLibrary('axe', new AnimationLibrary({ swing: ramp(500, 510) }));
    tree.getGraphNode('parameters/b', AnimationNodeAnimation).animation = 'axe/swing';
    tree.advance(0.25);
    expect([x(), tree.get('parameters/Node/active')]).toEqual([505, true]);
  });

  it('goes on when a Transition loses the input that it plays', () => {
    const node = transition('first', 'second');
    const { tree, x } = treeScene(around(node, 'a', 'b'));
    tree.set('parameters/Node/transition_request', 'second');
    tree.advance(0.5);
    node.removeInput(1);
    tree.advance(0.5);
    expect([x(), tree.get('parameters/Node/current_state')]).toEqual([5, 'first']);
  });

  it('starts a new root from the top, and rests without one', () => {
    const { tree, x } = treeScene(leaf('a'));
    tree.advance(0.5);
    tree.treeRoot = leaf('b');
    tree.advance(0.5);
    expect(x()).toBe(100);
    tree.treeRoot = null;
    tree.advance(0.5);
    expect(x()).toBe(100);
  });
});

describe('a OneShot', () => {
  function startsOf(seed: number): number[] {
    const shot = new AnimationNodeOneShot({ autorestart: true, autorestartDelay: 1, autorestartRandomDelay: 3 });
    const { tree } = treeScene(around(shot, 'a', 'b'), ramps(), seed);
    const starts: number[] = [];
    let frame = 0;
    tree.on('one_shot_started', () => starts.push(frame));
    tree.set('parameters/Node/request', 1);
    for (; frame < 600; frame++) tree.advance(0.1);
    return starts;
  }

  it('restarts after delays that the seed decides', () => {
    const starts = startsOf(7);
    const gaps = starts.slice(1).map((frame, i) => frame - starts[i]);
    expect(startsOf(7)).toEqual(starts);
    expect(startsOf(8)).not.toEqual(starts);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(20);
    expect(Math.max(...gaps)).toBeLessThanOrEqual(52);
    expect(new Set(gaps).size).toBeGreaterThan(5);
  });

  it.each([
    [0, 'finished'],
    [AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT, 'interrupted'],
  ])('settles finished() after request %i as %s', async (request, reason) => {
    const { tree } = treeScene(around(new AnimationNodeOneShot(), 'a', 'b'), { a: ramp(0, 1, 1, 1), b: ramp(2, 3) });
    tree.set('parameters/Node/request', 1);
    const finishes = Promise.all([tree.finished('b'), tree.finished()]);
    tree.advance(0.25);
    tree.set('parameters/Node/request', request);
    for (let i = 0; i < 6; i++) tree.advance(0.25);
    await expect(finishes).resolves.toEqual(Array(2).fill({ reason, name: 'b' }));
  });
});

it('refuses a step that is not finite, and survives a huge one', () => {
  const space = new AnimationNodeBlendSpace1D();
  space.addBlendPoint(leaf('a'), 0);
  space.addBlendPoint(leaf('b'), 1);
  const graph = around(new AnimationNodeTimeScale());
  graph.addNode('Space', space);
  graph.connectNode('Node', 0, 'Space');
  const { tree, body, x } = treeScene(graph, {
    a: addCall(ramp(0, 10, 1, 1), 'Body', 0.5, 'hit'),
    b: ramp(0, 10, 1, 2),
  });
  const hit = vi.fn();
  body.handle('hit', hit);
  tree.set('parameters/Space/blend_position', 0.5);
  tree.set('parameters/Node/scale', 4);
  expect(() => tree.advance(Number.NaN)).toThrow('finite');
  for (const delta of [1e9 + 0.1, 1e300, 0.1]) tree.advance(delta);
  expect(hit.mock.calls.length).toBeLessThanOrEqual(8);
  expect(x()).toBeGreaterThanOrEqual(0);
  expect(x()).toBeLessThanOrEqual(10);
});

describe('a custom node', () => {
  class Custom extends AnimationNodeCustom {
    process = (visit: NodeVisit): void =>
      void visit.blendInput(0, 1, { delta: visit.delta * visit.getParameter('rate') });
  }

  it('has parameters of its own', () => {
    const { tree, x } = treeScene(around(new Custom(['in'], { rate: 2 }), 'a'));
    tree.advance(0.25);
    tree.set('parameters/Node/rate', -1);
    tree.advance(0.25);
    expect(x()).toBe(2.5);
  });

  it('may throw or advance its own tree, and the tree plays on', () => {
    const node = new Custom(['in'], { rate: 1 });
    const { process } = node;
    const { tree, x } = treeScene(around(node, 'a'));
    node.process = (visit) => void visit.getParameter('rat');
    expect(() => tree.advance(0.25)).toThrow('Did you mean "rate"?');
    node.process = () => tree.advance(0.1);
    expect(() => tree.advance(0.25)).toThrow('without end');
    node.process = process;
    tree.advance(0.25);
    expect(x()).toBe(2.5);
  });
});
