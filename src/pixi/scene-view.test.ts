import '../../test/support/pixi.ts';
import { Container, Texture, TextureSource } from 'pixi.js';
import { expect, it } from 'vitest';
import { loadFixture } from '../../test/support/projects.ts';
import { loadMedia, SceneView, textureResource } from './index.ts';

const MEDIA = { textures: { tiles: Texture.WHITE, sheet: Texture.WHITE, disc: Texture.WHITE }, audio: null };

async function show(name = 'view/actor.tscn', options = {}) {
  return new SceneView({ asset: await loadMedia(await loadFixture(name), MEDIA), autoUpdate: false, ...options });
}

it('gives any node a container that moves, fades and hides with it', async () => {
  const view = await show('view/actor.tscn', { x: 100 });
  const hand = view.getContainer('Body/Hand');
  const body = view.scene.node('Body');
  body.set('rotation_degrees', 90);
  body.set('modulate', [1, 0, 0, 0.5]);
  view.sync();
  expect(hand.toGlobal({ x: 1, y: 0 })).toMatchObject({ x: expect.closeTo(100), y: 5 });
  expect([hand.tint, hand.alpha, hand.visible]).toEqual([0xff0000, 0.5, true]);
  body.set('visible', false);
  view.sync();
  expect(hand.visible).toBe(false);
  expect(view.getContainer('Body/Hand')).toBe(hand);
  expect(() => view.getContainer('Body/Hnad')).toThrow(/Body\/Hand/);
});

it('shows the game’s own view for a node, and keeps what the game adds on top', async () => {
  const [own, bar] = [new Container(), new Container()];
  const view = await show('view/actor.tscn', { createView: (node) => (node.isClass('Sprite2D') ? own : undefined) });
  view.addChildAt(bar, 0);
  view.sortChildren();
  expect(view.children.at(-1)).toBe(bar);
  expect(own.parent.parent).toBe(view.getContainer('Body'));
  expect(own.parent.parent.renderPipeId).toBeUndefined();
  view.scene.node('Body').set('self_modulate', [0, 1, 0, 0.5]);
  view.sync();
  expect([own.getGlobalTint(), own.getGlobalAlpha(false)]).toEqual([0x00ff00, 0.5]);
  view.destroy();
  expect([own.destroyed, bar.destroyed, view.scene.disposed]).toEqual([true, false, true]);
});

it('touches only the containers whose nodes have changed', async () => {
  const view = await show('pictures/polygons.tscn');
  const ticks = () => view.children.map((child) => child._didContainerChangeTick + child._didViewChangeTick);
  const before = ticks();
  view.update(0.1);
  view.sync();
  const touched = view.children.filter((_, i) => ticks()[i] !== before[i]);
  expect(touched.map(({ label }) => label)).toEqual(['Scrolled', 'Morph', 'Skinned']);
});

it('skins a polygon alike whether it was hidden, moved or left alone', async () => {
  const asset = await loadMedia(await loadFixture('pictures/polygons.tscn'), MEDIA);
  const [plain, hidden, moved] = [0, 1, 2].map(() => new SceneView({ asset, autoUpdate: false }));
  const vertices = (view) => [...view.getContainer('Skinned').element.positions];
  hidden.scene.node('Skinned').set('visible', false);
  moved.scene.node('Skeleton').set('position:x', 0);
  for (const view of [plain, hidden, moved]) view.update(0.5);
  expect(vertices(moved)).not.toEqual(vertices(plain));
  hidden.scene.node('Skinned').set('visible', true);
  moved.scene.node('Skeleton').set('position:x', 88);
  expect([vertices(hidden), vertices(moved)]).toEqual([vertices(plain), vertices(plain)]);
});

it('may be destroyed by a listener in the middle of its update', async () => {
  const view = await show();
  view.scene.node('Body').watch('frame', () => view.destroy());
  view.update(0.6);
  view.update(0.1);
  expect(view.destroyed).toBe(true);
});

it('leaves a scene of the game’s alive', async () => {
  const scene = (await loadMedia(await loadFixture('view/actor.tscn'), MEDIA)).instantiate();
  new SceneView({ scene, autoUpdate: false }).destroy();
  expect(scene.disposed).toBe(false);
});

it('says what is wrong with plain JSON, and with an asset whose pictures are not loaded', async () => {
  expect(() => new SceneView({ asset: { format: 'animtree' } })).toThrow(/Import 'animtree\/pixi' before/);
  const asset = await loadFixture('view/actor.tscn', { onWarning() {} });
  new SceneView({ asset, autoUpdate: false });
  expect(asset.warnings).toContainEqual(expect.stringMatching(/tiles\.png" is not loaded.*loadMedia/));
});

it.each([
  [undefined, 'new SceneView({ asset })'],
  [Promise.resolve(), 'await it'],
  ['hero.anim.json', 'Assets.load(url)'],
  [null, 'animtree convert'],
])('says what to do about %s for an asset', (asset, advice) => {
  expect(() => new SceneView({ asset })).toThrow(advice);
});

it('has the bounds of the latest pose, though it skins only when it has to', async () => {
  const [view, other] = [await show('pictures/polygons.tscn'), await show('pictures/polygons.tscn')];
  const bounds = (one) => `${one.getContainer('Skinned').getLocalBounds()} ${one.getLocalBounds()}`;
  const before = bounds(view);
  for (const one of [view, other]) one.update(0.5);
  other.sync();
  expect(bounds(view)).toBe(bounds(other));
  expect(bounds(view)).not.toBe(before);
});

it('shows a texture that is given by its path or wrapped, and refuses one that it cannot show', async () => {
  const view = await show();
  const body = view.scene.node('Body');
  const own = new Texture({ source: new TextureSource({ width: 64, height: 64 }) });
  const { path } = body.get('texture');
  const shown = (texture) => {
    body.set('texture', texture);
    return view.getContainer('Body').triangles;
  };
  expect(shown(textureResource(own)).texture.width).toBe(64);
  expect(shown(null).vertexCount).toBe(0);
  expect([shown(path).vertexCount, body.get('texture').path]).toEqual([4, path]);
  expect(() => shown(own)).toThrow('use textureResource()');
  expect(() => shown('res://tile.png')).toThrow(path);
});
