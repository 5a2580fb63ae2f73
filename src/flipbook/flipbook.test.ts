import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { assetText } from '../../test/support/conformance.ts';
import { AUTO, link, linkAll, machineOf } from '../../test/support/machines.ts';
import { leaf } from '../../test/support/scenes.ts';
import {
  AnimationNodeBlendSpace1D,
  animatedSprites,
  createScene,
  parseAsset,
  sheetLibrary,
  spriteFramesLibrary,
} from '../index.ts';

const FIXTURES = fileURLToPath(new URL('../../test/fixtures', import.meta.url));
const json = JSON.parse(await assetText(`${FIXTURES}/flipbook.tscn`, FIXTURES));

function flipbook(use, graph = null) {
  const scene = parseAsset(json).instantiate({ use });
  const [sprite, tree] = [scene.node('Sprite'), scene.tree()];
  const mixer = graph ? tree : scene.player();
  mixer.addAnimationLibrary('', spriteFramesLibrary(sprite));
  tree.treeRoot = graph;
  const shown = () => `${sprite.get('animation')} ${sprite.get('frame')}`;
  const run = (steps, delta = 0.1) => Array.from({ length: steps }, () => scene.advance(delta) ?? shown());
  return { scene, sprite, tree, mixer, run };
}

describe.each([
  ['alone', []],
  ['with animatedSprites', [animatedSprites]],
])('SpriteFrames as clips, %s', (_, use) => {
  it.each([0, 1, 2])('are states, in the discrete mode %i', (mode) => {
    const machine = machineOf(['run', 'hit']);
    link(machine, 'run', 'hit');
    link(machine, 'hit', 'run', { ...AUTO, switchMode: 2 });
    const { tree, run } = flipbook(use, machine);
    tree.callbackModeDiscrete = mode;
    expect(run(9).join()).toBe('run 0,run 1,run 1,run 2,run 3,run 0,run 1,run 1,run 2');
    tree.playback().travel('hit');
    expect(run(8).join()).toBe('run 3,hit 0,hit 0,hit 1,hit 1,hit 1,run 0,run 1');
  });

  it('show only frames that exist through a fade', () => {
    const { tree, run } = flipbook(use, linkAll(machineOf(['run', 'hit']), { xfadeTime: 0.3 }));
    run(3);
    tree.playback().travel('hit');
    expect(run(6).join()).toBe('run 2,run 3,run 0,run 1,hit 1,hit 1');
  });

  it('are blend points', () => {
    const space = new AnimationNodeBlendSpace1D({ blendMode: 2 });
    for (const [i, name] of ['run', 'hit'].entries()) space.addBlendPoint(leaf(name), i);
    const { tree, run } = flipbook(use, space);
    expect(run(2)).toEqual(['run 0', 'run 1']);
    tree.set('parameters/blend_position', 0.9);
    expect(run(1)).toEqual(['hit 1']);
  });

  it('play in a player, and stay on the first frame at no speed', () => {
    const { mixer, run } = flipbook(use);
    mixer.play('hit');
    expect(run(6).join()).toBe('hit 0,hit 0,hit 1,hit 1,hit 1,hit 1');
    mixer.play('still');
    expect(new Set(run(30))).toEqual(new Set(['still 0']));
  });

  it('leave the sprite as the scene has it while none of them plays', () => {
    expect(flipbook(use, machineOf(['default'])).run(2)).toEqual(['still 1', 'still 1']);
  });

  it('go on from a snapshot', () => {
    const [first, second] = [0, 1].map(() => flipbook(use, machineOf(['run'])));
    first.run(7, 0.03);
    second.scene.restore(JSON.parse(JSON.stringify(first.scene.snapshot())));
    expect(second.run(20, 0.03)).toEqual(first.run(20, 0.03));
  });
});

it('tells of each change of frame once, as the sprite does when it plays by itself', () => {
  const [keyed, own] = [flipbook([animatedSprites], machineOf(['run'])), flipbook([animatedSprites])];
  own.sprite.call('play', 'run');
  keyed.run(1, 0);
  const counts = [keyed, own].map(({ sprite }) => {
    const count = { changes: 0 };
    sprite.on('frame_changed', () => count.changes++);
    return count;
  });
  expect(keyed.run(70, 0.0137).at(-1)).toBe(own.run(70, 0.0137).at(-1));
  expect(counts).toEqual([{ changes: 7 }, { changes: 7 }]);
});

it('refuses a node that has no SpriteFrames', () => {
  expect(() => spriteFramesLibrary(flipbook([]).scene.node('AnimationTree'))).toThrow('has no SpriteFrames');
});

describe('sheetLibrary', () => {
  const animations = { walk: ['w0.png', 'w1.png', 'w2.png'], die: ['d0.png', 'd1.png'] };

  it("writes each frame's name, whole, and loops all but those that play once", () => {
    const scene = createScene([
      { path: 'Body', type: 'Node2D' },
      { path: 'Tree', type: 'AnimationTree' },
    ]);
    const tree = scene.tree();
    const shown = [];
    tree.addAnimationLibrary('', sheetLibrary('Body:frame_name', animations, { fps: 10, once: ['die'] }));
    tree.treeRoot = linkAll(machineOf(['walk', 'die']), { xfadeTime: 0.05 });
    scene.node('Body').watch('frame_name', (name) => shown.push(name));
    for (let i = 0; i < 40; i++) {
      if (i === 12) tree.playback().travel('die');
      scene.advance(0.025);
    }
    expect(shown).toEqual(['w0.png', 'w1.png', 'w2.png', 'w0.png', 'd0.png', 'd1.png']);
  });

  it('refuses wrong options', () => {
    expect(() => sheetLibrary('Body:frame', animations, { fps: 0 })).toThrow('fps must be above 0');
    expect(() => sheetLibrary('Body:frame', animations, { once: ['dye'] })).toThrow('Did you mean "die"?');
  });
});
