/** Whatever is exported must keep working, so a name joins exports.txt on purpose (`vitest -u`), and never leaves. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';
import manifest from '../package.json' with { type: 'json' };

const root = join(import.meta.dirname, '..');

it('exports the names that it has promised, and no others', async () => {
  const entries = Object.entries(manifest.exports).flatMap(([name, target]) =>
    typeof target === 'object' && 'default' in target
      ? { name, file: join(root, target.default.replace(/dist\/(.*)\.js$/, '$1.ts')) }
      : [],
  );
  // Only `export *` has to be followed, and it always leads to a folder's index.
  const indexes = readdirSync(join(root, 'src')).map((folder) => join(root, 'src', folder, 'index.ts'));
  const options = { noResolve: true, noLib: true, types: [], module: ts.ModuleKind.NodeNext };
  const program = ts.createProgram([...entries.map(({ file }) => file), ...indexes], options);
  const checker = program.getTypeChecker();
  const lines = entries.flatMap(({ name, file }) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    return symbols.map((symbol) => `${name.replace('.', manifest.name)} ${symbol.name}\n`).sort();
  });
  await expect(lines.join('')).toMatchFileSnapshot('exports.txt');
});
