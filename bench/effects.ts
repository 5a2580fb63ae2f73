/** `npx tsx bench/effects.ts` times tweens and particles against Godot's. docs/performance.md says what the figures mean. */
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { convertFile } from '../importers/node.ts';
import { behaviours2d, createScene, parseAsset } from '../src/index.ts';
import { INSTANCE_SIZE } from '../src/particles/appearance.ts';
import { emitterOf, particles } from '../src/particles/node-classes.ts';
import { godotBuild, timeInGodot } from './suite/godot.ts';
import { bytesAllocated, leastTimes } from './suite/measure.ts';

const TWEENS = 1000;
const PARTICLES = 10_000;
const FRAMES = 1000;
const ROUNDS = 5;
const EMITTER_FILE = fileURLToPath(new URL('workloads/particles.tscn', import.meta.url));

function tweensFrame(): () => void {
  const properties = { position: [0, 0], modulate: [1, 1, 1, 1] };
  const nodes = Array.from({ length: TWEENS }, (_, i) => ({ path: `Node${i}`, type: 'Node2D', properties }));
  const scene = createScene(nodes, { use: behaviours2d });
  for (const [i, node] of scene.node().getChildren().entries()) {
    const tween = node
      .createTween()
      .setLoops()
      .setTrans(i % 12)
      .setEase(i % 4);
    tween.tweenProperty(node, 'position', [100, i], 0.5 + i / 1000);
    tween.tweenProperty(node, 'modulate:a', 0, 0.5).from(1);
  }
  return () => scene.advance(1 / 60);
}

/** Godot's step also works out each particle's transform and colour. Ours leaves that until they are drawn. */
async function particlesFrame(isDrawn: boolean): Promise<() => void> {
  const scene = parseAsset((await convertFile(EMITTER_FILE)).asset).instantiate({ use: [particles] });
  const emitter = emitterOf(scene.node());
  const instances = new Float32Array(PARTICLES * INSTANCE_SIZE);
  return () => {
    scene.advance(1 / 60);
    if (isDrawn) emitter?.portray(instances);
  };
}

const workloads = [
  { name: `${TWEENS} tweens`, rival: 'tweens', frame: tweensFrame() },
  { name: `${PARTICLES} particles`, rival: 'particles', frame: await particlesFrame(false) },
  { name: '  with transforms and colours', rival: 'particles', frame: await particlesFrame(true) },
];
const rounds = Array.from({ length: ROUNDS }, () => ({
  ours: workloads.map(({ frame }) => leastTimes(FRAMES, frame)[0]),
  godot: timeInGodot<Record<string, number>>('time-effects.gd', { tweens: TWEENS }, (folder) =>
    copyFileSync(EMITTER_FILE, join(folder, 'particles.tscn')),
  ),
}));
const table: Record<string, Record<string, string>> = {};
for (const [i, { name, rival, frame }] of workloads.entries()) {
  const ours = Math.min(...rounds.map((round) => round.ours[i]));
  const godot = Math.min(...rounds.map((round) => round.godot?.[rival] ?? Number.NaN));
  const garbage = await bytesAllocated(() => leastTimes(FRAMES, frame));
  table[name] = {
    'a frame': `${ours.toFixed(0)} µs`,
    [`in Godot's ${godotBuild}`]: `${godot.toFixed(0)} µs`,
    share: (ours / godot).toFixed(2),
    'garbage a frame': `${(garbage / FRAMES).toFixed(1)} B`,
  };
}
console.table(table);
