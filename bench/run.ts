/** `npm run bench -- [name …] [file …]`. docs/performance.md says what each figure means. */
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { godotBuild } from './suite/godot.ts';

/** By name, the ending of the files that a benchmark takes besides its own, if it takes any. */
const BENCHMARKS: Readonly<Record<string, string | undefined>> = {
  updates: '.case.json',
  changes: undefined,
  level: '.tscn',
  'pixi-crowd': '.case.json',
  three: undefined,
  copies: '.case.json',
  spawn: undefined,
  effects: undefined,
  tiles: undefined,
  loading: undefined,
  convert: '.tscn',
};

const all = Object.keys(BENCHMARKS);
const words = process.argv.slice(2);
const named = all.filter((name) => words.includes(name));
const chosen = named.length > 0 ? named : all;
const filesFor = (name: string): string[] =>
  words.filter((word) => BENCHMARKS[name] && word.endsWith(BENCHMARKS[name]));

const unused = words.find((word) => ![...named, ...chosen.flatMap(filesFor)].includes(word));
if (unused !== undefined) {
  console.error(`"${unused}" is neither a benchmark nor a file that those chosen take. They are ${all.join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, ${godotBuild}.`);
console.log('Each figure is the median of its rounds, with the quartiles in brackets.');
// Each has a process of its own, so that what V8 has learnt from one does not shape the code for the next.
const failed = chosen.filter((name) => {
  console.log(`\n# ${name}`);
  const script = fileURLToPath(new URL(`${name}.ts`, import.meta.url));
  return (
    spawnSync(process.execPath, [...process.execArgv, script, ...filesFor(name)], { stdio: 'inherit' }).status !== 0
  );
});
if (failed.length > 0) {
  console.log(`\nThese missed a goal, or could not run: ${failed.join(', ')}.`);
  process.exitCode = 1;
}
