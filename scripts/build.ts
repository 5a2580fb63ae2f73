// Builds `dist/` from source.
import { execSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { assetSchema, definitions } from '../src/format/schema.ts';
import { buildKernel } from './build-kernel.ts';
import { buildPreview } from './build-preview.ts';

function writeJsonSchema(): void {
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'animtree asset',
    ...assetSchema,
    $defs: definitions,
  };
  writeFileSync('dist/schema.json', `${JSON.stringify(schema, null, 2)}\n`);
}

/** The command is one file, since Node would spend most of a short run on finding its hundreds of modules. */
async function buildCommand(): Promise<void> {
  const outfile = 'dist/cli/main.js';
  await build({
    entryPoints: ['cli/main.ts'],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    sourcemap: true,
  });
  chmodSync(outfile, 0o755);
  cpSync('cli/verify/godot', 'dist/cli/godot', { recursive: true });
}

rmSync('dist', { recursive: true, force: true });
await buildKernel();
// TypeScript 7 compiles several times as fast. Version 6 is installed too, for the tools that call its API.
execSync('node node_modules/typescript-7/bin/tsc -p tsconfig.build.json', { stdio: 'inherit' });
cpSync('cli/vite/client.d.ts', 'dist/cli/vite/client.d.ts');
await buildCommand();
await buildPreview('dist/preview');
writeJsonSchema();
