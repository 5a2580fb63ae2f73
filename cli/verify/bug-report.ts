import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Case, Trace } from '../trace/case.ts';
import { writeAtomically } from '../write-file.ts';
import { stageProject } from './stage.ts';

interface BugReport {
  name: string;
  case: Case;
  /** Godot's. */
  trace: Trace;
  lastFrame: number;
  projectFolder: string;
  dependencies: readonly string[];
}

/** The folder if it is empty or new, and otherwise the first of `folder-2`, `folder-3` and so on that is. */
function unusedFolder(folder: string): string {
  let candidate = folder;
  for (let n = 2; existsSync(candidate) && readdirSync(candidate).length > 0; n++) candidate = `${folder}-${n}`;
  return candidate;
}

function stringifyCase(testCase: Case): string {
  const list = (items: unknown[]): string => `[${items.map((item) => `\n    ${JSON.stringify(item)}`).join(',')}\n  ]`;
  const fields = Object.entries(testCase).map(
    ([key, value]) =>
      `  "${key}": ${key === 'actions' || key === 'watch' ? list(value as unknown[]) : JSON.stringify(value)}`,
  );
  return `{\n${fields.join(',\n')}\n}\n`;
}

/** Saves a case up to its first difference, with Godot's trace and the scene's files. Returns the case's path. */
export function saveBugReport(wanted: string, report: BugReport): string {
  const { name, trace, lastFrame, projectFolder, dependencies } = report;
  const folder = unusedFolder(wanted.replace(/(?<=.)[/\\]+$/, ''));
  const frames = lastFrame + 1;
  const actions = report.case.actions.filter(({ frame }) => frame < frames);
  const channels = Object.entries(trace.channels).map(([channel, samples]) => [channel, samples.slice(0, frames)]);
  const shortened = {
    channels: Object.fromEntries(channels),
    events: trace.events.filter(([frame]) => frame < frames),
  };
  const file = join(folder, `${name}.case.json`);
  stageProject(projectFolder, dependencies, join(folder, 'project'));
  writeAtomically(join(folder, `${name}.trace.json.gz`), gzipSync(JSON.stringify(shortened)));
  writeAtomically(file, stringifyCase({ ...report.case, project: 'project', frames, actions }));
  return file;
}
