import { expect, it, vi } from 'vitest';
import { AnimtreeError, behaviours2d, createAsset, Tween, UnknownNameError } from '../index.ts';

function setUp() {
  const onWarning = vi.fn();
  const nodes = [
    {
      path: 'Body',
      type: 'Node2D',
      properties: { position: [0, 0], rotation: 0 },
    },
  ];
  const asset = createAsset(nodes, { onWarning });
  const scene = asset.instantiate();
  return { asset, scene, body: scene.node('Body'), onWarning };
}

it("moves a plain object's fields with no scene, and keeps its vectors' classes", () => {
  class Point {
    x = 0;
    y = 0;
  }
  const sprite = { alpha: 1, position: new Point(), scale: [1, 1], label: '' };
  const tween = new Tween().setParallel();
  tween.tweenProperty(sprite, 'alpha', 0, 1);
  tween.tweenProperty(sprite, 'position', { x: 10, y: 20 }, 1);
  tween.tweenProperty(sprite, 'scale:1', 3, 1);
  tween.tweenProperty(sprite, 'label', 'done', 1);
  tween.customStep(0.5);
  expect(sprite).toEqual({ alpha: 0.5, position: { x: 5, y: 10 }, scale: [1, 2], label: 'do' });
  expect(sprite.position).toBeInstanceOf(Point);
});

it('tells watchers of what it writes, in a frame and in a custom step', () => {
  const { scene, body } = setUp();
  const seen = [];
  body.watch('rotation', (value) => seen.push(value));
  const tween = body.createTween();
  tween.tweenProperty(body, 'rotation', 4, 1);
  scene.advance(0.25);
  tween.customStep(0.25);
  expect(seen).toEqual([1, 2]);
});

it("writes through a class's setters and aliases", () => {
  const { scene, body } = setUp();
  scene.use(...behaviours2d);
  const tween = body.createTween().setParallel();
  tween.tweenProperty(body, 'rotation_degrees', 180, 1);
  tween.tweenProperty(body, 'global_position:x', 8, 1);
  scene.advance(0.5);
  expect([body.get('rotation'), body.get('position')]).toEqual([expect.closeTo(Math.PI / 2), [4, 0]]);
});

it("follows the tree's time scale unless told not to, and takes a custom interpolator", () => {
  const { scene, body } = setUp();
  scene.timeScale = 0.5;
  body.createTween().tweenProperty(body, 'position:x', 8, 1);
  body.createTween().setIgnoreTimeScale().tweenProperty(body, 'position:y', 8, 1);
  body
    .createTween()
    .tweenProperty(body, 'rotation', 16, 1)
    .setCustomInterpolator((x) => x * x);
  scene.advance(0.5);
  expect([body.get('position'), body.get('rotation')]).toEqual([[2, 4], 1]);
});

it('takes in an edit, or a setter that is turned on, in mid-flight', () => {
  const { scene, body } = setUp();
  const tweener = body.createTween().tweenProperty(body, 'rotation', 64, 8);
  const after = (change) => {
    scene.advance(1);
    change();
    scene.advance(1);
    return body.get('rotation');
  };
  const halves = {
    name: 'Node2D',
    properties: { rotation: { set: (node, value) => node.setStored('rotation', value / 2) } },
  };
  expect(after(() => tweener.setTrans(Tween.TRANS_QUAD).setEase(Tween.EASE_IN))).toBe(4);
  expect(after(() => scene.use({ name: 'halves', classes: [halves] }))).toBe(8);
});

it('goes with its scene into a tree and out of it', () => {
  const { asset, scene, body } = setUp();
  const level = asset.instantiate();
  body.createTween().tweenProperty(body, 'rotation', 8, 1);
  level.node('Body').addChild(scene);
  level.advance(0.25);
  level.node().set('process_mode', 4);
  level.advance(0.25);
  level.node('Body').removeChild(scene);
  expect(body.get('rotation')).toBe(2);
  scene.advance(0.25);
  expect(body.get('rotation')).toBe(4);
});

it('settles finished() with whether it came to its end', async () => {
  const { scene, body } = setUp();
  const tweens = [0.1, 1, 1].map((seconds) => {
    const tween = body.createTween();
    tween.tweenInterval(seconds);
    return tween;
  });
  const waits = tweens.map((tween) => tween.finished());
  scene.advance(0.2);
  tweens[1].kill();
  scene.dispose();
  expect(await Promise.all([...waits, tweens[0].finished()])).toEqual([true, false, false, true]);
});

it('finishes the frame before it throws what a callback threw', () => {
  const { scene, body } = setUp();
  const tween = body.createTween();
  tween.tweenCallback(() => {
    throw new Error('from the game');
  });
  tween.tweenProperty(body, 'rotation', 2, 1);
  expect(() => scene.advance(0.5)).toThrow('from the game');
  expect(body.get('rotation')).toBe(1);
});

it('ends a tween that is empty, or that loops for ever in no time, with a warning', () => {
  const { scene, body, onWarning } = setUp();
  const [empty, endless] = [body.createTween(), body.createTween().setLoops()];
  endless.tweenCallback(() => {});
  scene.advance(0.1);
  expect([empty.isValid(), endless.isValid()]).toEqual([false, false]);
  expect(onWarning.mock.calls.map(([message]) => message)).toEqual([
    expect.stringContaining('no tweeners'),
    expect.stringContaining('take no time'),
  ]);
});

it('refuses what it cannot do, at the call', () => {
  const { scene, body } = setUp();
  const tween = body.createTween();
  expect(() => tween.tweenProperty({ alpha: 1 }, 'alhpa', 0, 1)).toThrow(UnknownNameError);
  expect(() => tween.tweenProperty(body, 'position', 1, 1)).toThrow(/"position" takes a value like Vector2/);
  expect(() => tween.tweenProperty(body, 'rotation', 1, Number.NaN)).toThrow(AnimtreeError);
  expect(() => tween.setTrans(12)).toThrow(/TRANS_/);
  expect(() => tween.tweenSubtween(tween)).toThrow(/its own subtween/);
  tween.tweenInterval(1);
  scene.advance(0.1);
  expect(() => tween.tweenInterval(1)).toThrow(/has started/);
});
