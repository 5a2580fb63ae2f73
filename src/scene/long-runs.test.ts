/** What goes wrong only after a long time, with extreme numbers, or in a save that has been around. */
import { expect, it, vi } from 'vitest';
import { machineOf, switchOf } from '../../test/support/machines.ts';
import { addCall, around, leaf, playerScene, ramp, treeScene } from '../../test/support/scenes.ts';
import { AnimationNodeTimeScale, FormatError } from '../index.ts';

const throughJson = (scene) => JSON.parse(JSON.stringify(scene.snapshot()));

it('hoards no method keys while a game only scrubs', () => {
  const { scene, player, body } = playerScene({ a: addCall(ramp(0, 10), 'Body', 0.25, 'hit') });
  const hit = vi.fn();
  body.handle('hit', hit);
  player.play('a');
  for (let frame = 0; frame < 500; frame++) player.seek(0.5 + 0.2 * Math.sin(frame), true);
  const before = hit.mock.calls.length;
  scene.advance(0);
  expect([before, hit.mock.calls.length]).toEqual([499, 500]);
});

it('plays on after a step that would overflow', () => {
  const { tree, x } = treeScene(around(new AnimationNodeTimeScale(), 'a'), { a: ramp(0, 10, 1, 1) });
  tree.set('parameters/Node/scale', 1e30);
  tree.advance(1e300);
  tree.set('parameters/Node/scale', 1);
  tree.advance(0.25);
  const before = x();
  tree.advance(0.25);
  expect(x() - before).toBeCloseTo(2.5);
});

it('plays 12 state machines within one another, and refuses more', () => {
  const nest = (depth) => (depth === 0 ? leaf('a') : machineOf({ Inner: nest(depth - 1) }));
  const { tree, x } = treeScene(nest(12));
  tree.advance(0.5);
  expect(x()).toBe(5);
  expect(() => treeScene(nest(13))).toThrow('more than 11 other state machines');
});

it("restores a Transition's input by its name, and refuses one that is gone", () => {
  const sceneOf = (...inputs) => treeScene(switchOf(inputs, {}).graph);
  const old = sceneOf('a', 'b');
  old.tree.set('parameters/Node/transition_request', 'b');
  old.tree.advance(0.1);
  const [grown, shrunk] = [sceneOf('a', 'c', 'b'), sceneOf('a', 'c')];
  grown.scene.restore(throughJson(old.scene));
  grown.tree.advance(0.1);
  expect([grown.tree.get('parameters/Node/current_state'), Math.floor(grown.x() / 100)]).toEqual(['b', 1]);
  expect(() => shrunk.scene.restore(throughJson(old.scene))).toThrow(/no longer has the input "b"/);
});

it.each([
  ['queue', null],
  ['queue', [3]],
  ['jump', 'far'],
  ['assigned', 7],
])('refuses a save whose %s has become %j, and plays on', (name, value) => {
  const { scene, player, x } = playerScene();
  player.play('a');
  const save = throughJson(scene);
  save.state.mixers.Mixer[name] = value;
  expect(() => scene.restore(save)).toThrow(FormatError);
  player.advance(0.5);
  expect(x()).toBe(5);
});
