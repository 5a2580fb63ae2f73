/** A frame of a whole level, with all that a SceneView would turn on but without drawing, beside Godot's frame loop. */
import '../test/support/pixi.ts';
import type { Asset, Scene } from 'animtree';
import { built, convertScene, inRepository, load, locate } from './suite/assets.ts';
import { startGodot } from './suite/godot.ts';
import { bytesAllocated } from './suite/memory.ts';
import { expectAtMost, report, rounded, spread } from './suite/report.ts';
import { ratios, takeTurns, timed } from './suite/rounds.ts';

const FRAMES = 600;
const MOST_OF_GODOTS = 1 / 10;

const { basicBehaviours } = await built<typeof import('../src/behaviours/basic.ts')>('behaviours/basic');
const { featuresOf } = await built<typeof import('../src/pixi/features.ts')>('pixi/features');
const { sceneExtras } = await built<typeof import('../src/pixi/view-extra.ts')>('pixi/view-extra');

async function asInAWindow(asset: Asset): Promise<Scene> {
  const features = await Promise.all(featuresOf(asset).map((feature) => feature.load()));
  return asset.instantiate({ use: sceneExtras([...basicBehaviours, ...features], true) });
}

const given = process.argv.slice(2);
for (const file of given.length > 0 ? given : [inRepository('samples/godot/game/level.tscn')]) {
  const [projectFolder, scene] = locate(file);
  const asset = load(convertScene(projectFolder, scene));
  const level = await asInAWindow(asset);
  const frame = (): void => level.advance(1 / 60);
  const engines = [{ scene }, { scene, hasPhysics: true }, {}].map((job) =>
    startGodot({ script: 'level', projectFolder, ...job }),
  );
  const [godot, withPhysics, empty] = engines.map((engine) => engine.side('frames', FRAMES));
  const costs = await takeTurns({ ours: timed(frame, FRAMES), godot, withPhysics, empty });
  for (const engine of engines) engine.quit();
  const shares = ratios(costs.ours, costs.godot);
  report(`${scene}: a frame of ${asset.template.nodes.length} nodes, of which ${level.mixers.length} are mixers`, {
    animtree: spread(costs.ours, 'µs'),
    'Godot, without scripts or physics': spread(costs.godot, 'µs'),
    "share of Godot's": spread(shares),
    'Godot, with physics': spread(costs.withPhysics, 'µs'),
    'Godot, with no scene at all': spread(costs.empty, 'µs'),
    garbage: `${rounded(await bytesAllocated(frame, 10 * FRAMES))} B`,
  });
  expectAtMost(MOST_OF_GODOTS, shares, "the share of Godot's time");
}
