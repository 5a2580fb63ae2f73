import { readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { FRAMES, SCENES, SCRIPTS } from '../../test/godot/tree/scripts.ts';
import { convertFiles, fixturePath } from '../../test/support/projects.ts';
import { behaviours2d, parseAsset } from '../index.ts';

const load = (name) => parseAsset(convertFiles({ 'scene.tscn': SCENES[name] }).asset, { onWarning() {} });
const [level, shot] = [load('level.tscn'), load('shot.tscn')];
const everyNode = (node) => [node, ...node.getChildren().flatMap(everyNode)];

/** The twin of test/godot/tree/record.gd. */
function play(lines) {
  const frames = [];
  const labels = new Map();
  let frame = -1;
  let removed = null;
  const act = (event) => {
    for (const [at, upon, action, ...args] of lines) if (at === frame && upon === event) actions[action](...args);
  };
  const report = (event, detail = '') => {
    frames[frame].push(event + detail);
    act(event);
  };
  const place = (node) => node.get('global_position').map((lane) => ` ${lane.toFixed(1)}`);
  const reporters = ['physics', 'idle'].map((phase) => ({
    name: 'Marker2D',
    phase: () => phase,
    process: (node) =>
      report(`${labels.get(node)} ${phase}`, phase === 'idle' && node.name === 'Tip' ? place(node).join('') : ''),
  }));
  const make = (asset, prefix, use = []) => {
    const made = asset.instantiate({ use });
    for (const node of everyNode(made.node())) {
      const label = `${prefix}/${node.path}`.replace(/^\/|\/\.$/g, '');
      labels.set(node, label);
      for (const name of ['tree_entered', 'tree_exiting', 'tree_exited', 'timeout', 'animation_finished'])
        node.on(name, () => report(`${label} ${name}`));
    }
    return made;
  };
  const scene = make(level, '', [...behaviours2d, { name: 'reporters', classes: reporters }]);
  const actions = {
    spawn: (path, isReadable) => scene.node(path).addChild(make(shot, `${path}/Shot`), isReadable),
    queue_free: (path) => scene.node(path).queueFree(),
    remove(path) {
      removed = scene.node(path).scene;
      scene.node(path).getParent().removeChild(removed);
    },
    put_back: (path) => scene.node(path).addChild(removed),
    reparent: (path, to) => scene.node(path).reparent(scene.node(to)),
    set: (path, property, value) => scene.node(path).set(property, value),
    list: (group) =>
      report(
        scene
          .getNodesInGroup(group)
          .map((node) => scene.node().getPathTo(node))
          .join(' '),
      ),
    pause: (paused) => Object.assign(scene, { paused }),
    time_scale: (timeScale) => Object.assign(scene, { timeScale }),
    timer: (seconds, always) => scene.createTimer(seconds, always).on('timeout', () => report('timer timeout')),
  };
  act('start');
  for (frame = 0; frame < FRAMES; frame++) {
    frames.push([]);
    act('start');
    scene.advance(1 / 60);
  }
  return frames;
}

describe("the order of events is Godot's", () => {
  const recorded = JSON.parse(readFileSync(fixturePath('tree.json'), 'utf8'));
  it.each(Object.keys(SCRIPTS))('for %s', (title) => {
    expect(play(SCRIPTS[title])).toEqual(recorded[title].map((frame) => frame.split(', ')));
  });
});

it('refuses a scene under itself, a second parent, and a scene that is gone', () => {
  const [scene, first, second] = [level.instantiate(), shot.instantiate(), shot.instantiate()];
  scene.node('World').addChild(first).node('Tip').addChild(second);
  expect(() => second.node().addChild(scene)).toThrow('under itself');
  expect(() => first.node().reparent(second.node())).toThrow('under itself');
  expect(() => scene.node().addChild(first)).toThrow('already has a parent');
  expect(() => scene.node('World').reparent(scene.node('Last'))).toThrow("one of its scene's own nodes");
  expect(() => first.advance(0.1)).toThrow('outermost');
  first.dispose();
  expect([second.disposed, scene.node('World').getChildren().length]).toEqual([true, 1]);
  expect(() => scene.node().addChild(second)).toThrow('disposed');
});

it('finds paths through scenes, and gives siblings names of their own', () => {
  const scene = level.instantiate();
  const [first, second] = [0, 1].map(() => scene.node('World').addChild(shot.instantiate()));
  expect(scene.node('World/Shot/Tip')).toBe(first.node('Tip'));
  expect(second.node().name).toMatch(/^@Node2D@\d+$/);
  expect(second.node('Tip').getNode('../../Shot/../Tree')).toBe(scene.node('World/Tree'));
  second.node().name = 'Shot';
  expect(scene.node('World/Shot2').scene).toBe(second);
});

it('settles the timers of a tree that is disposed, and calls a group', async () => {
  const scene = level.instantiate();
  const hit = vi.fn();
  scene.node('World').addChild(shot.instantiate()).node().bind({ hit });
  scene.node('Menu').handle('hit', hit);
  scene.callGroup('things', 'hit', 3);
  expect(hit.mock.calls).toEqual([[3], [3]]);
  const [soon, never] = [scene.createTimer(0.1), scene.createTimer(9)];
  scene.advance(0.2);
  scene.dispose();
  expect([await soon.finished(), await never.finished()]).toEqual([true, false]);
});

it('keeps frees, groups and the pause in a snapshot, and says what it leaves out', () => {
  const asset = load('level.tscn');
  const scene = asset.instantiate();
  scene.node('World/Tree').queueFree();
  scene.node('Last').addToGroup('things');
  scene.advance(0.1);
  scene.paused = true;
  const copy = asset.instantiate();
  copy.restore(JSON.parse(JSON.stringify(scene.snapshot())));
  expect(copy.getNodesInGroup('things').map(({ name }) => name)).toEqual(['Menu', 'Last']);
  expect([copy.paused, copy.node().getNodeOrNull('World/Tree'), asset.warnings]).toEqual([true, null, []]);
  scene.node().addChild(shot.instantiate());
  scene.createTimer(1);
  scene.snapshot();
  expect(asset.warnings).toEqual([expect.stringContaining('addChild'), expect.stringContaining('createTimer')]);
});
