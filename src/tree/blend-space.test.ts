import { describe, expect, it } from 'vitest';
import { around, leaf, ramp, treeScene } from '../../test/support/scenes.ts';
import { AnimationNodeBlendSpace1D, AnimationNodeBlendSpace2D, AnimationNodeTimeScale } from '../index.ts';

// No build of Godot 4.7 was recorded. These follow the rule that docs/compatibility.md states.
describe.each(['1D', '2D'])('the sync modes of Godot 4.7 in %s', (kind) => {
  const LENGTHS = { walk: 2, run: 1, hop: 4 };

  /** Where each point is after a quarter of a second, with weights of 0.75, 0.25 and 0. */
  function positions(settings: { syncMode: number; cyclicLength?: number; blendMode?: number }) {
    const space = kind === '1D' ? new AnimationNodeBlendSpace1D(settings) : new AnimationNodeBlendSpace2D(settings);
    const places =
      kind === '1D'
        ? [0, 1, 2, 3]
        : [
            [0, 0],
            [1, 0],
            [3, 3],
            [0, 1],
          ];
    for (const [i, name] of Object.keys(LENGTHS).entries())
      space.addBlendPoint(leaf(name), places[i] as never, -1, name);
    space.addBlendPoint(leaf('hop'), places[3] as never);
    const clips = Object.entries(LENGTHS).map(([name, length]) => [name, ramp(0, 1, length, 1)]);
    const { tree } = treeScene(space, Object.fromEntries(clips));
    tree.set('parameters/blend_position', kind === '1D' ? 0.25 : [0.25, 0]);
    tree.advance(0.25);
    return Object.keys(LENGTHS).map((name) => tree.get(`parameters/${name}/current_position`));
  }

  it.each([
    ['none leaves a far point still', { syncMode: 0 }, [0.25, 0.25, 0]],
    ['independent moves all alike', { syncMode: 1 }, [0.25, 0.25, 0.25]],
    ['cyclic mutable takes the weighted length', { syncMode: 2 }, [2, 1, 4].map((length) => (0.25 * length) / 1.75)],
    ['cyclic mutable, when discrete, takes the nearest point’s', { syncMode: 2, blendMode: 1 }, [0.25, 0.125, 0.5]],
    ['cyclic constant takes cyclic_length', { syncMode: 3, cyclicLength: 0.5 }, [1, 0.5, 2]],
    ['a cyclic_length of 0 freezes them', { syncMode: 3 }, [0, 0, 0]],
  ])('%s', (_, settings, expected) => {
    expect(positions(settings)).toEqual(expected.map((position) => expect.closeTo(position, 5)));
  });
});

it('warns where a cyclic space has a point that is no plain clip', () => {
  const space = new AnimationNodeBlendSpace1D({ syncMode: AnimationNodeBlendSpace1D.SYNC_MODE_CYCLIC_MUTABLE });
  space.addBlendPoint(leaf('a'), 0);
  space.addBlendPoint(around(new AnimationNodeTimeScale(), 'b'), 1);
  const { asset, tree, x } = treeScene(space);
  tree.advance(0.5);
  expect([x(), asset.warnings]).toEqual([5, [expect.stringContaining('cannot sync')]]);
});

it('puts a point’s name in place of its index, and the parameters follow it through an edit', () => {
  const space = new AnimationNodeBlendSpace1D();
  space.addBlendPoint(leaf('a'), 0);
  space.addBlendPoint(around(new AnimationNodeTimeScale(), 'b'), 1, -1, 'run');
  expect(() => space.addBlendPoint(leaf('c'), 2, -1, 'run')).toThrow('already');
  const { tree, x } = treeScene(space);
  expect(() => tree.get('parameters/1/Node/scale')).toThrow('"parameters/run/Node/scale"?');
  tree.set('parameters/run/Node/scale', 2);
  tree.set('parameters/blend_position', 1);
  tree.advance(0.125);
  space.addBlendPoint(leaf('c'), -1, 0);
  tree.advance(0.125);
  expect([x(), space.findBlendPointByName('run')]).toEqual([105, 2]);
});

describe('a plane built in code', () => {
  function plane() {
    const space = new AnimationNodeBlendSpace2D();
    const scratch: [number, number] = [0, 0];
    for (const [i, name] of ['a', 'b', 'c'].entries()) {
      space.addBlendPoint(leaf(name), Object.assign(scratch, [Number(i === 1), Number(i === 2)]));
    }
    return space;
  }

  it('triangulates itself, again when a point moves', () => {
    const space = plane();
    const { tree, x } = treeScene(space);
    tree.set('parameters/blend_position', [0.25, 0.5]);
    tree.advance(0);
    expect(x()).toBeCloseTo(125);
    space.setBlendPointPosition(2, [0, 2]);
    tree.advance(0);
    expect(x()).toBeCloseTo(75);
    expect(() => space.setBlendPointPosition(0, [Number.NaN, 0])).toThrow('finite');
  });

  it('keeps stored triangles on their points', () => {
    const space = plane();
    space.autoTriangles = false;
    space.addBlendPoint(leaf('a'), [5, 5], 0);
    expect([0, 1, 2].map((corner) => space.getTrianglePoint(0, corner))).toEqual([1, 2, 3]);
    expect(() => space.addTriangle(0, 1, 4)).toThrow('no point 4');
    space.removeBlendPoint(2);
    expect(space.getTriangleCount()).toBe(0);
  });

  it('takes another point when the one that plays is removed', () => {
    const space = Object.assign(plane(), { blendMode: AnimationNodeBlendSpace2D.BLEND_MODE_DISCRETE_CARRY });
    const { tree, x } = treeScene(space);
    tree.set('parameters/blend_position', [0, 1]);
    tree.advance(0.25);
    space.removeBlendPoint(2);
    tree.advance(0.25);
    expect(Math.floor(x() / 100)).toBe(0);
  });
});
