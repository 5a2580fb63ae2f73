import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { expect, it, vi } from 'vitest';
import { editFile, inScratchFolder } from '../../test/support/cli.ts';
import { watchFolders } from '../watch-folders.ts';
import { Batch } from './batch.ts';
import { planJobs } from './plan.ts';
import { convertOnChange } from './watch.ts';

inScratchFolder('workflow');

it('converts again what a change affects, and nothing else', async () => {
  const runs: string[][] = [];
  const quiet = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const watcher = await convertOnChange(
    () => planJobs(['game'], { output: 'game/web' }),
    async (jobs) => {
      const batch = new Batch({ types: true });
      const reports = [];
      for (const job of jobs) reports.push(await batch.run(job));
      runs.push(reports.map(({ source, status }) => `${basename(source)} ${status}`));
      return reports;
    },
  );
  const nextRun = () => vi.waitUntil(() => runs.shift(), { timeout: 30_000 });
  try {
    expect(await nextRun()).toEqual(['knight.tscn converted', 'moves.tres converted']);

    editFile('game/knight.tscn', 'Idle', 'Rest');
    expect(await nextRun()).toEqual(['knight.tscn converted']);
    expect(readFileSync('game/web/knight.anim.d.ts', 'utf8')).toContain('"Rest"');

    // Godot writes a temporary file, and moves it into place.
    copyFileSync('game/moves.tres', 'moves.tmp');
    editFile('moves.tmp', 'length = 0.4', 'length = (');
    renameSync('moves.tmp', 'game/moves.tres');
    expect(await nextRun()).toEqual(['knight.tscn failed', 'moves.tres failed']);

    editFile('game/moves.tres', 'length = (', 'length = 0.75');
    expect(await nextRun()).toEqual(['knight.tscn converted', 'moves.tres converted']);
    expect(readFileSync('game/web/knight.anim.json', 'utf8')).toContain('0.75');

    copyFileSync('game/knight.tscn', 'game/squire.tscn');
    expect(await nextRun()).toEqual(['squire.tscn converted']);
  } finally {
    await watcher.close();
    quiet.mockRestore();
  }
});

it('still hears of a folder that was removed and made again at once', async () => {
  const heard: string[] = [];
  const make = (content: string) => {
    mkdirSync('game/foes', { recursive: true });
    writeFileSync('game/foes/bat.tscn', content);
  };
  const hearsOfIt = () => vi.waitUntil(() => heard.splice(0).includes(resolve('game/foes/bat.tscn')), 30_000);
  make('first');
  const watcher = await watchFolders([resolve('game')], ({ paths }) => heard.push(...paths), expect.unreachable);
  try {
    rmSync('game/foes', { recursive: true });
    make('second');
    await hearsOfIt();
    for (const content of ['the third', 'and the fourth']) {
      make(content);
      await hearsOfIt();
    }
  } finally {
    await watcher.close();
  }
});
