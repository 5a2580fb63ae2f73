/** `npm run bench -- [more.case.json …]`. docs/performance.md says what each figure means. */
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { SnapshotBuffer, useKernel } from 'animtree';
import { costInGodot, godotBuild } from './suite/godot.ts';
import { bytesAllocated, bytesHeld, leastTimes } from './suite/measure.ts';
import { RIVALS } from './suite/rivals.ts';
import { advanceAll, Workload } from './suite/workload.ts';

const COPIES = 200;
const SQUAD = 100;
const ROUNDS = 5;
const ROLLBACK_FRAMES = 8;

type Row = Record<string, string>;

const micros = (value: number): string => `${value.toFixed(value < 10 ? 2 : 0)} µs`;
const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} KB`;
const against = (theirs: number, ours: number, unit: typeof micros): string =>
  `${unit(theirs)} (${(theirs / ours).toFixed(1)}x)`;

function speedAndSize(workload: Workload): Row {
  const trees = workload.crowd(COPIES);
  const [rivalName, createRival] = RIVALS[workload.name] ?? [];
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ours: leastTimes(500, () => advanceAll(trees))[0] / COPIES,
    godot: costInGodot(workload, COPIES),
  }));
  const update = Math.min(...rounds.map(({ ours }) => ours));
  const [godot] = rounds.flatMap((round) => round.godot ?? []).sort((a, b) => a.update - b.update);
  const rival = createRival && leastTimes(100, createRival(workload, COPIES))[0] / COPIES;
  const [spawn] = leastTimes(5000, () => workload.spawn(1));
  const bytes = bytesHeld(2000, (copy) => workload.spawn(copy).scene);
  return {
    update: micros(update),
    '  in Godot': godot ? against(godot.update, update, micros) : '',
    '  in a rival': rival ? `${rivalName} ${against(rival, update, micros)}` : '',
    'a new copy': micros(spawn),
    '  in Godot ': godot ? against(godot.spawn, spawn, micros) : '',
    'memory a copy': kilobytes(bytes),
    '  in Godot  ': godot ? against(godot.bytes, bytes, kilobytes) : '',
    load: `${(leastTimes(10, () => workload.spawn(0, workload.load()))[0] / 1000).toFixed(1)} ms`,
  };
}

function growth(workload: Workload): Row {
  const counts = [100, 200, 1000, 10_000];
  const times = counts.map((count) => {
    // A frame is timed a squad at a time, so that a long one is as likely as a short one to find the machine quiet.
    const trees = workload.crowd(count);
    const squads = Array.from({ length: count / SQUAD }, (_, i) => trees.slice(i * SQUAD, (i + 1) * SQUAD));
    const least = leastTimes(1_000_000 / count, ...squads.map((squad) => () => advanceAll(squad)));
    return least.reduce((sum, time) => sum + time) / count;
  });
  return Object.fromEntries(counts.map((count, i) => [`update among ${count}`, against(times[i], times[1], micros)]));
}

async function rollbackAndGarbage(workload: Workload): Promise<Row> {
  const crowd = Array.from({ length: COPIES }, (_, copy) => workload.spawn(copy));
  const trees = crowd.map(({ tree }) => tree);
  const buffers = crowd.map(({ scene }) => scene.snapshot(new SnapshotBuffer()));
  const rollBack = (): void => {
    for (let i = 0; i < COPIES; i++) {
      crowd[i].scene.restore(buffers[i]);
      for (let frame = 0; frame < ROLLBACK_FRAMES; frame++) trees[i].advance(1 / 60);
    }
  };
  const saveAll = (): void => {
    for (let i = 0; i < COPIES; i++) crowd[i].scene.snapshot(buffers[i]);
  };
  const [step, rollback] = leastTimes(300, () => advanceAll(trees), rollBack, saveAll);
  const garbage = async (...tasks: (() => void)[]): Promise<string> =>
    `${((await bytesAllocated(() => leastTimes(200, ...tasks))) / 200 / COPIES).toFixed(2)} B`;
  return {
    [`restore and ${ROLLBACK_FRAMES} frames`]: `${(rollback / step).toFixed(1)} steps`,
    'garbage an update': await garbage(() => advanceAll(trees)),
    'garbage a rollback': await garbage(saveAll, rollBack),
  };
}

function withoutSimd(workload: Workload): Row {
  const trees = workload.crowd(COPIES);
  useKernel('javascript');
  const [time] = leastTimes(200, () => advanceAll(trees));
  useKernel('simd');
  return { 'update without WebAssembly': micros(time / COPIES) };
}

const own = ['rig3d', 'rig2d', 'sprite'].map((name) =>
  fileURLToPath(new URL(`workloads/${name}.case.json`, import.meta.url)),
);
const workloads = await Promise.all([...own, ...process.argv.slice(2)].map(Workload.read));
const table: Record<string, Row> = {};
for (const measure of [speedAndSize, growth, rollbackAndGarbage, withoutSimd]) {
  for (const workload of workloads) {
    for (const [label, figure] of Object.entries(await measure(workload))) {
      table[label] = { ...table[label], [workload.name]: figure };
    }
  }
}
console.log(`${cpus()[0].model}, Node ${process.version}, Godot's ${godotBuild} where GODOT or the PATH has one`);
console.table(table);
