import { describe, expect, it, vi } from 'vitest';
import { clipOf } from '../../test/support/clips.ts';
import { convertFiles, sceneText } from '../../test/support/projects.ts';
import { addCall, playerScene, ramp } from '../../test/support/scenes.ts';
import { Animation, AnimationLibrary, parseAsset, UnknownNameError } from '../index.ts';

const { asset: json } = convertFiles({
  'hero.tscn': sceneText(
    '[ext_resource type="Script" path="res://hero.gd" id="1"]',
    '[sub_resource type="RectangleShape2D" id="box"]',
    'size = Vector2(8, 6)',
    '[node name="Hero" type="Node2D"]',
    'script = ExtResource("1")',
    '[node name="Sprite" type="Sprite2D" parent="."]',
    'frame = 2',
    '[node name="Shape" type="CollisionShape2D" parent="Sprite"]',
    'unique_name_in_owner = true',
    'shape = SubResource("box")',
    '[node name="Player" type="AnimationPlayer" parent="."]',
  ),
});

function hero(tracks: Parameters<typeof clipOf>[2] = {}, asset = parseAsset(json)) {
  const scene = asset.instantiate();
  const clip = clipOf(1, 0, tracks);
  scene.player().addAnimationLibrary('', new AnimationLibrary({ clip }));
  scene.player().play('clip');
  return { scene, clip, sprite: scene.node('Sprite'), shape: scene.node('%Shape') };
}

describe('properties', () => {
  it('come from the file, or else from the class', () => {
    const { sprite, shape } = hero();
    expect(['frame', 'scale', 'modulate:a', 'texture'].map((name) => sprite.get(name))).toEqual([2, [1, 1], 1, null]);
    expect(shape.get('shape:size:y')).toBe(6);
  });

  it('are written whole or in part, by copy', () => {
    const { sprite } = hero();
    sprite.set('position', { x: 1, y: 2 });
    sprite.set('position:x', 5);
    sprite.get<number[]>('position')[1] = 99;
    sprite.set('modulate', { r: 1, g: 0, b: 0 });
    sprite.set('modulate:h', 0.5);
    expect([sprite.get('position'), sprite.get('modulate')]).toEqual([
      [5, 2],
      [0, 1, 1, 1],
    ]);
  });

  it('are each character’s own, a resource’s too', () => {
    const asset = parseAsset(json);
    const [first, second] = [
      hero(
        {
          'Sprite/Shape:shape:size': [
            [0, 0],
            [4, 8],
          ],
        },
        asset,
      ),
      hero({}, asset),
    ];
    first.scene.player().advance(0.5);
    first.sprite.set('frame', 7);
    expect([first.shape.get('shape:size'), second.shape.get('shape:size')]).toEqual([
      [2, 4],
      [8, 6],
    ]);
    expect([second.sprite.get('frame'), hero({}, asset).sprite.get('frame')]).toEqual([2, 2]);
  });

  it('give way to the mixer’s next write', () => {
    const { scene, sprite } = hero({ 'Sprite:rotation': [0, 2] });
    sprite.set('rotation', 9);
    scene.player().advance(0.5);
    expect(sprite.get('rotation')).toBe(1);
  });

  it('are refused by a wrong name, with the nearest', () => {
    const { scene, sprite } = hero();
    expect(() => scene.node('Sprite/shape')).toThrow('No node "Sprite/shape". Did you mean "Sprite/Shape"?');
    expect(() => sprite.set('flipH', true)).toThrow('Did you mean "flip_h"?');
    expect(() => sprite.watch('position:z', () => {})).toThrow(UnknownNameError);
    expect(() => sprite.set('position:x', [1, 2])).toThrow('takes 1 number');
    expect(() => scene.tree()).toThrow('no AnimationTree');
    expect(() => scene.player('Sprite')).toThrow('Did you mean "Player"?');
  });
});

it('finds its relatives', () => {
  const { scene, sprite, shape } = hero();
  expect([shape.getParent(), sprite.getChildren(), shape.getNode('../..')]).toEqual([sprite, [shape], scene.node()]);
  expect([scene.node().getParent(), sprite.getNodeOrNull('Nothing'), sprite.isClass('Node2D')]).toEqual([
    null,
    null,
    true,
  ]);
});

