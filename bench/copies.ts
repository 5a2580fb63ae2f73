/** What a copy costs to make and to keep, how a crowd's cost grows, and rolling back. */
import { SnapshotBuffer } from 'animtree';
import { steadyPlans, Workload } from './crowd/workload.ts';
import { bytesAllocated, bytesHeld } from './suite/memory.ts';
import { report, rounded, spread } from './suite/report.ts';
import { ratios, takeTurns, timed } from './suite/rounds.ts';

const [FEW, MANY] = [200, 10_000];
const ROLLBACK_FRAMES = 8;

type Figures = Record<string, string | undefined>;

async function newCopies(workload: Workload): Promise<Figures> {
  const godot = workload.inGodot(FEW);
  // This comes first, since Godot would reuse the memory of the copies that it frees.
  const theirBytes = await godot.side('weigh', FEW)?.();
  let copy = 0;
  const costs = await takeTurns({
    ours: timed(() => workload.spawn(copy++ % FEW), FEW),
    godot: godot.side('spawn_some', FEW),
  });
  godot.quit();
  return {
    'a new copy, with its first two advances': spread(costs.ours, 'µs'),
    '  in Godot': spread(costs.godot, 'µs'),
    'memory for a copy': `${rounded(bytesHeld(2000, (i) => workload.spawn(i)) / 1000)} KB`,
    '  in Godot ': theirBytes === undefined ? undefined : `${rounded(theirBytes / 1000)} KB`,
  };
}

async function growth(workload: Workload): Promise<Figures> {
  const { few, many } = await takeTurns({
    few: timed(workload.crowd(FEW), MANY / FEW, FEW),
    many: timed(workload.crowd(MANY), 1, MANY),
  });
  return { [`an update among ${MANY}, against among ${FEW}`]: spread(ratios(many, few), 'times') };
}

async function rollback(workload: Workload): Promise<Figures> {
  const crowd = Array.from({ length: FEW }, (_, copy) => workload.spawn(copy));
  const buffers = crowd.map(({ scene }) => scene.snapshot(new SnapshotBuffer()));
  const saveAll = (): void => {
    for (let i = 0; i < FEW; i++) crowd[i].scene.snapshot(buffers[i]);
  };
  const rollBack = (): void => {
    for (let i = 0; i < FEW; i++) {
      crowd[i].scene.restore(buffers[i]);
      for (let frame = 0; frame < ROLLBACK_FRAMES; frame++) crowd[i].mixer.advance(1 / 60);
    }
  };
  const costs = await takeTurns({
    update: timed(workload.crowd(FEW), 10),
    rollback: timed(rollBack, 10),
    save: timed(saveAll, 10),
  });
  const garbage = (await bytesAllocated(saveAll, 200)) + (await bytesAllocated(rollBack, 200));
  return {
    'saving into a SnapshotBuffer': spread(ratios(costs.save, costs.update), 'updates'),
    [`restoring it and replaying ${ROLLBACK_FRAMES} frames`]: spread(ratios(costs.rollback, costs.update), 'updates'),
    'garbage from the two': `${rounded(garbage / FEW)} B`,
  };
}

for (const plan of steadyPlans()) {
  const workload = new Workload(plan);
  report(plan.name, { ...(await newCopies(workload)), ...(await growth(workload)), ...(await rollback(workload)) });
}
