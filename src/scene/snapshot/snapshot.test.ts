import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { readCase } from '../../../cli/trace/case.ts';
import { differencesAfterRestore } from '../../../scripts/replay.ts';
import { clipOf } from '../../../test/support/clips.ts';
import { assetText, CONFORMANCE } from '../../../test/support/conformance.ts';
import { fixturePath } from '../../../test/support/projects.ts';
import {
  AnimationLibrary,
  AnimationNodeAnimation,
  AnimationNodeBlendTree,
  AnimationNodeOneShot,
  AnimtreeError,
  createAsset,
  FormatError,
  parseAsset,
  SnapshotBuffer,
} from '../../index.ts';

const library = new AnimationLibrary({
  walk: clipOf(1, 1, { 'Body:x': [0, 10], '.': [{ method: 'step' }, { method: 'step' }] }),
  hit: clipOf(0.5, 0, { 'Body:x': [100, 200], 'Body:flash': [Infinity] }),
});
const graph = new AnimationNodeBlendTree();
graph.addNode('walk', new AnimationNodeAnimation({ animation: 'walk' }));
graph.addNode('hit', new AnimationNodeAnimation({ animation: 'hit' }));
graph.addNode(
  '__proto__',
  new AnimationNodeOneShot({ autorestart: true, autorestartDelay: 0, autorestartRandomDelay: 1 }),
);
graph.connectNode('__proto__', 0, 'walk');
graph.connectNode('__proto__', 1, 'hit');
graph.connectNode('output', 0, '__proto__');

const nodes = (body = 'Body') => [
  { path: body, type: 'Node2D', properties: { x: -1 } },
  { path: '__proto__', type: 'AnimationPlayer' },
  { path: 'Tree', type: 'AnimationTree' },
];
const asset = createAsset(nodes(), { onWarning() {} });

function character(from = asset) {
  const scene = from.instantiate();
  for (const mixer of scene.mixers) mixer.addAnimationLibrary('', library);
  return scene;
}

function withTree(from = asset) {
  const scene = character(from);
  scene.tree().treeRoot = graph;
  scene.tree().set('parameters/__proto__/request', 1);
  return scene;
}

function play(scene, frames) {
  return Array.from({ length: frames }, () => {
    scene.advance(0.07);
    return scene.node('Body').get('x');
  });
}

const throughJson = (scene) => JSON.parse(JSON.stringify(scene.snapshot()));
const intoBuffer = (scene) => scene.snapshot(new SnapshotBuffer());

describe.each([throughJson, intoBuffer].map((take) => [take.name, take] as const))('a snapshot %s', (_, take) => {
  it('goes on as the original does, random delays included, on another copy or the same', () => {
    const [scene, other] = [withTree(), withTree()];
    play(scene, 5);
    const snapshot = take(scene);
    const future = play(scene, 100);
    expect(play(other, 105).slice(5)).not.toEqual(future);
    for (const copy of [other, scene]) {
      copy.restore(snapshot);
      expect(play(copy, 100)).toEqual(future);
    }
  });

  it('puts back the values at once, and those that had not been written yet', () => {
    const scene = withTree();
    const before = take(scene);
    play(scene, 2);
    const [during, x] = [take(scene), scene.node('Body').get('x')];
    scene.restore(before);
    expect([scene.node('Body').get('x'), scene.node('Body').isWritten('x')]).toEqual([-1, false]);
    scene.restore(during);
    expect([scene.node('Body').get('x'), scene.node('Body').get('flash')]).toEqual([x, Infinity]);
  });

  it('fires nothing, and tells watchers at the next advance', () => {
    const scene = character();
    const player = scene.player();
    const heard = vi.fn();
    player.play('hit');
    play(scene, 20);
    const ended = take(scene);
    player.play('walk');
    play(scene, 3);
    for (const signal of [
      'animation_started',
      'animation_finished',
      'current_animation_changed',
      'method_key',
    ] as const) {
      player.on(signal, heard);
    }
    scene.node('Body').watch('x', heard);
    scene.restore(ended);
    expect(heard).not.toHaveBeenCalled();
    scene.advance(0.1);
    expect(heard.mock.calls).toEqual([[200]]);
  });

  it('brings an actor with it, and stops one that came later', () => {
    const [scene, other] = [character(), character()];
    const before = take(scene);
    scene.actor('Tree').blendTo('walk', 0);
    for (const copy of [scene, other]) copy.tree().active = false;
    play(scene, 3);
    other.restore(take(scene));
    expect(play(other, 5)).toEqual(play(scene, 5));
    scene.restore(before);
    expect(scene.actor('Tree').current).toBe('');
  });

  it('is refused by a scene of another asset, which stays as it was', () => {
    const scene = withTree(createAsset([...nodes(), { path: 'Hat', type: 'Node2D' }], { onWarning() {} }));
    play(scene, 3);
    const before = scene.snapshot();
    expect(() => scene.restore(take(withTree()))).toThrow(AnimtreeError);
    expect(scene.snapshot()).toEqual(before);
  });
});

