/** A frame of tweens and one of particles, beside Godot's own frame loop. */
import { behaviours2d, createScene, useTweens } from 'animtree';
import { built, convertScene, inRepository, load } from './suite/assets.ts';
import { type GodotJob, startGodot } from './suite/godot.ts';
import { bytesAllocated } from './suite/memory.ts';
import { expectAtMost, report, rounded, spread } from './suite/report.ts';
import { ratios, takeTurns, timed } from './suite/rounds.ts';

const [TWEENS, PARTICLES, FRAMES] = [1000, 10_000, 60];
/** What runs once a frame takes this long to be compiled by V8, and boxes its numbers until then. */
const WARM_FRAMES = 8000;
const MOST_OF_GODOTS_TWEENS = 1 / 3;
const EMITTER = 'res://particles.tscn';
const projectFolder = inRepository('bench/workloads');

const { INSTANCE_SIZE } = await built<typeof import('../src/particles/appearance.ts')>('particles/appearance');
const { emitterOf, particles } =
  await built<typeof import('../src/particles/node-classes.ts')>('particles/node-classes');

function tweensFrame(): () => void {
  useTweens();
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
function particlesFrame(isDrawn: boolean): () => void {
  const scene = load(convertScene(projectFolder, EMITTER)).instantiate({ use: [particles] });
  const emitter = emitterOf(scene.node());
  const instances = new Float32Array(PARTICLES * INSTANCE_SIZE);
  return () => {
    scene.advance(1 / 60);
    if (isDrawn) emitter?.portray(instances);
  };
}

/** Gives our share of Godot's time, by round. */
async function compare(title: string, frame: () => void, job: GodotJob): Promise<number[]> {
  const godot = startGodot(job);
  const costs = await takeTurns({ ours: timed(frame, FRAMES), godot: godot.side('frames', FRAMES) });
  godot.quit();
  const shares = ratios(costs.ours, costs.godot);
  for (let i = 0; i < WARM_FRAMES; i++) frame();
  report(`A frame of ${title}`, {
    animtree: spread(costs.ours, 'µs'),
    Godot: spread(costs.godot, 'µs'),
    "share of Godot's": spread(shares),
    garbage: `${rounded(await bytesAllocated(frame, 10 * FRAMES))} B`,
  });
  return shares;
}

const shares = await compare(`${TWEENS} tweens`, tweensFrame(), { script: 'tweens', projectFolder, tweens: TWEENS });
expectAtMost(MOST_OF_GODOTS_TWEENS, shares, "the share of Godot's time");
const emitting: GodotJob = { script: 'level', projectFolder, scene: EMITTER };
await compare(`${PARTICLES} particles`, particlesFrame(false), emitting);
await compare(`${PARTICLES} particles, with their transforms and colours`, particlesFrame(true), emitting);
