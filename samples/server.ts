/** A Vite server on loopback for pages that use the library from its source. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createServer, type InlineConfig, mergeConfig, type Plugin } from 'vite';
import animtree from '../cli/vite/index.ts';
import { isWithin } from '../importers/disk.ts';
import { stringifyAsset } from '../importers/index.ts';
import { convertFile } from '../importers/node.ts';

export interface Site {
  /** Ends in a slash. */
  readonly url: string;
  close(): Promise<void>;
}

const inRepository = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Takes the package's names to its source. A game that has installed the package needs none of this. */
export const alias = [
  { find: /^animtree$/, replacement: inRepository('src/index.ts') },
  { find: /^animtree\/link$/, replacement: inRepository('src/link.ts') },
  { find: /^animtree\/(pixi|spine|three|tiles)$/, replacement: inRepository('src/$1/index.ts') },
  { find: /^animtree\/importers$/, replacement: inRepository('importers/index.ts') },
];

/** Answers a request for `hero.anim.json` by converting the `hero.tscn` that lies there, so a reload shows an edit. */
function convertOnRequest(root: string): Plugin {
  const sourceOf = (url: string): string | undefined => {
    const [, stem] = /^([^?]+)\.anim\.json(\?|$)/.exec(url) ?? [];
    const paths = stem ? ['.tscn', '.scn', ''].map((ending) => join(root, decodeURIComponent(stem) + ending)) : [];
    return paths.find((path) => isWithin(root, path) && existsSync(path));
  };
  return {
    name: 'convert-on-request',
    configureServer({ middlewares, config }) {
      middlewares.use(async (request, response, next) => {
        try {
          const source = sourceOf(request.url ?? '');
          if (!source) return next();
          const { asset, warnings } = await convertFile(source);
          for (const { file, message } of warnings) config.logger.warn(`${file}: ${message}`);
          response.setHeader('Content-Type', 'application/json').end(stringifyAsset(asset));
        } catch (error) {
          next(error);
        }
      });
    },
  };
}

/** Serves the samples, or the folder that `overrides.root` names. */
export async function serve(overrides: InlineConfig = {}): Promise<Site> {
  const root = overrides.root ?? inRepository('samples');
  // Servers that run at the same time must not share a cache.
  const cacheDir = mkdtempSync(join(tmpdir(), 'animtree-vite-'));
  const defaults: InlineConfig = {
    root,
    cacheDir,
    configFile: false,
    appType: 'mpa',
    logLevel: 'warn',
    resolve: { alias },
    plugins: [convertOnRequest(root), !overrides.root && animtree()],
    server: { host: '127.0.0.1' },
  };
  const server = await (await createServer(mergeConfig(defaults, overrides))).listen();
  return {
    url: server.resolvedUrls?.local[0] ?? '',
    async close() {
      await server.close();
      rmSync(cacheDir, { recursive: true, force: true });
    },
  };
}
