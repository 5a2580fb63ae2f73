import { Session } from 'node:inspector/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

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

/** The bytes that the library allocates each time in a task, garbage included, by V8's sampling heap profiler. */
export async function bytesAllocated(task: () => void, times: number): Promise<number> {
  const session = new Session();
  session.connect();
  const options = {
    samplingInterval: 256,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  };
  await session.post('HeapProfiler.startSampling', options);
  for (let i = 0; i < times; i++) task();
  const { profile } = await session.post('HeapProfiler.stopSampling');
  session.disconnect();
  const total = ({ callFrame, selfSize, children }: typeof profile.head, isOurs: boolean): number => {
    const isWithin = isOurs || callFrame.url.includes('/src/');
    return children.reduce((sum, child) => sum + total(child, isWithin), isWithin ? selfSize : 0);
  };
  return total(profile.head, false) / times;
}
