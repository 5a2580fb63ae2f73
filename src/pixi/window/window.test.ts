import '../../../test/support/pixi.ts';
import { readFileSync } from 'node:fs';
import { Color } from 'pixi.js';
import { expect, it, vi } from 'vitest';
import { square } from '../../../test/pixi/open.ts';
import { convertFiles, fixturePath, sceneText } from '../../../test/support/projects.ts';
import { parseAsset, SnapshotBuffer } from '../../index.ts';
import { loadMedia, SceneView } from '../index.ts';
import { fitWindow } from './stretch.ts';

const PROJECT = `[display]
window/size/viewport_width=320
window/size/viewport_height=180
window/stretch/mode="canvas_items"
window/stretch/aspect="expand"`;

const load = (...lines) =>
  parseAsset(convertFiles({ 'scene.tscn': sceneText(...lines), 'project.godot': PROJECT }).asset, { onWarning() {} });
const level = () =>
  load(
    '[node name="Level" type="Node2D"]',
    square('Hero', '.', [0, 0, 4], 'position = Vector2(500, 100)'),
    '[node name="Camera" type="Camera2D" parent="Hero"]\nzoom = Vector2(2, 2)\nposition_smoothing_enabled = true',
    '[node name="Hud" type="CanvasLayer" parent="."]',
    '[node name="Corner" type="ColorRect" parent="Hud"]\nanchor_left = 1.0\nanchor_right = 1.0\noffset_left = -20.0',
  );
const show = async (options = {}) =>
  new SceneView({ asset: await loadMedia(level()), camera: true, autoUpdate: false, ...options });
const onScreen = (view, path) => view.getContainer(path).toGlobal({ x: 0, y: 0 });

it('fits the game into a window as Godot does', () => {
  for (const { room, size, shown, ...stretch } of JSON.parse(readFileSync(fixturePath('stretch.json'), 'utf8'))) {
    const entries = Object.entries(stretch).map(([name, value]) => [`display/window/stretch/${name}`, value]);
    const fit = fitWindow(new Map([...level().settings, ...entries]), room);
    expect([...fit.size, ...fit.margin, ...fit.shown], JSON.stringify([stretch, room])).toEqual([
      ...size.map((side) => expect.closeTo(side)),
      ...shown,
    ]);
  }
});

it('keeps the camera centred and the anchors at the edge when it is resized, and converts points', async () => {
  const view = await show({ x: 10 });
  expect([onScreen(view, 'Hero'), onScreen(view, 'Hud/Corner')]).toMatchObject([{ x: 170, y: 90 }, { x: 310 }]);
  view.resize(800, 360);
  expect([onScreen(view, 'Hero'), onScreen(view, 'Hud/Corner')]).toMatchObject([{ x: 410, y: 180 }, { x: 770 }]);
  expect(view.screenToScene({ x: 450, y: 160 })).toMatchObject({ x: 510, y: 95 });
  expect(view.sceneToScreen({ x: 510, y: 95 })).toMatchObject({ x: 450, y: 160 });
  expect(() => view.resize(0, Number.NaN)).toThrow('0 by NaN is no size for a window');
});

it('makes do with a zoom of nothing, and says when it repeats less than it is asked to', async () => {
  const asset = load(
    '[node name="Level" type="Node2D"]',
    '[node name="Camera" type="Camera2D" parent="."]\nzoom = Vector2(0, 2)',
    '[node name="Sky" type="Parallax2D" parent="."]\nrepeat_size = Vector2(1, 0)\nrepeat_times = 1000000',
    square('Star', 'Sky', [0, 0, 1]),
  );
  const view = new SceneView({ asset: await loadMedia(asset), camera: true, autoUpdate: false });
  view.sync();
  expect(view.screenToScene({ x: 170, y: 100 })).toMatchObject({ x: 10, y: 10 });
  expect([view.getContainer('Sky/Star').children.length, asset.warnings]).toEqual([
    64,
    ['"Sky" is repeated only 64 times.'],
  ]);
});

