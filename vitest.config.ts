import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^animtree$/, replacement: source('src/index.ts') },
      { find: /^animtree\/(pixi|spine|three)$/, replacement: source('src/$1/index.ts') },
      { find: /^animtree\/link$/, replacement: source('src/link.ts') },
      { find: /^animtree\/importers$/, replacement: source('importers/index.ts') },
      { find: /^animtree\/importers\/node$/, replacement: source('importers/node.ts') },
    ],
  },
  test: {
    projects: [
      { extends: true, test: { name: 'all', include: ['{src,importers,cli,samples,test}/**/*.test.ts'] } },
      {
        // The low end of the peer range. Its addons are compiled with the tests, so that they get the same three.js.
        extends: true,
        resolve: {
          alias: [
            { find: /^three$/, replacement: 'three-0.160' },
            { find: /^three\/addons\//, replacement: 'three-0.160/addons/' },
          ],
        },
        test: {
          name: 'three.js 0.160',
          include: ['src/three/**/*.test.ts'],
          server: { deps: { inline: [/three-0\.160/] } },
        },
      },
    ],
    // Each file would otherwise import the whole source anew, which takes longer than most of their tests do.
    isolate: false,
    setupFiles: ['test/support/setup.ts'],
    // The default leaves a core idle, which on a machine of two doubles the time.
    maxWorkers: Math.max(availableParallelism() - 1, 2),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
