/** Every TypeScript example in the manual is type-checked as a module of its own, and every link is followed. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { declarationsFor } from '../cli/declarations.ts';
import { convertFile } from '../importers/node.ts';

const root = fileURLToPath(new URL('..', import.meta.url));
const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(join(root, page), 'utf8');

it('has examples that compile', async () => {
  const examples = new Map<string, string>();
  for (const page of pages) {
    for (const { 1: code, index } of read(page).matchAll(/^```ts\n(.*?)^```/gms)) {
      // Blank lines put an error on the page's own line.
      const before = '\n'.repeat(read(page).slice(0, index).split('\n').length);
      examples.set(join(root, `${page}.${index}.ts`), `${before}${code}\nexport {};`);
    }
  }
  // What `convert --types` would have written for the examples' hero.
  const hero = join(root, 'public/hero.anim.d.ts');
  examples.set(
    hero,
    declarationsFor((await convertFile(join(root, 'samples/godot/scout/scout.tscn'))).asset, hero, { isModule: true }),
  );
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: ['src/index.ts'] }, ts.sys, root);
  Object.assign(options, { noEmit: true, noUnusedLocals: false, noUnusedParameters: false, erasableSyntaxOnly: false });
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => examples.get(file) ?? ts.sys.readFile(file);
  host.fileExists = (file) => examples.has(file) || ts.sys.fileExists(file);
  host.directoryExists = undefined;
  const ambient = ['cli/vite/client.d.ts', 'node_modules/vite/client.d.ts'].map((file) => join(root, file));
  const program = ts.createProgram([...examples.keys(), ...ambient], options, host);
  const errors = [...examples.keys()].flatMap((file) => {
    const source = program.getSourceFile(file);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  });
  expect(examples.size).toBeGreaterThan(10);
  expect(ts.formatDiagnostics(errors, host)).toBe('');
});

it('has no example that escapes that check by its fence', () => {
  expect(pages.filter((page) => /^```(js|jsx|javascript|tsx|typescript)$/m.test(read(page)))).toEqual([]);
});

it.each(pages)('%s links to files that exist', (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map((link) => link[1]);
  expect(targets.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});

it.each(pages)('%s links to headings that exist', (page) => {
  const anchorsOf = (file: string) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)\)/g)].filter(
    ([, file, anchor]) => !anchorsOf(file ? join(dirname(page), file) : page).includes(anchor),
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

it.each(pages)('%s names only paths of the repository that exist', (page) => {
  const paths = [...read(page).matchAll(/`((?:src|cli|importers|samples|scripts|bench|test)\/[\w./-]*)`/g)];
  expect(paths.map(([, path]) => path).filter((path) => !existsSync(join(root, path)))).toEqual([]);
});

it('lists every page in the README', () => {
  expect(pages.slice(1).filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
