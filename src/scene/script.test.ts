import { expect, it } from 'vitest';
import { stringifyAsset } from '../../importers/index.ts';
import { convertFiles, sceneText } from '../../test/support/projects.ts';
import { parseAsset, Script } from '../index.ts';

const load = (body: string) =>
  parseAsset(JSON.parse(stringifyAsset(convertFiles({ 'a.tscn': sceneText(body) }).asset)));

const level = load(`
[ext_resource type="Script" path="res://walker.gd" id="1"]
[node name="Level" type="Node2D"]
[node name="A" type="Node2D" parent="."]
position = Vector2(3, 4)
script = ExtResource("1")
top_speed = 80.0
[node name="B" type="Node2D" parent="."]
process_mode = 3
[connection signal="hurt" from="B" to="A" method="_on_b_hurt"]`);
const coin = load('[node name="Coin" type="Node2D"]');

function recorder() {
  const log: string[] = [];
  class Recorder extends Script {
    _ready = () => log.push(`ready ${this.node.name}`);
    _physicsProcess = (delta) => log.push(`physics ${this.node.name} ${delta}`);
    _process = (delta) => log.push(`idle ${this.node.name} ${delta}`);
    _exitTree = () => log.push(`exit ${this.node.name}`);
  }
  return { log, Recorder };
}

it('runs callbacks in tree order, physics first, and only as the process mode allows', () => {
  const { log, Recorder } = recorder();
  const scene = level.instantiate();
  for (const path of ['B', 'A']) Recorder.attach(scene.node(path));
  scene.advance(1);
  expect(log.splice(0)).toEqual(['ready B', 'ready A', 'physics A 1', 'physics B 1', 'idle A 1', 'idle B 1']);
  scene.paused = true;
  scene.timeScale = 0.5;
  scene.advance(1);
  expect(log).toEqual(['physics B 0.5', 'idle B 0.5']);
});

it('spawns a scene that is placed before it is ready, and stops with it', () => {
  const { log, Recorder } = recorder();
  const scene = level.instantiate();
  class Coin extends Recorder {
    home = this.node.get('position');
  }
  const spawned = Coin.spawn(coin, scene.node('A'), { position: [5, 6] });
  expect(spawned.home).toEqual([5, 6]);
  spawned.node.queueFree();
  scene.advance(1);
  scene.advance(1);
  expect(log).toEqual(['ready Coin', 'physics Coin 1', 'exit Coin']);
});

it("gives a script its exported variables and its connections, and leaves the engine's properties alone", () => {
  class Walker extends Script {
    topSpeed = 1;
    position = 'its own';
    seen: unknown[] = [];
    _ready = () => this.seen.push(this.topSpeed, this.position);
    _onBHurt = (damage) => this.seen.push(damage);
  }
  const scene = level.instantiate();
  const walker = Walker.attach(scene.node('A'));
  scene.node('B').emitSignal('hurt', 2);
  expect(walker.seen).toEqual([80, 'its own', 2]);
  expect([Walker.of(scene.node('A')), Walker.of(scene.node('B')), Walker.of(null)]).toEqual([
    walker,
    undefined,
    undefined,
  ]);
  expect(class extends Script {}.of(scene.node('A'))).toBeUndefined();
  expect(() => Walker.attach(scene.node('A'))).toThrow('"A" has a script already');
  expect(() => Walker.attach(scene as never)).toThrow('takes a node');
});

it('resumes after a signal, unless its node has gone', async () => {
  const scene = level.instantiate();
  const heard: unknown[] = [];
  for (const path of ['A', 'B'])
    void Script.attach(scene.node(path))
      .toSignal(scene.node(), 'rang')
      .then((args) => heard.push(path, args));
  scene.node().emitSignal('rang', 3);
  scene.node('A').queueFree();
  scene.advance(1);
  await new Promise((resolve) => setTimeout(resolve));
  expect(heard).toEqual(['B', [3]]);
});

it('leaves snapshots as they are', () => {
  const [scripted, bare] = [level.instantiate({ seed: 1 }), level.instantiate({ seed: 1 })];
  recorder().Recorder.attach(scripted.node('A'));
  expect(scripted.snapshot()).toEqual(bare.snapshot());
});

it('finds players and trees from its own node', () => {
  const scene = load(`[node name="Level" type="Node"]
[node name="Music" type="AnimationPlayer" parent="."]
[node name="A" type="Node" parent="."]
[node name="Player" type="AnimationPlayer" parent="A"]
[node name="Tree" type="AnimationTree" parent="A"]`).instantiate();
  const script = Script.attach(scene.node('A'));
  expect(script.getAnimationPlayer('Player')).toBe(scene.player('A/Player'));
  expect(script.getAnimationTree('Tree')).toBe(scene.tree());
});

it('gives the rectangle of the viewport that its node is in', () => {
  const scene = load(`
[node name="Level" type="Node2D"]
[node name="Map" type="SubViewport" parent="."]
size = Vector2i(64, 32)`).instantiate();
  expect(Script.spawn(coin, scene.node()).getViewportRect()).toEqual([0, 0, 1152, 648]);
  expect(Script.spawn(coin, scene.node('Map')).getViewportRect()).toEqual([0, 0, 64, 32]);
});
