/** Runs once in a new process, with the paths of an asset and of its case as arguments. */
import { readFileSync } from 'node:fs';
import { parseAsset } from 'animtree';

/** In milliseconds. */
export interface FirstPose {
  parsing: number;
  loading: number;
}

/**
 * Linux tells how long this thread has run, which leaves out the waits on a busy machine. It brings that figure up to
 * date when it is asked for the process's usage.
 */
function now(): number {
  if (process.platform !== 'linux') return performance.now();
  process.cpuUsage();
  return Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1e6;
}

const [text, caseText] = process.argv.slice(2).map((file) => readFileSync(file, 'utf8'));
const { mixers, actions } = JSON.parse(caseText) as {
  mixers: string[];
  actions: { set: string; value: Record<string, number[]> }[];
};

// The clock's own first use is not to be counted.
now();
const start = now();
const json: unknown = JSON.parse(text);
const parsed = now();
const tree = parseAsset(json).instantiate().tree(mixers[0]);
tree.active = true;
for (const { set, value } of actions) tree.set(set.split(':')[1], Object.values(value)[0]);
tree.advance(0);
const result: FirstPose = { parsing: parsed - start, loading: now() - parsed };
console.log(JSON.stringify(result));