describe('watch', () => {
  it('hears each change, of a track or of the game, until it is stopped', () => {
    const { scene, shape } = hero({ 'Sprite/Shape:shape:size:x': [0, 4, 4] });
    const heard: unknown[] = [];
    const stop = shape.watch('shape:size', (size) => heard.push(size));
    for (let i = 0; i < 3; i++) scene.player().advance(0.25);
    shape.set('shape:size:y', 1);
    stop();
    shape.set('shape:size:y', 2);
    expect(heard).toEqual([
      [0, 6],
      [2, 6],
      [4, 6],
      [4, 1],
    ]);
  });

  it('hears a hitbox that opens and shuts within one step, and repeats on request', () => {
    const { scene, clip, shape } = hero({ 'Sprite/Shape:disabled': [true, false, true, true] });
    clip.valueTrackSetUpdateMode(0, Animation.UPDATE_DISCRETE);
    const [changes, writes] = [vi.fn(), vi.fn()];
    shape.watch('disabled', changes);
    shape.watch('disabled', writes, { everyWrite: true });
    scene.player().advance(1);
    expect(changes.mock.calls.flat()).toEqual([true, false, true]);
    expect(writes.mock.calls.flat().slice(-4)).toEqual([true, false, true, true]);
  });

  it('can write another watched property, or throw', () => {
    const { scene, sprite } = hero({ 'Sprite:rotation': [0, 2] });
    const skews = vi.fn();
    sprite.watch('skew', skews);
    const stop = sprite.watch('rotation', () => JSON.parse('{'));
    sprite.watch<number>('rotation', (angle) => sprite.set('skew', -angle));
    expect(() => scene.player().advance(0.5)).toThrow(SyntaxError);
    stop();
    scene.player().advance(0.5);
    expect(skews.mock.calls.flat()).toEqual([-1, -2]);
  });

  it('hears a mixer’s own property', () => {
    const { scene } = hero({ 'Sprite:rotation': [0, 2] });
    const names = vi.fn();
    scene.node('Player').watch('current_animation', names);
    scene.player().advance(1);
    expect(names.mock.calls).toEqual([['']]);
  });
});

describe('a bound object', () => {
  it('takes the script variables that it has, and not the engine’s properties', () => {
    const { scene } = hero({ '.:run_speed': [0, 4], '.:unheard': [0, 4], '.:rotation': [0, 4] });
    const object = { runSpeed: -1, rotation: -1 };
    const unbind = scene.node().bind(object);
    scene.player().advance(0.5);
    unbind();
    scene.player().advance(0.25);
    expect([object, scene.node().get('unheard')]).toEqual([{ runSpeed: 2, rotation: -1 }, 3]);
  });

  it('takes method keys before a handler does', () => {
    const { scene, player, body } = playerScene({ a: addCall(ramp(0, 1, 1, 1), 'Body', 0.5, '_deal_damage', 3) });
    const [object, handler] = [{ dealDamage: vi.fn() }, vi.fn()];
    const unbind = body.bind(object);
    body.handle('_deal_damage', handler);
    player.play('a');
    scene.player().advance(0.75);
    expect([object.dealDamage.mock.calls, object.dealDamage.mock.contexts, handler.mock.calls]).toEqual([
      [[3]],
      [object],
      [],
    ]);
    unbind();
    scene.player().advance(0.875);
    expect(handler.mock.calls).toEqual([[3]]);
  });

  it.each(['missing', 'constructor', 'toString', '__proto__', 'count'])(
    'has no %s to call, and one warning says so',
    (name) => {
      const { asset, scene, player, body } = playerScene({ a: addCall(ramp(0, 1, 1, 1), 'Body', 0.5, name) });
      body.bind({ count: 1 });
      player.play('a');
      for (let i = 0; i < 8; i++) scene.player().advance(0.25);
      expect(asset.warnings).toEqual([expect.stringContaining(`Nothing receives ${name}() on "Body"`)]);
      expect(() => body.call(name)).toThrow(UnknownNameError);
    },
  );

  it('hears a deferred key after the values, an immediate one before, and none that a listener has handled', () => {
    const { scene, player, body, x } = playerScene({ a: addCall(ramp(0, 8), 'Body', 0.5, 'hit') });
    const seen: number[] = [];
    body.handle('hit', () => seen.push(x()));
    for (const mode of [0, 1, 1]) {
      player.callbackModeMethod = mode;
      player.play('a');
      scene.player().advance(0.25);
      scene.player().advance(0.75);
      if (mode) player.on('method_key', (key) => Object.assign(key, { handled: true }));
    }
    expect(seen).toEqual([8, 2]);
  });
});
