import '../../test/support/pixi.ts';
import fc from 'fast-check';
import { Container } from 'pixi.js';
import { expect, it } from 'vitest';
import { square } from '../../test/pixi/open.ts';
import { convertFiles, sceneText } from '../../test/support/projects.ts';
import { parseAsset } from '../index.ts';
import { Painter, SceneView } from './index.ts';
import { mediaOf } from './media.ts';

const load = (...lines) => parseAsset(convertFiles({ 'scene.tscn': sceneText(...lines) }).asset);
const box = (name, parent, properties = '') => square(name, parent, [0, 0, 4], properties);

const level = load(
  '[node name="Level" type="Node2D"]',
  box('Sorted', '.', 'y_sort_enabled = true\nposition = Vector2(10, 0)\nmodulate = Color(1, 0, 0, 0.5)'),
  box('Tree', 'Sorted', 'position = Vector2(0, 3)'),
  box('Bush', 'Sorted', 'position = Vector2(0, 6)\ny_sort_enabled = true'),
  box('Berry', 'Sorted/Bush', 'position = Vector2(0, -5)'),
  '[node name="Loose" type="Node" parent="."]',
  '[node name="Group" type="CanvasGroup" parent="."]',
  '[node name="Hud" type="CanvasLayer" parent="."]',
  box('Last', '.'),
);
const bullet = load('[node name="Bullet" type="Node2D"]', box('Body', '.', 'position = Vector2(1, 2)'));
const squad = load(
  '[node name="Squad" type="Node2D"]\ny_sort_enabled = true',
  box('Front', '.', 'position = Vector2(0, 2)'),
  box('Back', '.', 'position = Vector2(0, -2)'),
  box('Shadow', 'Back', 'show_behind_parent = true'),
  box('Trail', '.', 'top_level = true'),
  box('Flag', '.', 'z_index = 1'),
);

const show = (options = {}) => new SceneView({ asset: level, autoUpdate: false, ...options });

it('shows a spawned scene under its host, until it is freed', () => {
  const view = show();
  const count = view.children.length;
  const spawned = view.scene.node('Sorted/Tree').addChild(bullet.instantiate());
  const body = view.getContainer('Sorted/Tree/Bullet/Body');
  expect([body.x, body.y, body.tint, body.alpha, body.parent]).toEqual([11, 5, 0xff0000, 0.5, view]);
  view.scene.node('Sorted').set('position:x', 20);
  view.scene.node('Sorted/Tree').set('visible', false);
  view.update(0);
  expect([body.x, body.visible]).toEqual([21, false]);
  spawned.node().queueFree();
  view.update(0);
  expect([body.destroyed, view.children.length]).toEqual([true, count]);
});

it('keeps the containers of a scene that is moved, and destroys those of one that is taken out', () => {
  const view = show();
  const spawned = view.scene.node('Sorted').addChild(bullet.instantiate());
  const sword = view.getContainer(spawned.node('Body')).addChild(new Container());
  spawned.node().reparent(view.scene.node('Last'), false);
  view.update(0);
  expect([sword.destroyed, sword.parent.x, sword.parent.alpha]).toEqual([false, 1, 1]);
  view.scene.node('Last').removeChild(spawned);
  expect(() => view.getContainer(spawned.node('Body'))).toThrow(/not in this view/);
  expect([sword.destroyed, spawned.instance.observers]).toEqual([true, []]);
  view.scene.node('Last').addChild(spawned);
  expect(view.getContainer(spawned.node('Body')).triangles.vertexCount).toBe(4);
});

it('drops a freed branch, and shows it again when a snapshot brings it back', () => {
  const view = show();
  const labels = () => view.children.map(({ label }) => label).sort();
  const [before, snapshot] = [labels(), view.scene.snapshot()];
  view.scene.node('Sorted/Bush').queueFree();
  view.update(0);
  expect(labels()).toEqual(before.filter((label) => !label.includes('Bush')));
  view.scene.restore(snapshot);
  view.update(0);
  expect(labels()).toEqual(before);
  view.scene.node().queueFree();
  view.update(0);
  expect(labels()).toEqual([]);
});

it('gives a spawned scene the classes and painters that its own asset has loaded', () => {
  const calls = [];
  class MarkerPainter extends Painter {
    paint = () => calls.push('paint');
    update = () => calls.push('update');
    destroy = () => calls.push('destroy');
  }
  const asset = load('[node name="Mark" type="Marker2D"]');
  const classes = [{ name: 'Marker2D', ready: () => calls.push('ready') }];
  mediaOf(asset).features = [{ name: 'markers', classes, painters: { Marker2D: MarkerPainter } }];
  const view = show();
  const carrier = bullet.instantiate();
  carrier.node('Body').addChild(asset.instantiate());
  view.scene.node().addChild(carrier);
  view.sync();
  carrier.dispose();
  view.sync();
  expect(calls).toEqual(['ready', 'paint', 'update', 'destroy']);
});

function everyNode(node) {
  return [node, ...node.getChildren().flatMap(everyNode)];
}

/** The nodes that draw, back to front, each with its place. */
function drawn(container, root) {
  return container.children
    .toSorted((a, b) => a.zIndex - b.zIndex)
    .flatMap((child) => {
      const owner = child.item?.owner;
      const own = child.triangles ? [`${root.getPathTo(owner.instance.node(owner.data))} ${child.x} ${child.y}`] : [];
      return [...own, ...drawn(child, root)];
    });
}

it('orders what is spawned, moved and freed step by step as it would order the result at once', () => {
  const step = fc.tuple(fc.nat(9), fc.nat(), fc.nat(), fc.boolean());
  const property = fc.property(fc.array(step, { minLength: 20, maxLength: 60 }), (steps) => {
    const view = show();
    const root = view.scene.node();
    for (const [kind, first, second, isShown] of steps) {
      const nodes = everyNode(root);
      const [node, other] = [first, second].map((pick) => nodes[pick % nodes.length]);
      const isSpawned = node.path === '.' && node !== root;
      if (kind < 4) node.addChild((kind < 3 ? bullet : squad).instantiate());
      else if (kind < 8 && node.isClass('Node2D')) node.set('position:y', (second % 9) - 4);
      else if (kind === 8 && node !== root) node.queueFree();
      else if (isSpawned && !everyNode(node).includes(other)) node.reparent(other, false);
      if (!isShown) continue;
      view.update(0);
      const fresh = new SceneView({ scene: view.scene, autoUpdate: false });
      expect(drawn(view, root)).toEqual(drawn(fresh, root));
      fresh.destroy();
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

it.each(['Sorted', 'Last', 'Loose'])('leaves the order of the rest alone as scenes come and go under %s', (path) => {
  const view = show();
  const host = view.scene.node(path);
  const flying = [host.addChild(bullet.instantiate())];
  view.update(0);
  const witness = view.getContainer('Last');
  const { zIndex } = witness;
  for (let i = 0; i < 200; i++) {
    flying.push(host.addChild(bullet.instantiate()));
    if (flying.length > 20) flying.shift().node().queueFree();
    for (const scene of flying) scene.node().set('position:y', scene.node().get('position:y') + 0.5);
    view.update(0);
  }
  expect(witness.zIndex).toBe(zIndex);
  expect(drawn(view, host)).toEqual(drawn(new SceneView({ scene: view.scene, autoUpdate: false }), host));
});
