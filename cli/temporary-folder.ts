import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** An empty folder, by its real path. The caller removes it. */
export function makeTemporaryFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), 'animtree-')));
}

/** Lends an empty folder, and removes it however the work ends. */
export async function inTemporaryFolder<Result>(work: (folder: string) => Result | Promise<Result>): Promise<Result> {
  const folder = makeTemporaryFolder();
  try {
    return await work(folder);
  } finally {
    // On Windows, a program that has just ended may still hold its files.
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
