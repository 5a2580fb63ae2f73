import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { inScratchFolder } from '../test/support/cli.ts';

inScratchFolder('workflow');

it.skipIf(process.platform === 'win32')('finishes the files in hand at Ctrl+C, and then stops', () => {
  const contents = `
    import { uninterrupted, writeAtomically } from './write-file.ts';
    await uninterrupted(() => {
      process.kill(process.pid, 'SIGINT');
      writeAtomically('web/first.json', '1');
    });
    writeAtomically('web/second.json', '2');`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  buildSync({ stdin, bundle: true, platform: 'node', format: 'esm', outfile: resolve('run.mjs') });
  expect(spawnSync(process.execPath, ['run.mjs']).signal).toBe('SIGINT');
  expect(readdirSync('web')).toEqual(['first.json']);
});
