// Builds `dist/` from source.
import { execSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import { assetSchema, namedSchemas } from '../src/format/schema.ts';
import { buildKernel } from './build-kernel.ts';
import { buildPreview } from './build-preview.ts';

function writeJsonSchema(): void {
  const schema = { title: 'animtree asset', ...toJsonSchema(assetSchema, { definitions: namedSchemas() }) };
  writeFileSync('dist/schema.json', `${JSON.stringify(schema, null, 2)}\n`);
}

function copyUncompiled(): void {
  for (const path of ['cli/verify/godot', 'cli/vite/client.d.ts']) cpSync(path, `dist/${path}`, { recursive: true });
}

rmSync('dist', { recursive: true, force: true });
await buildKernel();
execSync('npx tsc -p tsconfig.build.json', { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
copyUncompiled();
await buildPreview('dist/preview');
writeJsonSchema();
