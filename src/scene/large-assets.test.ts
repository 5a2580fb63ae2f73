/** Assets that are odd or large, but within the stated limits, play or get an error of ours. */
import { expect, it, vi } from 'vitest';
import { AnimtreeError, createScene, parseAsset } from '../index.ts';

const CLIP = { type: 'Animation', animation: 'a' };
const upTo = (count: number) => [...Array(count).keys()];

function sceneOf(graph: object) {
  return parseAsset({
    format: 'animtree',
    version: 2,
    nodes: [{ path: '.', type: 'AnimationTree', tree: { libraries: { '': 'moves' }, treeRoot: 'graph' } }],
    graphs: { graph },
    libraries: { moves: { a: 'a' } },
    clips: { a: { length: 1, loopMode: 1, tracks: [] } },
  }).instantiate();
}

it('travels along 10,000 states', () => {
  const scene = sceneOf({
    type: 'StateMachine',
    states: upTo(10_000).map((i) => ({ name: `s${i}`, position: [i, 0], node: CLIP })),
    transitions: upTo(10_000).map((i) =>
      i ? { from: `s${i - 1}`, to: `s${i}` } : { from: 'Start', to: 's0', advanceMode: 2 },
    ),
  });
  scene.advance(0.1);
  scene.tree().playback().travel('s9999');
  scene.advance(0.1);
  expect(scene.tree().playback().getCurrentNode()).toBe('s9999');
});

it('plays a chain of blend-tree nodes up to its limit, and refuses a longer one', () => {
  function positionAfterChain(length: number) {
    const nodes = upTo(length).map((i) =>
      i ? { name: `n${i}`, inputs: [`n${i - 1}`], node: { type: 'TimeScale' } } : { name: 'n0', node: CLIP },
    );
    const tree = sceneOf({ type: 'BlendTree', output: `n${length - 1}`, nodes }).tree();
    for (const delta of [0, 0.25]) tree.advance(delta);
    return tree.get('parameters/n0/current_position');
  }
  expect(positionAfterChain(499)).toBe(0.25);
  expect(() => positionAfterChain(5000)).toThrow(AnimtreeError);
});

it("keeps a file's control codes out of the console", () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  createScene([{ path: '.', type: 'AnimationPlayer', player: { autoplay: '\x1b[2Jrun' } }]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('\\x1b[2Jrun')]]);
  warn.mockRestore();
});
