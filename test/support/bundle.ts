/** Opens a page of the project's source without a server. The bundle is built in memory, which is quicker than Vite. */
import { basename } from 'node:path';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { mimeType } from '../../importers/mime-type.ts';
import type { Open } from './browser.ts';
import type { Files } from './projects.ts';

/** The two ends of the range of pixi.js that the package supports, by the names under which they are installed. */
export const PIXI_VERSIONS = ['pixi.js', 'pixi.js-8.7'] as const;

const bundles = new Map<string, Promise<Files>>();

async function bundle(entry: string, pixi: string): Promise<Files> {
  const { outputFiles } = await build({
    entryPoints: { main: entry },
    alias: { 'pixi.js': pixi },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'site',
    write: false,
    logLevel: 'error',
  });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [basename(path), contents]));
}

/**
 * Pixi 8.7 asks WebGL how many textures a batch may have, even for WebGPU, and then draws nothing at all where WebGL
 * has more. The software renderer has 32. This makes it say 16, as most graphics cards do.
 */
function limitTextureUnits(): void {
  const { prototype } = WebGLRenderingContext;
  const { getParameter } = prototype;
  prototype.getParameter = function (this: WebGLRenderingContext, name: number) {
    return name === this.MAX_TEXTURE_IMAGE_UNITS ? 16 : getParameter.call(this, name);
  };
}

export interface BundleOptions {
  pixi?: (typeof PIXI_VERSIONS)[number];
  /** What is served beside the page, by path. It is read at each request. */
  files?: Files;
}

/** Resolves once the module `entry` has run. */
export async function openBundle(open: Open, entry: string, options: BundleOptions = {}): Promise<Page> {
  const { pixi = 'pixi.js', files = {} } = options;
  const key = `${pixi} ${entry}`;
  if (!bundles.has(key)) bundles.set(key, bundle(entry, pixi));
  const [scripts, page] = await Promise.all([bundles.get(key), open('about:blank')]);
  await page.route('http://localhost/**', (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname.slice(1));
    if (path === '') return route.fulfill({ contentType: 'text/html', body: '<!doctype html><meta charset="utf-8">' });
    const body = scripts?.[path] ?? files[path];
    return route.fulfill(
      body === undefined ? { status: 404 } : { contentType: mimeType(path), body: Buffer.from(body) },
    );
  });
  if (pixi === 'pixi.js-8.7') await page.addInitScript(limitTextureUnits);
  await page.goto('http://localhost/');
  await page.evaluate("import('/main.js').then(() => {})");
  return page;
}