describe('a damaged snapshot', () => {
  const damages = {
    '$: not an animtree snapshot': (json) => Object.assign(json, { format: 'zip' }),
    '$.version: version 3': (json) => Object.assign(json, { version: 3 }),
    '$.state.mixers.Tree.seed: is missing': (json) => delete json.state.mixers.Tree.seed,
    '$.state.mixers.Tree.restarts: has the wrong type': (json) =>
      Object.assign(json.state.mixers.Tree, { restarts: 'no' }),
    '$.values[0]: has no owner': (json) => json.values.unshift(['Ghost', 'x', 1, false]),
    '$: the snapshot is malformed': (json) => Object.assign(json, { values: 7 }),
  };

  it.each(Object.entries(damages))('is refused with "%s", and changes nothing', (message, damage) => {
    const scene = withTree();
    const json = throughJson(scene);
    damage(json);
    scene.player().play('walk');
    play(scene, 4);
    const before = scene.snapshot();
    expect(() => scene.restore(json)).toThrow(FormatError);
    expect(() => scene.restore(json)).toThrow(message);
    expect(scene.snapshot()).toEqual(before);
  });

  it('leaves no actor behind', () => {
    const scene = withTree();
    const before = scene.snapshot();
    expect(() => scene.restore({ ...before, actors: ['Tree'], state: {} })).toThrow(FormatError);
    expect([scene.mixers.length, scene.snapshot()]).toEqual([2, before]);
  });
});

it('refuses a buffer that is empty, or was filled under another graph', () => {
  const scene = withTree();
  expect(() => scene.restore(new SnapshotBuffer())).toThrow('empty');
  const buffer = intoBuffer(scene);
  scene.tree().treeRoot = new AnimationNodeAnimation({ animation: 'walk' });
  expect(() => scene.restore(buffer)).toThrow('have changed');
});

const cases = readdirSync(join(CONFORMANCE, 'generated')).filter((file) => file.endsWith('.case.json'));

it.each(cases)('lets %s go on bit for bit in a fresh copy', async (file) => {
  const testCase = readCase(join(CONFORMANCE, 'generated', file));
  const text = await assetText(testCase.scene, join(CONFORMANCE, 'generated', testCase.project));
  const frame = (cases.indexOf(file) * 37) % testCase.frames;
  expect(differencesAfterRestore(text, testCase, frame)).toEqual([]);
});

// These files never change: a game's saves must open in every later release.
it('opens a snapshot of version 1', () => {
  const load = (name) => JSON.parse(readFileSync(fixturePath(`snapshot-1/${name}.json`), 'utf8'));
  const { snapshot, later } = load('saved');
  const scene = parseAsset(load('asset'), { onWarning() {} }).instantiate();
  scene.restore(snapshot);
  for (let frame = 0; frame < later.frames; frame++) scene.advance(1 / 60);
  expect(scene.tree().playback().getCurrentNode()).toBe(later.state);
  for (const [path, property, value] of later.values) {
    expect([scene.node(path).get(property)].flat()).toEqual([value].flat().map((lane) => expect.closeTo(lane, 3)));
  }
});
