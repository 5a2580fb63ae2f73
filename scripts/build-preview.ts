// Bundles the preview's page with PixiJS, which is only an optional peer of the package.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const inRepository = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** The folder of the package that a bundled file came from. */
function packageOf(input: string): string[] {
  return /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.slice(0, 1) ?? [];
}

function notice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}

export async function buildPreview(outdir: string): Promise<void> {
  const { metafile } = await build({
    entryPoints: ['main.ts', 'style.css'].map((name) => inRepository(`cli/preview/page/${name}`)),
    outdir,
    bundle: true,
    // What few scenes need is in chunks of its own, and three.js is the user's.
    splitting: true,
    external: ['three'],
    minify: true,
    format: 'esm',
    target: 'es2022',
    metafile: true,
    legalComments: 'none',
  });
  const packages = new Set(Object.keys(metafile.inputs).flatMap(packageOf));
  writeFileSync(join(outdir, 'licenses.txt'), [...packages].sort().map(notice).join('\n\n'));
  copyFileSync(inRepository('cli/preview/page/index.html'), join(outdir, 'index.html'));
  copyFileSync(inRepository('samples/shared/icon.svg'), join(outdir, 'icon.svg'));
}
