import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^animtree$/, replacement: source('src/index.ts') },
      { find: /^animtree\/(pixi|spine|three)$/, replacement: source('src/$1/index.ts') },
      { find: /^animtree\/importers$/, replacement: source('importers/index.ts') },
      { find: /^animtree\/importers\/node$/, replacement: source('importers/node.ts') },
    ],
  },
  test: {
    include: ['{src,importers,cli,samples,test}/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    // The default leaves a core idle, which on a machine of two doubles the time.
    maxWorkers: Math.max(availableParallelism() - 1, 2),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
