import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** Writes a file whole or not at all, making its folder if need be. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.animtree-${randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, content, { flag: 'wx' });
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Holds Ctrl+C back until some writing is done, so that it leaves no temporary file and no asset without its media. */
export async function uninterrupted(write: () => void): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    received = signal;
  };
  for (const signal of STOP_SIGNALS) process.on(signal, hold);
  try {
    write();
  } finally {
    // A signal is delivered when the event loop polls, which it is sure to do between two of its turns.
    await nextTurn();
    await nextTurn();
    for (const signal of STOP_SIGNALS) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}
