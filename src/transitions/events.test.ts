import { expect, it } from 'vitest';
import { addCall, around, playerScene, ramp, treeScene } from '../../test/support/scenes.ts';
import { Animation, AnimationNodeAdd2, AnimationNodeBlend2, limitEvents, Resource } from '../index.ts';

const stepping = (time = 0.5) => addCall(ramp(0, 1, 1, 1), 'Body', time, 'step');

function listen(mixer) {
  const heard = [];
  mixer.on('method_key', (key) => {
    key.handled = true;
    heard.push([key.clip, key.weight]);
  });
  return heard;
}

function blended(amount, clips = { a: stepping(), b: stepping() }) {
  const { tree } = treeScene(around(new AnimationNodeBlend2(), 'a', 'b'), clips);
  const heard = listen(tree);
  tree.set('parameters/Node/blend_amount', amount);
  const cycle = () => {
    for (let i = 0; i < 4; i++) tree.advance(0.25);
    return heard.splice(0).join(' ');
  };
  return { tree, cycle };
}

it.each([
  ['all', 0.25, 'a,0.75 b,0.25'],
  ['heaviest', 0.25, 'a,0.75'],
  ['heaviest', 0.75, 'b,0.75'],
  ['heaviest', 0.5, 'a,0.5'],
  [0.2, 0.25, 'a,0.75 b,0.25'],
  [0.25, 0.25, 'a,0.75'],
  [0.8, 0.25, ''],
])('with the policy %s at a blend of %s, fires "%s"', (policy, amount, fired) => {
  const { tree, cycle } = blended(amount);
  limitEvents(tree, policy);
  expect(cycle()).toBe(fired);
});

it('replaces the earlier policy, and keeps it when the new one is wrong', () => {
  const { tree, cycle } = blended(0.25);
  limitEvents(tree, 0.9);
  limitEvents(tree, 'heaviest');
  for (const wrong of ['loudest', Number.NaN, '0.5']) expect(() => limitEvents(tree, wrong)).toThrow('An event policy');
  expect(cycle()).toBe('a,0.75');
  limitEvents(tree, 'all');
  expect(cycle()).toBe('a,0.75 b,0.25');
});

it('is not silenced by a heavier layer that has no keys', () => {
  const { tree } = treeScene(around(new AnimationNodeAdd2(), 'lean', 'a'), { lean: ramp(0, 1), a: stepping() });
  const heard = listen(tree);
  limitEvents(tree, 'heaviest');
  tree.set('parameters/Node/add_amount', 0.5);
  tree.advance(0.6);
  expect(heard).toEqual([['a', 0.5]]);
});

it.each(['heaviest', 0.5])('with the policy %s, fires the first keys of a clip that advances on start', (policy) => {
  const graph = around(new AnimationNodeBlend2(), 'a', 'b');
  graph.getNode('a').advanceOnStart = true;
  const { tree } = treeScene(graph, { a: stepping(0), b: stepping() });
  const heard = listen(tree);
  limitEvents(tree, policy);
  tree.active = false;
  tree.active = true;
  tree.advance(0.1);
  expect(heard.map(([clip]) => clip)).toEqual(['a']);
});

it('limits sounds too', () => {
  const sounding = () => {
    const clip = ramp(0, 1, 1, 1);
    clip.trackSetPath(clip.addTrack(Animation.TYPE_AUDIO), 'Body');
    clip.trackInsertKey(1, 0.5, { stream: new Resource('step.wav', 'AudioStream'), startOffset: 0, endOffset: 0 });
    return clip;
  };
  const { tree, cycle } = blended(0.75, { a: sounding(), b: sounding() });
  const heard = [];
  tree.on('audio_key', ({ clip, weight }) => heard.push([clip, weight]));
  limitEvents(tree, 'heaviest');
  cycle();
  expect(heard).toEqual([['b', 0.75]]);
});

it("limits a player's cross-fade", () => {
  const { player } = playerScene({ a: stepping(), b: stepping() });
  const heard = listen(player);
  limitEvents(player, 'heaviest');
  player.play('a');
  player.advance(0);
  player.play('b', 4);
  for (let i = 0; i < 5; i++) player.advance(0.2);
  expect(heard.map(([clip]) => clip)).toEqual(['a']);
});
