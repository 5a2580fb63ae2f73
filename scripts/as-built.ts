import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';

const repository = normalizePath(fileURLToPath(new URL('..', import.meta.url)));

/** Has whatever imports the runtime's source get the built runtime instead, which is what a game gets. */
export const asBuilt: Plugin = {
  name: 'as-built',
  enforce: 'pre',
  async resolveId(source, importer) {
    const found = await this.resolve(source, importer);
    const isRuntime = found?.id.startsWith(`${repository}src/`) && !found.id.endsWith('.test.ts');
    return found && isRuntime
      ? `${repository}dist/${found.id.slice(repository.length).replace(/\.ts$/, '.js')}`
      : found;
  },
};
