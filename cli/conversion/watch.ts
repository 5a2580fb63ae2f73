import { resolve } from 'node:path';
import { fail } from '../../src/base/errors.ts';
import { isExpected } from '../run.ts';
import { printMessage } from '../terminal.ts';
import { type FolderChanges, type FolderWatcher, watchFolders } from '../watch-folders.ts';
import type { FileReport } from './batch.ts';
import type { Job } from './plan.ts';

/** A file that was skipped, or has a fault, may be mended by one that it has never read. */
function isAffected({ status, warnings, dependencies }: FileReport, { paths, isStructural }: FolderChanges): boolean {
  if (dependencies.some((path) => paths.has(resolve(path)))) return true;
  if (status === 'skipped') return [...paths].some((path) => /\.(t?scn|glb|gltf)$/i.test(path));
  return status === 'failed' || (isStructural && warnings.length > 0);
}

/** Converts everything, then again whatever a change affects. New files that the inputs cover are taken in. */
export async function convertOnChange(
  plan: () => Job[],
  convert: (jobs: Job[]) => Promise<FileReport[]>,
): Promise<FolderWatcher> {
  const reports = new Map<string, FileReport>();

  async function run(jobs: Job[]): Promise<void> {
    for (const [i, report] of (await convert(jobs)).entries()) reports.set(jobs[i].source, report);
  }

  async function rerun(changes: FolderChanges): Promise<void> {
    await first;
    const jobs = plan().filter(({ source }) => {
      const report = reports.get(source);
      return !report || changes.paths.has(source) || isAffected(report, changes);
    });
    if (jobs.length > 0) await run(jobs);
  }

  const jobs = plan();
  if (jobs.length === 0) fail('There is no scene, resource or model to watch.');
  let first: Promise<void> | undefined;
  // Watching starts first, so that a save during the first run is not missed.
  const watcher = await watchFolders(
    jobs.map(({ projectFolder }) => projectFolder),
    rerun,
    (error) => printMessage('error', isExpected(error) ? error.message : `${(error as Error).stack}`),
  );
  first = run(jobs);
  try {
    await first;
  } catch (error) {
    await watcher.close();
    throw error;
  }
  printMessage('note', 'watching for changes. Press Ctrl+C to stop.');
  return watcher;
}
