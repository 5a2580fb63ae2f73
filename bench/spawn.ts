/** Spawning and freeing a small scene in a small level and in a large one, alone and in a SceneView. */
import '../test/support/pixi.ts';
import { type Asset, behaviours2d, parseAsset, type Scene } from 'animtree';
import { SceneView } from 'animtree/pixi';
import { convertFiles, sceneText } from '../test/support/projects.ts';
import { bytesHeld } from './suite/memory.ts';
import { expectAtMost, report, rounded, spread } from './suite/report.ts';
import { ratios, type Side, takeTurns, timed } from './suite/rounds.ts';

const [SMALL, LARGE] = [100, 10_000];
const [SPAWNS_A_ROUND, ALIVE, MANY_SPAWNS] = [200, 20, 100_000];
const MOST_GROWTH = 2;
/** Less than any object takes, so that one leaked for each spawn would show. */
const MOST_BYTES_A_SPAWN = 8;

interface Level {
  readonly scene: Scene;
  update(delta: number): void;
}

function load(...lines: string[]): Asset {
  return parseAsset(convertFiles({ 'scene.tscn': sceneText(lines.join('\n')) }).asset);
}

function square(name: string, y: number): string {
  const properties = `position = Vector2(0, ${y})\npolygon = PackedVector2Array(0, 0, 4, 0, 4, 4, 0, 4)`;
  return `[node name="${name}" type="Polygon2D" parent="."]\n${properties}`;
}

/** Of every ten nodes, one is a timer and one an animated sprite. They wait, since running ones have a cost of their own. */
function levelOf(size: number, sortsByY: boolean): Asset {
  const nodes = Array.from({ length: size }, (_, i) => {
    const type = ['Timer', 'AnimatedSprite2D'][i % 10];
    return type ? `[node name="Prop${i}" type="${type}" parent="."]` : square(`Prop${i}`, i);
  });
  return load(`[node name="Level" type="Node2D"]\ny_sort_enabled = ${sortsByY}`, ...nodes);
}

const bullet = load(
  '[node name="Bullet" type="Node2D"]',
  square('Body', 0),
  '[node name="Life" type="Timer" parent="."]\nautostart = true',
);

/** Gives what takes a frame in which one bullet comes and the oldest goes. */
function shooter(level: Level, size: number): () => void {
  const flying: Scene[] = [];
  let shots = 0;
  return () => {
    const scene = level.scene.node().addChild(bullet.instantiate());
    scene.node().set('position', [0, (shots++ * 61.8) % size]);
    if (flying.push(scene) > ALIVE) flying.shift()?.node().queueFree();
    level.update(1 / 60);
  };
}

function alone(size: number): Level {
  const scene = levelOf(size, false).instantiate({ use: behaviours2d });
  return { scene, update: (delta) => scene.advance(delta) };
}

function inView(size: number, sortsByY: boolean): Level {
  return new SceneView({ asset: levelOf(size, sortsByY), camera: true, autoUpdate: false });
}

const LEVELS: Readonly<Record<string, (size: number) => Level>> = {
  'without a view': alone,
  'in a view': (size) => inView(size, false),
  'in a view, y-sorted': (size) => inView(size, true),
};

/** Gives what takes a frame of the same level, with as many bullets, which all stay. */
function bystander(level: Level): () => void {
  for (let i = 0; i < ALIVE; i++) level.scene.node().addChild(bullet.instantiate());
  return () => level.update(1 / 60);
}

for (const [name, create] of Object.entries(LEVELS)) {
  const busy = (size: number): Side => timed(shooter(create(size), size), SPAWNS_A_ROUND);
  const still = (size: number): Side => timed(bystander(create(size)), SPAWNS_A_ROUND);
  const costs = await takeTurns({
    small: busy(SMALL),
    smallStill: still(SMALL),
    large: busy(LARGE),
    largeStill: still(LARGE),
  });
  const small = costs.small.map((cost, round) => cost - costs.smallStill[round]);
  const large = costs.large.map((cost, round) => cost - costs.largeStill[round]);
  report(`What a spawn and a free add to a frame, ${name}`, {
    [`among ${SMALL} nodes`]: `${spread(small, 'µs')}, to ${spread(costs.smallStill, 'µs')}`,
    [`among ${LARGE} nodes`]: `${spread(large, 'µs')}, to ${spread(costs.largeStill, 'µs')}`,
    'the ratio': spread(ratios(large, small)),
  });
  expectAtMost(MOST_GROWTH, ratios(large, small), 'the ratio');
}

const shoot = shooter(inView(SMALL, true), SMALL);
timed(shoot, SPAWNS_A_ROUND)();
const held = bytesHeld(1, () => {
  timed(shoot, MANY_SPAWNS)();
  return shoot;
});
report(`After ${MANY_SPAWNS} spawns and frees in a view`, { 'more memory in use': `${rounded(held / 1000)} KB` });
expectAtMost(MOST_BYTES_A_SPAWN, [held / MANY_SPAWNS], 'the number of bytes kept for a spawn');
