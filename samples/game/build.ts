import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import animtree from '../../cli/vite/index.ts';
import { alias } from '../server.ts';

/** Writes the game as a folder for any static host, as `vite build` does in a project of its own. */
export async function buildGame(outDir: string): Promise<void> {
  await build({
    root: fileURLToPath(new URL('.', import.meta.url)),
    base: './',
    configFile: false,
    logLevel: 'warn',
    resolve: { alias },
    plugins: [animtree({ strict: true })],
    build: { outDir, emptyOutDir: true, reportCompressedSize: false, chunkSizeWarningLimit: 1000 },
  });
}
