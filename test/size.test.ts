import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

/** The goal is 35 KB. Until that is met, this keeps the runtime from growing unnoticed. */
const RUNTIME_CEILING = 62 * 1024;

async function bundle(names: string) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: `export { ${names} } from '../src/index.ts';`, resolveDir: import.meta.dirname },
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
  expect(files).toContain('src/kernel/simd-binary.ts');
  expect(files.filter((file) => /src\/(extras|behaviours|motion)\/|detail\.ts|custom\.ts/.test(file))).toEqual([]);
});
