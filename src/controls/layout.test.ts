import { expect, it } from 'vitest';
import { convertFiles, sceneText } from '../../test/support/projects.ts';
import { behaviours2d, parseAsset } from '../index.ts';
import { controls, updateLayout } from './index.ts';

const assetOf = (...lines: string[]) => parseAsset(convertFiles({ 'a.tscn': sceneText(...lines) }).asset);
const row = assetOf('[node name="Row" type="ColorRect"]\ncustom_minimum_size = Vector2(30, 10)');
const list = assetOf(
  '[node name="List" type="VBoxContainer"]\noffset_right = 100.0',
  '[node name="Title" type="ColorRect" parent="."]\ncustom_minimum_size = Vector2(0, 20)',
);

function start() {
  const scene = list.instantiate({ use: [...behaviours2d, controls] });
  scene.advance(0);
  return { scene, root: scene.node() };
}

it('lays out the scenes that are spawned under a container, and closes the gap when one goes', () => {
  const { scene, root } = start();
  const [first, second] = [0, 1].map(() => root.addChild(row.instantiate()).node());
  scene.advance(0);
  expect([second.get('position'), second.get('size'), root.get('size')]).toEqual([
    [0, 38],
    [100, 10],
    [100, 48],
  ]);
  first.queueFree();
  scene.advance(0);
  expect(second.get('position')).toEqual([0, 24]);
});

it('lays out a scene in the container that it is moved to', () => {
  const [one, other] = [start(), start()];
  const moved = one.root.addChild(list.instantiate()).node();
  moved.addChild(row.instantiate());
  other.root.set('size:x', 60);
  moved.reparent(other.root, false);
  other.scene.advance(0);
  expect(moved.getChildren().map((child) => child.get('size'))).toEqual([
    [60, 20],
    [60, 10],
  ]);
});

it('sorts once for many changes, and writes nothing while all is still', () => {
  const { scene, root } = start();
  let sorts = 0;
  root.on('sort_children', () => sorts++);
  for (const width of [110, 120, 130]) root.set('size:x', width);
  scene.advance(0);
  const { revision } = scene.instance.store;
  for (let frame = 0; frame < 10; frame++) scene.advance(1 / 60);
  expect([sorts, scene.instance.store.revision]).toEqual([1, revision]);
});

it('lays out at once when asked, and not again in the next frame', () => {
  const { scene, root } = start();
  const added = root.addChild(row.instantiate()).node();
  root.set('theme_override_constants/separation', 9);
  updateLayout(scene);
  expect(added.get('position')).toEqual([0, 29]);
  let sorts = 0;
  root.on('sort_children', () => sorts++);
  scene.advance(0);
  expect(sorts).toBe(0);
});

it('still does the layout that a snapshot was waiting for', () => {
  const { scene, root } = start();
  root.set('size:x', 70);
  const copy = start().scene;
  copy.restore(scene.snapshot());
  copy.advance(0);
  expect(copy.node('Title').get('size')).toEqual([70, 20]);
});

it('gives an odd pixel where Godot does when several children outgrow their shares', () => {
  const children = [50, 121, 121, 10, 50].map((least, i) => [
    `[node name="Cell${i}" type="ColorRect" parent="."]`,
    `custom_minimum_size = Vector2(${least}, 0)`,
    `size_flags_horizontal = 3\nsize_flags_stretch_ratio = ${[1, 1, 1, 3, 0.3][i]}`,
  ]);
  const asset = assetOf(
    '[node name="Row" type="HBoxContainer"]\ntheme_override_constants/separation = 0',
    ...children.flat(),
    '[node name="Fixed" type="ColorRect" parent="."]\ncustom_minimum_size = Vector2(121, 0)',
  );
  const scene = asset.instantiate({ use: [...behaviours2d, controls] });
  scene.node().set('size:x', 554);
  scene.advance(0);
  expect(scene.node('Cell3').get('size:x')).toBe(90);
});
