import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { afterEach, beforeEach, expect, vi } from 'vitest';
import { buildProgram } from '../../cli/main.ts';
import { run } from '../../cli/run.ts';
import { makeTemporaryFolder } from '../../cli/temporary-folder.ts';
import { fixturePath } from './projects.ts';

/** Two states of the `workflow` fixture, whose names must stay text wherever they go. */
export const ODD_STATES = ['<img src=x onerror=alert(1)>', 'a"b'];

/** Runs a command line in this process. */
export async function animtree(...args: string[]) {
  const streams = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  try {
    await run(buildProgram(), ['node', 'animtree', ...args]);
    const [out, err] = streams.map(({ mock }) => mock.calls.map(([text]) => text).join(''));
    return { code: process.exitCode ?? 0, out, err };
  } finally {
    process.exitCode = undefined;
    vi.restoreAllMocks();
  }
}

/** Runs each test in a folder of its own, which has a copy of the fixture as `game`. */
export function inScratchFolder(fixture: string): void {
  const start = process.cwd();
  let folder: string;
  beforeEach(() => {
    folder = makeTemporaryFolder();
    process.chdir(folder);
    cpSync(fixturePath(fixture), 'game', { recursive: true });
  });
  afterEach(() => {
    process.chdir(start);
    rmSync(folder, { recursive: true });
  });
}

export function editFile(path: string, from: string, to: string): void {
  const text = readFileSync(path, 'utf8');
  expect(text).toContain(from);
  writeFileSync(path, text.replaceAll(from, to));
}
