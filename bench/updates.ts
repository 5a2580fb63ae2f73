/** One character's steady update, beside Godot's and other libraries'. */
import { useKernel } from 'animtree';
import { RIVALS } from './crowd/rivals.ts';
import { steadyPlans, Workload } from './crowd/workload.ts';
import { bytesAllocated } from './suite/memory.ts';
import { report, rounded, spread } from './suite/report.ts';
import { ratios, type Side, takeTurns, timed } from './suite/rounds.ts';

const [COPIES, FRAMES] = [200, 10];

const updates = (frame: () => void): (() => number) => timed(frame, FRAMES, COPIES);

function withoutSimd(workload: Workload): Side {
  const round = updates(workload.crowd(COPIES));
  return () => {
    useKernel('javascript');
    const cost = round();
    useKernel('simd');
    return cost;
  };
}

for (const plan of steadyPlans()) {
  const workload = new Workload(plan);
  const frame = workload.crowd(COPIES);
  const godot = workload.inGodot(COPIES);
  const rival = RIVALS[plan.name];
  const costs = await takeTurns({
    ours: updates(frame),
    godot: godot.side('advance', FRAMES),
    rival: rival && updates(rival.crowd(workload, COPIES)),
    plain: withoutSimd(workload),
  });
  godot.quit();
  const against = (theirs: number[]): string =>
    `${spread(theirs, 'µs')}, ${spread(ratios(theirs, costs.ours), 'times ours')}`;
  report(`${plan.name}: an update of one among ${COPIES} copies`, {
    animtree: spread(costs.ours, 'µs'),
    Godot: against(costs.godot),
    ...(rival && { [rival.name]: against(costs.rival) }),
    'animtree without WebAssembly': against(costs.plain),
    garbage: `${rounded((await bytesAllocated(frame, 200)) / COPIES)} B`,
  });
}
