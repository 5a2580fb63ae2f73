/** The engine's frame, in small. test/films/frame holds whole recordings of it. */
import { expect, it, vi } from 'vitest';
import { clipOf } from '../../test/support/clips.ts';
import { link, machineOf } from '../../test/support/machines.ts';
import { convertFiles, sceneText } from '../../test/support/projects.ts';
import { playerScene, treeScene } from '../../test/support/scenes.ts';
import { AnimationLibrary, behaviours2d, parseAsset } from '../index.ts';

function sceneOf(...lines) {
  const text = sceneText(
    '[node name="Root" type="Node2D"]',
    '[node name="Player" type="AnimationPlayer" parent="."]',
    ...lines,
  );
  return parseAsset(convertFiles({ 'scene.tscn': text }).asset, { onWarning() {} }).instantiate({ use: behaviours2d });
}

function play(scene, tracks) {
  scene.player().addAnimationLibrary('', new AnimationLibrary({ a: clipOf(1, 0, tracks) }));
  scene.player().play('a');
  scene.advance(0);
}

it("spends no time in a clip's first frame, be it played or queued, where a manual advance does", () => {
  const { scene, player, x } = playerScene();
  player.play('a');
  player.queue('b');
  const frames = Array.from({ length: 5 }, () => [scene.advance(0.5), x()][1]);
  expect(frames).toEqual([0, 5, 10, 100, 105]);
  player.play('c');
  player.advance(0.5);
  expect(x()).toBe(205);
});

it("shows a state machine's listeners the state of that moment, and serves their travel", () => {
  const machine = machineOf(['a', 'b', 'c']);
  link(machine, 'a', 'b');
  link(machine, 'b', 'c');
  const { scene, tree } = treeScene(machine);
  const playback = tree.playback();
  const seen = [];
  for (const signal of ['state_finished', 'state_started'] as const)
    playback.on(signal, (state) => seen.push(`${signal} ${state} in ${playback.getCurrentNode()}`));
  playback.once('state_started', () => playback.travel('c'));
  playback.travel('b');
  scene.advance(0.1);
  expect(seen).toEqual(['state_finished a in a', 'state_started b in b']);
  scene.advance(0.1);
  expect(playback.getCurrentNode()).toBe('c');
});

it("writes through setters in the tracks' order", () => {
  const frameAfter = (tracks) => {
    const scene = sceneOf('[node name="S" type="Sprite2D" parent="."]\nhframes = 4\nvframes = 2');
    play(scene, tracks);
    return scene.node('S').get('frame');
  };
  expect(frameAfter({ 'S:frame': [1], 'S:frame_coords': [[2, 1]] })).toBe(6);
  expect(frameAfter({ 'S:frame_coords': [[2, 1]], 'S:frame': [1] })).toBe(1);
  expect(frameAfter({ 'S:frame': [9] })).toBe(0);
});

it("runs a node's own methods, unless the game handles the name", () => {
  const scene = sceneOf(
    '[node name="A" type="Sprite2D" parent="."]',
    '[node name="B" type="Sprite2D" parent="."]',
    '[node name="Fuse" type="Timer" parent="."]\nwait_time = 0.5\none_shot = true',
    '[connection signal="timeout" from="Fuse" to="A" method="queue_free"]',
  );
  const [hide, changed] = [vi.fn(), vi.fn()];
  scene.node('B').handle('hide', hide);
  scene.node('A').on('visibility_changed', changed);
  const call = (method) => [{ method, args: [] }];
  play(scene, { A: call('hide'), B: call('hide'), Fuse: call('start') });
  expect(['A', 'B'].map((path) => scene.node(path).get('visible'))).toEqual([false, true]);
  expect([hide.mock.calls.length, changed.mock.calls.length]).toEqual([1, 1]);
  scene.advance(0.6);
  expect(scene.node().getNodeOrNull('A')).toBeNull();
});

it('warns once of a listener for a signal that nothing emits', () => {
  const scene = sceneOf('[node name="Zone" type="Area2D" parent="."]');
  for (const _ of [1, 2]) scene.node('Zone').on('body_entered', () => {});
  expect(scene.asset.warnings).toEqual([expect.stringContaining('body_entered')]);
});
