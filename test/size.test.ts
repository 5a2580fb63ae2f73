import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

/** Just above today's size, so that the runtime cannot grow unnoticed. The goal of 35 KB is not met. */
const RUNTIME_CEILING = 61 * 1024;

async function bundle(names: string) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export { ${names} } from '../dist/src/index.js';`, resolveDir: import.meta.dirname },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  return {
    bytes: gzipSync(outputFiles[0].contents, { level: 9 }).length,
    files: inputs.filter(([, input]) => input.bytesInOutput > 0).map(([file]) => file),
  };
}

it('bundles BlendSpace2D, TransitionSM, OneShot and layered in 4 KB', async () => {
  expect((await bundle('BlendSpace2D, TransitionSM, OneShot, layered')).bytes).toBeLessThanOrEqual(4096);
});

it('bundles parseAsset with the whole runtime and the kernel under its ceiling, and with no extra', async () => {
  const { bytes, files } = await bundle('parseAsset');
  expect(bytes).toBeLessThanOrEqual(RUNTIME_CEILING);
  expect(files).toContain('dist/src/kernel/simd-binary.js');
  expect(
    files.filter((file) => /src\/(tween|transitions|flipbook|behaviours|motion)\/|detail\.js|custom\.js/.test(file)),
  ).toEqual([]);
});
