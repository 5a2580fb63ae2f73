/** Players that change clips and fade, and state machines that travel, beside Godot's. */
import { type Plan, Workload } from './crowd/workload.ts';
import { inRepository } from './suite/assets.ts';
import { bytesAllocated } from './suite/memory.ts';
import { expectAtMost, report, rounded, spread } from './suite/report.ts';
import { ratios, takeTurns, timed } from './suite/rounds.ts';

const [COPIES, FRAMES] = [200, 30];
const MOST_OF_GODOTS = 1 / 5;

const player = { projectFolder: inRepository('samples/godot'), mixer: 'AnimationPlayer', parameters: {} };
const tree = { projectFolder: inRepository('bench/workloads'), mixer: 'AnimationTree', parameters: {} };
const PLANS: readonly Plan[] = [
  {
    ...player,
    name: 'player, a rig',
    scene: 'res://runner/runner.tscn',
    changes: { names: ['idle', 'run', 'rise', 'fall'], fade: 0.2 },
  },
  {
    ...player,
    name: 'player, a sprite',
    scene: 'res://scout/scout.tscn',
    changes: { names: ['idle_down', 'walk_down', 'walk_left', 'idle_left'], fade: 0 },
  },
  { ...tree, name: 'travel, a rig', scene: 'res://travel.tscn', changes: { names: ['Run', 'Walk', 'Idle'] } },
  { ...tree, name: 'travel, a sprite', scene: 'res://sprite.tscn', changes: { names: ['s1', 's2', 's0', 's3'] } },
];

for (const plan of PLANS) {
  const workload = new Workload(plan);
  const frame = workload.crowd(COPIES);
  const godot = workload.inGodot(COPIES);
  const costs = await takeTurns({ ours: timed(frame, FRAMES, COPIES), godot: godot.side('advance', FRAMES) });
  godot.quit();
  const shares = ratios(costs.ours, costs.godot);
  report(`${plan.name}: an update of one among ${COPIES} copies`, {
    animtree: spread(costs.ours, 'µs'),
    Godot: spread(costs.godot, 'µs'),
    "share of Godot's": spread(shares),
    'garbage, with that of the changes': `${rounded((await bytesAllocated(frame, 300)) / COPIES)} B`,
  });
  expectAtMost(MOST_OF_GODOTS, shares, "the share of Godot's time");
}
