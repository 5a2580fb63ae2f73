import { describe, expect, it, vi } from 'vitest';
import { convertFiles, resourceText } from '../../test/support/projects.ts';
import { addCall, playerScene, ramp } from '../../test/support/scenes.ts';
import { type AssetJson, createAsset, FormatError, parseAsset } from '../index.ts';

function sample(): AssetJson {
  return {
    format: 'animtree',
    version: 1,
    nodes: [
      { path: '.', type: 'Node2D' },
      { path: 'Player', type: 'AnimationPlayer', player: { autoplay: 'wave', libraries: { '': 'moves' } } },
    ],
    connections: [{ signal: 'animation_started', from: 'Player', to: '.', method: '_on_started', binds: [7] }],
    libraries: { moves: { wave: 'wave' } },
    clips: {
      wave: {
        length: 1,
        tracks: [
          { type: 'value', path: '.:x', valueType: 'float', times: [0, 1], values: [2, 4] },
          { type: 'method', path: '.', times: [0], values: [{ method: 'greet', args: [] }] },
        ],
      },
    },
    graphs: {
      tree: { type: 'BlendTree', output: 'A', nodes: [{ name: 'A', node: { type: 'Animation', animation: 'wave' } }] },
    },
  };
}

it('poses an autoplay at once, and keeps its first calls for the object that is bound next', () => {
  const scene = parseAsset(sample()).instantiate();
  const object = { onStarted: vi.fn(), greet: vi.fn() };
  expect(scene.node().get('x')).toBe(2);
  scene.node().bind(object);
  scene.advance(0.5);
  expect([object.onStarted.mock.calls, object.greet.mock.calls]).toEqual([[['wave', 7]], [[]]]);
  expect(scene.asset.warnings).toEqual([]);
});

it('advances only the mixers that are active and not manual', () => {
  const { scene, player, x } = playerScene();
  player.play('a');
  Object.assign(player, { active: false });
  scene.advance(0.5);
  Object.assign(player, { active: true, callbackModeProcess: 2 });
  scene.advance(0.5);
  expect(x()).toBe(-1);
  player.advance(0.5);
  expect(x()).toBe(5);
});

it('keeps its weights when one of its keys advances another copy', () => {
  const { asset, library, player, body, x } = playerScene({
    a: ramp(10, 10),
    b: addCall(ramp(30, 30), 'Body', 0.25, 'nudge'),
  });
  const other = asset.instantiate().player();
  other.addAnimationLibrary('', library);
  other.play('a');
  const nudge = vi.fn(() => other.advance(0.1));
  body.handle('nudge', nudge);
  player.callbackModeMethod = 1;
  player.play('a');
  player.advance(0);
  player.play('b', 1);
  player.advance(0.2);
  player.advance(0.2);
  // The clips weigh 0.6 and 0.2, and are divided by their sum. The other copy's sum is 1.
  expect([nudge.mock.calls.length, x()]).toEqual([1, expect.closeTo(15, 4)]);
});

it('wants a path where there are several players', () => {
  const scene = createAsset(['A', 'B'].map((path) => ({ path, type: 'AnimationPlayer' }))).instantiate();
  expect(() => scene.player()).toThrow('Say which AnimationPlayer: "A", "B".');
  expect(scene.player('B').node.path).toBe('B');
});

describe('dispose', () => {
  it.each(['deferred key', 'immediate key', 'watcher', 'signal'])('from a %s is the last call to the game', (from) => {
    const clip = addCall(addCall(ramp(0, 10), 'Body', 0.5, 'queue_free'), 'Body', 0.75, 'later');
    const { asset, scene, player, body } = playerScene({ a: clip });
    const late: string[] = [];
    const listener = (name: string) => () => (scene.disposed ? late.push(name) : name === from && scene.dispose());
    player.callbackModeMethod = Number(from === 'immediate key');
    player.play('a');
    player.queue('a');
    body.bind({
      queueFree: listener(player.callbackModeMethod ? 'immediate key' : 'deferred key'),
      later: listener('later'),
    });
    for (const name of ['watcher', 'second watcher']) body.watch('x', listener(name));
    for (const name of ['signal', 'second signal']) player.on('animation_finished', listener(name));
    for (let i = 0; i < 3; i++) scene.advance(1);
    scene.dispose();
    expect([scene.disposed, late, asset.warnings]).toEqual([true, [], []]);
  });
});

