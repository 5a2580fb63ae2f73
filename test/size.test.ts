/** What a game downloads before any `import()`: bundled by esbuild, minified and gzipped. docs/performance.md has the figures. */
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { moduleSource } from '../cli/module-source.ts';
import { convertFile } from '../importers/node.ts';
import { convertFiles, sceneText } from './support/projects.ts';

const KB = 1024;

async function firstLoad(contents: string) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    outdir: 'out',
    external: ['pixi.js'],
    // Without the project's paths, `animtree` is the built package.
    tsconfigRaw: {},
    write: false,
    metafile: true,
  });
  const chunks = new Set(['out/stdin.js']);
  for (const chunk of chunks) {
    for (const { kind, path, external } of metafile.outputs[chunk].imports)
      if (kind === 'import-statement' && !external) chunks.add(path);
  }
  const loaded = outputFiles.filter(({ path }) =>
    [...chunks].some((chunk) => path.replaceAll('\\', '/').endsWith(chunk)),
  );
  const inputs = [...chunks].flatMap((chunk) => Object.entries(metafile.outputs[chunk].inputs));
  return {
    bytes: loaded.reduce((sum, { contents }) => sum + gzipSync(contents, { level: 9 }).length, 0),
    files: inputs.filter(([, input]) => input.bytesInOutput > 0).map(([file]) => file),
  };
}

/** The code that an asset's module imports, without its data. */
function moduleOf(asset) {
  const imports = moduleSource(asset, () => '').match(/^import \{.*\} from 'animtree\/link';$/m)[0];
  return firstLoad(imports.replace('import', 'export'));
}

it('bundles BlendSpace2D, TransitionSM, OneShot and layered in 4.1 KB', async () => {
  const { bytes } = await firstLoad("export { BlendSpace2D, TransitionSM, OneShot, layered } from 'animtree';");
  expect(bytes).toBeLessThanOrEqual(4.1 * KB);
});

it('bundles the module of a small scene with an AnimationPlayer in 40 KB', async () => {
  const text = sceneText(
    '[node name="Coin" type="Sprite2D"]',
    '[node name="Player" type="AnimationPlayer" parent="."]',
  );
  const { bytes, files } = await moduleOf(convertFiles({ 'coin.tscn': text }).asset);
  expect(bytes).toBeLessThanOrEqual(40 * KB);
  expect(files).toContain('dist/src/player/player.js');
  expect(files.filter((file) => /src\/(tree|kernel|expression)\/|validate/.test(file))).toEqual([]);
});

it('bundles the module of a state machine with blend spaces in 56 KB', async () => {
  const { asset } = await convertFile(`${import.meta.dirname}/../bench/workloads/sprite.tscn`);
  const { bytes, files } = await moduleOf(asset);
  expect(bytes).toBeLessThanOrEqual(56 * KB);
  expect(files).toContain('dist/src/tree/state-machine/machine.js');
});

it('bundles parseAsset, with the whole runtime and the kernel but no extra, in 70 KB', async () => {
  const { bytes, files } = await firstLoad("export { parseAsset } from 'animtree';");
  expect(bytes).toBeLessThanOrEqual(70 * KB);
  expect(files).toContain('dist/src/kernel/simd-binary.js');
  const extras = /src\/(tween|transitions|flipbook|behaviours|motion)\/|detail\.js|custom\.js/;
  expect(files.filter((file) => extras.test(file))).toEqual([]);
});

it('bundles parseAsset and SceneView in 105 KB, and leaves the features for later', async () => {
  const { bytes, files } = await firstLoad(
    "export { parseAsset } from 'animtree'; export { SceneView } from 'animtree/pixi';",
  );
  expect(bytes).toBeLessThanOrEqual(105 * KB);
  expect(files.filter((file) => /\/(tiles|controls|particles|pixi\/shaders|lights|text)\//.test(file))).toEqual([]);
});

it('brings neither the validator nor any graph node with a bare import of animtree/pixi', async () => {
  const { files } = await firstLoad("import 'animtree/pixi';");
  expect(files).not.toEqual([]);
  expect(files.filter((file) => /src\/(tree|format\/validate)/.test(file))).toEqual([]);
});
