// Times spawning and freeing a small scene in a SceneView of a small level and of a large one:  tsx bench/pixi-spawn.ts
import '../test/support/pixi.ts';
import { type Asset, parseAsset, type Scene } from '../src/index.ts';
import { SceneView } from '../src/pixi/index.ts';
import { convertFiles, sceneText } from '../test/support/projects.ts';
import { bytesHeld } from './suite/measure.ts';

const [ROUNDS, SPAWNS_A_ROUND, ALIVE, MANY_SPAWNS] = [9, 2000, 20, 100_000];
const SIZES = [100, 10_000];

function load(...lines: string[]): Asset {
  return parseAsset(convertFiles({ 'scene.tscn': sceneText(lines.join('\n')) }).asset);
}

function square(name: string, y: number): string {
  const properties = `position = Vector2(0, ${y})\npolygon = PackedVector2Array(0, 0, 4, 0, 4, 4, 0, 4)`;
  return `[node name="${name}" type="Polygon2D" parent="."]\n${properties}`;
}

const bullet = load('[node name="Bullet" type="Node2D"]', square('Body', 0));

/** Returns a function that takes a frame in which one bullet comes and the oldest goes. */
function shooter(size: number, sortsByY: boolean): () => void {
  const props = Array.from({ length: size }, (_, i) => square(`Prop${i}`, i));
  const asset = load(`[node name="Level" type="Node2D"]\ny_sort_enabled = ${sortsByY}`, ...props);
  const view = new SceneView({ asset, camera: true, autoUpdate: false });
  const flying: Scene[] = [];
  let shots = 0;
  return () => {
    const scene = view.scene.node().addChild(bullet.instantiate());
    scene.node().set('position', [0, (shots++ * 61.8) % size]);
    if (flying.push(scene) > ALIVE) flying.shift()?.node().queueFree();
    view.update(1 / 60);
  };
}

function cpuMicroseconds(shoot: () => void): number {
  const start = process.cpuUsage();
  for (let i = 0; i < SPAWNS_A_ROUND; i++) shoot();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / SPAWNS_A_ROUND;
}

for (const sortsByY of [false, true]) {
  const shooters = SIZES.map((size) => shooter(size, sortsByY));
  const rounds = Array.from({ length: ROUNDS }, () => shooters.map(cpuMicroseconds));
  const [small, large] = SIZES.map((_, i) => rounds.map((times) => times[i]).sort((a, b) => a - b)[ROUNDS >> 1]);
  const times = `${small.toFixed(0)} µs among ${SIZES[0]} nodes, ${large.toFixed(0)} µs among ${SIZES[1]}`;
  console.log(`A spawn and a free${sortsByY ? ', y-sorted' : ''}: ${times}, ${(large / small).toFixed(2)} times that`);
  if (large > 2 * small) process.exitCode = 1;
}

const shoot = shooter(SIZES[0], true);
cpuMicroseconds(shoot);
const held = bytesHeld(1, () => {
  for (let i = 0; i < MANY_SPAWNS; i++) shoot();
  return shoot;
});
console.log(`After ${MANY_SPAWNS} spawns and frees, ${(held / 1024).toFixed(0)} KB more is in use`);
if (held > MANY_SPAWNS * 8) process.exitCode = 1;
