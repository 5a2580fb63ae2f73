import '../../test/support/pixi.ts';
import { Texture, TextureSource } from 'pixi.js';
import { expect, it } from 'vitest';
import { linkAll, machineOf } from '../../test/support/machines.ts';
import { loadFixture } from '../../test/support/projects.ts';
import { spriteFramesLibrary } from '../index.ts';
import { loadMedia, SceneView } from './index.ts';

const square = (size) => new Texture({ source: new TextureSource({ width: size, height: size }) });

it("draws the frames of a SpriteFrames that a tree's states play", async () => {
  const media = { textures: { sheet: square(8), disc: square(4) }, audio: null };
  const view = new SceneView({ asset: await loadMedia(await loadFixture('flipbook.tscn'), media), autoUpdate: false });
  const tree = view.scene.tree();
  tree.addAnimationLibrary('', spriteFramesLibrary(view.scene.node('Sprite')));
  tree.treeRoot = linkAll(machineOf(['run', 'hit']), {});
  const widths = (steps) => Array.from({ length: steps }, () => view.update(0.1) ?? view.getContainer('Sprite').width);
  expect(widths(5)).toEqual([8, 4, 4, 8, 4]);
  tree.playback().travel('hit');
  expect(widths(5)).toEqual([8, 4, 4, 8, 8]);
});
