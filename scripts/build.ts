// Builds `dist/` from source.
import { execSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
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

function copyUncompiled(): void {
  for (const path of ['cli/verify/godot', 'cli/vite/client.d.ts']) cpSync(path, `dist/${path}`, { recursive: true });
}

rmSync('dist', { recursive: true, force: true });
await buildKernel();
// `npm run typecheck` checks the types, so a build need not wait for that.
execSync('npx tsc -p tsconfig.build.json --noCheck', { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
copyUncompiled();
await buildPreview('dist/preview');
writeJsonSchema();
