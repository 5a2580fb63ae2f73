import { createContext, Script } from 'node:vm';
import { AnimtreeError } from '../../src/base/errors.ts';
import { Chance } from './mutate.ts';
import type { Target, Timed } from './targets.ts';

const TIME_LIMIT_MS = 5000;

export interface Fault {
  index: number;
  input: string | Uint8Array;
  error: unknown;
}

export interface Outcome {
  accepted: number;
  refused: number;
  slowestMs: number;
  /** The first input for each distinct error that is not ours. Running out of time is one. */
  faults: Fault[];
}

export async function fuzz(target: Target, runs: number, seed: number, timeout = TIME_LIMIT_MS): Promise<Outcome> {
  // Only a script of the vm module can be stopped in the middle of a synchronous loop.
  const script = new Script('step()');
  const context = createContext({});
  const timed: Timed = (step) =>
    script.runInContext(Object.assign(context, { step }), { timeout, displayErrors: false });
  const chance = new Chance(seed);
  const faults = new Map<string, Fault>();
  const counts = { accepted: 0, refused: 0, slowestMs: 0 };
  for (let index = 0; index < runs; index++) {
    const trial = target(chance);
    const start = performance.now();
    try {
      await trial.run(timed);
      counts.accepted++;
    } catch (error) {
      const kind = String(error).replace(/"[^"]*"|\d+/g, '');
      if (error instanceof AnimtreeError) counts.refused++;
      else if (!faults.has(kind)) faults.set(kind, { index, input: trial.input, error });
    }
    counts.slowestMs = Math.max(counts.slowestMs, performance.now() - start);
  }
  return { ...counts, faults: [...faults.values()] };
}
