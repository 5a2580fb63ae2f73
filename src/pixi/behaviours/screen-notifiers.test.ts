import '../../../test/support/pixi.ts';
import { expect, it } from 'vitest';
import { convertFiles, sceneText } from '../../../test/support/projects.ts';
import { parseAsset } from '../../index.ts';
import { loadMedia, SceneView } from '../index.ts';

const PROJECT = '[display]\nwindow/size/viewport_width=200\nwindow/size/viewport_height=100';
const load = (...lines) =>
  loadMedia(parseAsset(convertFiles({ 'scene.tscn': sceneText(...lines), 'project.godot': PROJECT }).asset));
const show = async (lines, camera = true) =>
  new SceneView({ asset: await load('[node name="Level" type="Node2D"]', ...lines), camera, autoUpdate: false });
const eye = (parent, ...lines) => [`[node name="Eye" type="VisibleOnScreenNotifier2D" parent="${parent}"]`, ...lines];
const CAMERA = '[node name="Camera" type="Camera2D" parent="."]\nposition = Vector2(1000, 0)\nzoom = Vector2(2, 2)';
const layer = (lines) => `[node name="Layer" type="CanvasLayer" parent="."]\n${lines}`;
const FOLLOWS = 'follow_viewport_enabled = true\nfollow_viewport_scale = 0.5';

it.each([
  ['its edge', eye('.'), [210, 50], [210.5, 50]],
  ['a turned rectangle', eye('.', 'rotation = 0.785398'), [100, -14], [100, -14.5]],
  ['its own origin', eye('.', 'rect = Rect2(50, 0, 10, 10)'), [199, 50], [201, 50]],
  ['the camera', [CAMERA, ...eye('.')], [1059, 0], [1061, 0]],
  ['a layer that stays', [CAMERA, layer('offset = Vector2(20, 0)'), ...eye('Layer')], [189, 0], [191, 0]],
  ['a layer that follows', [CAMERA, layer(FOLLOWS), ...eye('Layer')], [1109, 0], [1111, 0]],
])('tells when it comes and goes, by %s', async (_, lines, inside, outside) => {
  const view = await show(lines);
  const node = view.scene.node().getNodeOrNull('Eye') ?? view.scene.node('Layer/Eye');
  const heard = [];
  for (const signal of ['screen_entered', 'screen_exited']) node.on(signal, () => heard.push(signal));
  const states = [outside, inside, inside, outside].map((position) => {
    node.set('position', position);
    view.update(0.1);
    return node.call('is_on_screen');
  });
  expect(states).toEqual([false, true, true, false]);
  expect(heard).toEqual(['screen_entered', 'screen_exited']);
});

it('frees a spawned scene through its own connection, when it leaves or is hidden', async () => {
  const view = await show([]);
  const mob = await load(
    '[node name="Mob" type="Node2D"]',
    ...eye('.'),
    '[connection signal="screen_exited" from="Eye" to="." method="queue_free"]',
  );
  const mobs = [0, 1, 2].map(() => view.scene.node().addChild(mob.instantiate()));
  view.update(0.1);
  mobs[0].node().set('position', [-50, 0]);
  mobs[1].node().call('hide');
  view.update(0.1);
  view.update(0.1);
  expect(mobs.map(({ disposed }) => disposed)).toEqual([true, true, false]);
});

const ENEMY = [
  '[node name="Enemy" type="Node2D" parent="."]\nposition = Vector2(500, 0)',
  '[node name="Enabler" type="VisibleOnScreenEnabler2D" parent="Enemy"]\nenable_mode = 1',
];

it("runs an enabler's target only while it is on screen, also after a restore", async () => {
  const view = await show(ENEMY);
  const enemy = view.scene.node('Enemy');
  const modeAt = (x) => {
    enemy.set('position:x', x);
    view.update(0.1);
    return enemy.get('process_mode');
  };
  expect([enemy.get('process_mode'), modeAt(400), modeAt(100)]).toEqual([4, 4, 3]);
  const snapshot = view.scene.snapshot();
  expect(modeAt(400)).toBe(4);
  view.scene.restore(snapshot);
  expect([enemy.get('process_mode'), modeAt(400)]).toEqual([3, 4]);
});

it('disables nothing in a view that stands for no window', async () => {
  const view = await show(ENEMY, false);
  view.update(0.1);
  expect(view.scene.node('Enemy').canProcess()).toBe(true);
});
