import { expect, it } from 'vitest';
import { convertFiles, loadFixture, sceneText } from '../../test/support/projects.ts';
import { parseAsset, spriteFramesOf, textureOf } from '../index.ts';

it("reads a SpriteFrames by Godot's getters", async () => {
  const scene = (await loadFixture('flipbook.tscn', { onWarning() {} })).instantiate();
  const frames = spriteFramesOf(scene.node('Sprite'));
  expect(frames.getAnimationNames()).toEqual(['default', 'hit', 'run', 'still']);
  expect([frames.getFrameCount('run'), frames.getAnimationSpeed('run'), frames.getAnimationLoop('hit')]).toEqual([
    4,
    10,
    false,
  ]);
  expect([frames.getFrameDuration('run', 1), frames.getFrameTexture('run', 4), frames.hasAnimation('fly')]).toEqual([
    2,
    null,
    false,
  ]);
  expect(frames.getFrameTexture('run', 1).resource.path).toBe('res://pictures/disc.png');
  expect(() => frames.getFrameCount('rum')).toThrow('Did you mean "run"?');
});

it("gives a texture's size as each copy has it", () => {
  const text = sceneText(
    '[sub_resource type="GradientTexture2D" id="g"]\nwidth = 40',
    '[sub_resource type="AtlasTexture" id="a"]\natlas = SubResource("g")\nregion = Rect2(0, 0, 8, 0)',
    '[node name="Sprite" type="Sprite2D"]\ntexture = SubResource("a")',
    '[node name="Bare" type="Sprite2D" parent="."]',
  );
  const asset = parseAsset(convertFiles({ 'scene.tscn': text }).asset);
  const [first, second] = [asset.instantiate(), asset.instantiate()];
  second.node().set('texture:region', [0, 0, 16, 4]);
  expect([first, second].map((scene) => textureOf(scene.node()).getSize())).toEqual([
    [8, 64],
    [16, 4],
  ]);
  expect(textureOf(first.node('Bare'))).toBeNull();
});
