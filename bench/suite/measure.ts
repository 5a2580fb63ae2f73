import { Session } from 'node:inspector/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

/** The least microseconds that each task took. They take turns, so that a busy machine slows them alike. */
export function leastTimes(rounds: number, ...tasks: (() => unknown)[]): number[] {
  const least = tasks.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [i, task] of tasks.entries()) {
      const start = performance.now();
      task();
      least[i] = Math.min(least[i], (performance.now() - start) * 1000);
    }
  }
  return least;
}

/** The bytes that stay in use for each of the things made. */
export function bytesHeld(count: number, make: (index: number) => unknown): number {
  const inUse = (): number => {
    collectGarbage();
    collectGarbage();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = inUse();
  const made = Array.from({ length: count }, (_, index) => make(index));
  return (inUse() - before) / made.length;
}

/** The bytes that the library allocates in a task, garbage included, by V8's sampling heap profiler. */
export async function bytesAllocated(task: () => void): Promise<number> {
  const session = new Session();
  session.connect();
  const options = {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  };
  await session.post('HeapProfiler.startSampling', options);
  task();
  const { profile } = await session.post('HeapProfiler.stopSampling');
  session.disconnect();
  const total = ({ callFrame, selfSize, children }: typeof profile.head, isOurs: boolean): number => {
    const isWithin = isOurs || callFrame.url.includes('/src/');
    return children.reduce((sum, child) => sum + total(child, isWithin), isWithin ? selfSize : 0);
  };
  return total(profile.head, false);
}
