/** `npm run docs`: makes the API reference from the built declarations, as web pages and as Markdown. */
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Application, Comment, Converter, type ProjectReflection, ReflectionKind } from 'typedoc';
import manifest from '../package.json' with { type: 'json' };
import * as classesWithConstants from '../src/constants.ts';

const FOLDER = '.out/reference';
/** Only generated modules import the first, and the second only declares kinds of file. */
const UNLISTED = ['./link', './vite/client'];

/**
 * `animtree` exports some classes as constants that carry Godot's enumerations, which TypeDoc would list without their
 * members. This writes an entry point in which the classes themselves take those names, and returns its path.
 */
function writeMainEntry(): string {
  const constants = readFileSync('dist/src/constants.d.ts', 'utf8');
  const files = new Map(
    Array.from(constants.matchAll(/^import \* as (\w+) from '\.(.+)'/gm), ([, as, at]) => [as, at]),
  );
  const classes = Array.from(
    constants.matchAll(/^export type (\w+) = (\w+)\./gm),
    ([, name, namespace]) => `export { ${name} } from '../../dist/src${files.get(namespace)}';`,
  );
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/index.d.ts`, [`export * from '../../dist/src/index.js';`, ...classes].join('\n'));
  return `${FOLDER}/index.d.ts`;
}

/** The names that a game imports, by the path of their declarations. */
function entryPoints(): Map<string, string> {
  const entries = Object.entries(manifest.exports).flatMap(([path, target]): [string, string][] => {
    if (typeof target === 'string' || UNLISTED.includes(path)) return [];
    return [[resolve(path === '.' ? writeMainEntry() : target.types), manifest.name + path.slice(1)]];
  });
  return new Map(entries);
}

function listConstants(project: ProjectReflection): void {
  for (const [name, exported] of Object.entries(classesWithConstants)) {
    const reflection = project.getChildByName([manifest.name, name]);
    if (!reflection?.kindOf(ReflectionKind.Class)) throw new Error(`The reference lacks the class ${name}.`);
    const rows = Object.entries(exported).map(([constant, value]) => `| \`${constant}\` | ${value} |`);
    reflection.comment ??= new Comment();
    reflection.comment.summary.push({ kind: 'text', text: `\n\n| Constant | Value |\n| - | - |\n${rows.join('\n')}` });
  }
}

const entries = entryPoints();
writeFileSync(
  `${FOLDER}/tsconfig.json`,
  JSON.stringify({
    compilerOptions: { module: 'nodenext', strict: true, types: ['node'] },
    files: [...entries.keys()],
  }),
);

const app = await Application.bootstrapWithPlugins({
  name: manifest.name,
  entryPoints: [...entries.keys()],
  tsconfig: `${FOLDER}/tsconfig.json`,
  plugin: ['typedoc-plugin-markdown'],
  outputs: [
    { name: 'html', path: `${FOLDER}/html` },
    { name: 'markdown', path: `${FOLDER}/markdown` },
  ],
  readme: 'none',
  disableSources: true,
  // What SceneView inherits from Pixi's Container is in Pixi's own reference.
  excludeExternals: true,
  highlightLanguages: ['typescript'],
  sortEntryPoints: false,
  // The build has checked the types.
  skipErrorChecking: true,
  logLevel: 'Error',
});
app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  if (!reflection.kindOf(ReflectionKind.Module)) return;
  const file = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile().fileName;
  reflection.name = entries.get(resolve(file ?? '')) ?? reflection.name;
});

const project = await app.convert();
assert(project, 'TypeDoc could not read the declarations.');
listConstants(project);
await app.generateOutputs(project);
assert(!app.logger.hasErrors(), 'TypeDoc reported errors.');
console.log(`Open ${FOLDER}/html/index.html, or read ${FOLDER}/markdown/README.md.`);
