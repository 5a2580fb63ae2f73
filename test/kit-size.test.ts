import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

it('bundles BlendSpace2D, TransitionSM, OneShot and layered in 4 KB', async () => {
  const contents = "export { BlendSpace2D, TransitionSM, OneShot, layered } from '../src/index.ts';";
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  expect(gzipSync(outputFiles[0].contents, { level: 9 }).length).toBeLessThanOrEqual(4096);
});