it('takes a library that was converted by itself', () => {
  const { asset } = convertFiles({
    'moves.tres': resourceText(
      'AnimationLibrary',
      '[sub_resource type="Animation" id="1"]',
      'tracks/0/type = "value"',
      'tracks/0/path = NodePath("Body:x")',
      'tracks/0/keys = {"times": PackedFloat32Array(0, 1), "transitions": PackedFloat32Array(1, 1), "update": 0, "values": [0, 3]}',
      '[resource]',
      '_data = {"count": SubResource("1")}',
    ),
  });
  const moves = parseAsset(JSON.parse(JSON.stringify(asset)));
  const { player, x } = playerScene({});
  player.addAnimationLibrary('moves', moves.library);
  player.play('moves/count');
  player.advance(0.6);
  expect(x()).toBe(2);
  expect(() => moves.instantiate()).toThrow('"res://moves.tres" is not a scene.');
  expect(() => moves.graph).toThrow('is not an AnimationNode');
});

describe('parseAsset', () => {
  it.each([[null], [[]], [JSON.stringify(sample())], [{ version: 1 }]])(
    'says that other things are no asset (%#)',
    (json) => {
      expect(() => parseAsset(json)).toThrow('$: not an animtree asset');
    },
  );

  it.each([
    ['"version":1', '"version":3', '$.version', 'newer'],
    ['"length":1', '"length":"1"', '$.clips.wave.length', 'number'],
    ['"times":[0,1]', '"times":[1,0]', '$.clips.wave.tracks[0].times[1]', 'ascend'],
    ['[2,4]', '[2]', '$.clips.wave.tracks[0].values', 'one entry for each time'],
    ['[2,4]', '[2,{"resource":"gone"}]', '$.clips.wave.tracks[0].values', '"gone"'],
    ['"wave":"wave"', '"wave":"gone"', '$.libraries.moves.wave', '"gone"'],
    ['"":"moves"', '"":"gone"', '$.nodes[1].player.libraries[""]', '"gone"'],
    ['"path":"Player"', '"path":"Gone/Player"', '$.nodes[1].path', '"Gone"'],
    ['"from":"Player"', '"from":"Gone"', '$.connections[0].from', 'no such node'],
    ['"output":"A"', '"output":"B"', '$.graphs.tree.output', 'No node "B"'],
    ['"type":"Animation"', '"type":"Blend4"', '$.graphs.tree.nodes[0].node.type', 'Blend4'],
  ])('names the place where %s has become %s', (right, wrong, path, cause) => {
    const attempt = () => parseAsset(JSON.parse(JSON.stringify(sample()).replace(right, wrong)));
    expect(attempt).toThrow(FormatError);
    expect(attempt).toThrow(expect.objectContaining({ path, message: expect.stringContaining(cause) }));
  });

  it('warns once for all copies of what it cannot play, and plays the rest', () => {
    const onWarning = vi.fn();
    const asset = parseAsset(
      JSON.parse(JSON.stringify(sample()).replace('"path":".","times"', '"path":"Gone","times"')),
      { onWarning },
    );
    expect([asset.instantiate(), asset.instantiate()].map((scene) => scene.node().get('x'))).toEqual([2, 2]);
    expect(onWarning.mock.calls).toEqual([['The track "Gone" does not play: there is no such node.']]);
  });

  it('leaves the JSON as it was', () => {
    const json = sample();
    const clip = parseAsset(json, { onWarning: () => {} })
      .instantiate()
      .player()
      .getAnimation('wave');
    clip.trackSetKeyValue(0, 0, 9);
    expect(json).toEqual(sample());
  });
});