it('looks through no camera unless it is asked to', async () => {
  const view = await show({ camera: false });
  view.update(1);
  expect([onScreen(view, 'Hero'), view.screenToScene({ x: 1, y: 2 })]).toMatchObject([{ x: 500 }, { x: 1, y: 2 }]);
  expect(() => view.resize(10, 10)).toThrow('camera: true');
});

it('takes the camera of a spawned scene, and lets go of it and of its layers when that is freed', async () => {
  const view = new SceneView({ asset: load('[node name="Game" type="Node"]'), camera: true, autoUpdate: false });
  const count = () => view.children[0].children.length;
  view.update(0);
  view.screenToScene({ x: 0, y: 0 });
  const before = count();
  const spawned = view.scene.node().addChild((await loadMedia(level())).instantiate());
  expect(onScreen(view, 'Level/Hero')).toMatchObject({ x: 160, y: 90 });
  spawned.dispose();
  expect([view.screenToScene({ x: 1, y: 2 }), count()]).toMatchObject([{ x: 1, y: 2 }, before]);
});

it.each([undefined, new SnapshotBuffer()])('goes on easing from where a snapshot was taken', async (buffer) => {
  const view = await show();
  view.scene.node('Hero').set('position:x', 600);
  view.update(0.1);
  const snapshot = view.scene.snapshot(buffer);
  const play = () =>
    [0, 1].map(() => {
      const { x } = view.screenToScene({ x: 160, y: 90 });
      view.update(0.1);
      return x;
    });
  expect(play()).toEqual([550, 575]);
  view.scene.node('Hero/Camera').queueFree();
  view.update(0.1);
  view.scene.restore(snapshot);
  expect(play()).toEqual([550, 575]);
});

it('fetches the features of an asset that has not been loaded', async () => {
  const view = new SceneView({ asset: level(), camera: true, autoUpdate: false });
  await vi.waitFor(() => expect(onScreen(view, 'Hero')).toMatchObject({ x: 160, y: 90 }), 20_000);
});

it('cuts a large layer into render groups, in the right order, and rebuilds only one of them for a spawn', () => {
  const props = Array.from({ length: 700 }, (_, i) => square(`P${i}`, '.', [0, 0, 1], `position = Vector2(0, ${i})`));
  const asset = load('[node name="Level" type="Node2D"]\ny_sort_enabled = true', ...props);
  const bullet = load('[node name="Bullet" type="Node2D"]', square('Body', '.', [0, 0, 1]));
  const view = new SceneView({ asset, camera: true, autoUpdate: false });
  const renderer = {
    renderPipes: {},
    renderTarget: { rootRenderTarget: { pixelWidth: 320, pixelHeight: 180, resolution: 1 } },
    screen: { width: 320, height: 180 },
    background: { color: new Color(0), alpha: 1 },
  };
  const spawn = (y) => view.scene.node().addChild(bullet.instantiate()).node().set('position:y', y);
  const sorted = ({ children }) => children.toSorted((a, b) => a.zIndex - b.zIndex);
  view.sync(renderer);
  const layer = view.getContainer('P0').parent.parent;
  for (const band of layer.children) band.renderGroup.structureDidChange = false;
  spawn(300.5);
  view.sync(renderer);
  expect(sorted(layer).map((band) => band.renderGroup.structureDidChange)).toEqual([false, true, false]);

  for (let i = 0; i < 300; i++) spawn(-i);
  view.scene.node('P1').set('position:y', 650.5);
  for (let i = 0; i < 2; i++) view.sync(renderer);
  const heights = sorted(layer).flatMap((band) => sorted(band).map(({ y }) => y));
  expect([heights.length, heights]).toEqual([1001, heights.toSorted((a, b) => a - b)]);
  expect(Math.max(...layer.children.map(({ children }) => children.length))).toBeLessThanOrEqual(512);
});
