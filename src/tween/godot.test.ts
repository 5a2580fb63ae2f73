/** Holds tweens against what Godot 4.6.3 did with the same calls. */
import { expect, it } from 'vitest';
import recorded from '../../test/fixtures/tweens.json' with { type: 'json' };
import { FRACTIONS, FRAMES, SCRIPTS } from '../../test/godot/tweens/scripts.ts';
import { camelCase } from '../base/members.ts';
import { createScene, SceneNode, Tween } from '../index.ts';
import { Tweener } from './tweener.ts';

const roughly = (value) =>
  Array.isArray(value) ? value.map(roughly) : typeof value === 'number' ? expect.closeTo(value, 3) : value;

function play({ lines, watch }) {
  const scene = createScene([
    {
      path: 'Body',
      type: 'Node2D',
      properties: { position: [0, 0], rotation: 0, modulate: [1, 1, 1, 1], z_index: 0, visible: true },
    },
    { path: 'Sign', type: 'Label', properties: { rotation: 0, text: '', visible_characters: -1 } },
  ]);
  const named = {
    Body: scene.node('Body'),
    Sign: scene.node('Sign'),
    tree: { set: (key, value) => void Reflect.set(scene, key, value) },
  };
  const [values, events] = [[], []];
  const report =
    (name) =>
    (...args) =>
      events.push([values.length, name, ...args]);
  const find = (name) => {
    if (named[name]) return named[name];
    named[name] = named.Body.createTween();
    for (const event of ['finished', 'loop_finished', 'step_finished'])
      named[name].on(event, report(`${name}.${event}`));
    return named[name];
  };
  const argument = (value) => (value[0] === '$' ? find(value.slice(1)) : value[0] === '&' ? report(value) : value);
  const read = (channel) => {
    const [name, member] = channel.split(' ');
    const owner = named[name];
    return owner instanceof SceneNode ? (owner.isFreed ? null : owner.get(member)) : owner[camelCase(member)]();
  };
  for (let frame = 0; frame < FRAMES; frame++) {
    for (const [, receiver, method, ...args] of lines.filter((line) => line[0] === frame)) {
      const result = find(receiver)[camelCase(method)](...args.map(argument));
      if (result instanceof Tweener) named['.'] = result;
      else if (typeof result === 'boolean') report(`${receiver}.${method}`)(result);
    }
    scene.advance(1 / 60);
    values.push(watch.map(read));
  }
  return { values, events };
}

it.each(Object.keys(SCRIPTS))('%s', (name) => {
  const { values, events } = recorded.scripts[name];
  expect(play(SCRIPTS[name])).toEqual({ values: roughly(values), events: roughly(events) });
});

it('has every transition, with every ease', () => {
  for (const [curve, samples] of recorded.curves.entries()) {
    const ours = FRACTIONS.map((at) => Tween.interpolateValue(0, 1, at, 1, curve >> 2, curve % 4));
    expect(ours, `transition ${curve >> 2}, ease ${curve % 4}`).toEqual(samples.map((x) => expect.closeTo(x, 4)));
  }
});
