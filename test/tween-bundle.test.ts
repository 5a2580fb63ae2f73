import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';

/** Bundles and runs a game that calls `createTween()`, and gives what it prints. */
function run(preamble: string): string {
  const contents = `
    import { createScene, Tween, useTweens } from '../dist/src/index.js';
    ${preamble}
    try { console.log(createScene([]).node().createTween().isValid()) } catch (error) { console.log(error.message) }`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    write: false,
  });
  return execFileSync(process.execPath, { input: outputFiles[0].text, encoding: 'utf8' }).trim();
}

it('bundles tweens for a game that names them, and tells any other what to add', () => {
  expect(run('')).toContain("import { useTweens } from 'animtree'; useTweens();");
  expect([run('useTweens();'), run('globalThis.curve = Tween.TRANS_SINE;')]).toEqual(['true', 'true']);
});
