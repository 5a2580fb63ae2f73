// Restores every case under some folders at a random frame: `tsx scripts/check-snapshots.ts FOLDER…`. SEED picks the frames.
import { dirname, resolve } from 'node:path';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { readCase } from '../cli/trace/case.ts';
import { stringifyAsset } from '../importers/index.ts';
import { convertFile } from '../importers/node.ts';
import { differencesAfterRestore } from './replay.ts';

const files = process.argv.slice(2).flatMap((cwd) => globSync('**/*.case.json', { cwd, absolute: true }).sort());
const draws = fc.sample(fc.noBias(fc.nat()), { seed: Number(process.env.SEED ?? 1), numRuns: files.length });
let failures = 0;
for (const [i, file] of files.entries()) {
  const testCase = readCase(file);
  const { asset } = await convertFile(testCase.scene, { projectFolder: resolve(dirname(file), testCase.project) });
  const frame = draws[i] % testCase.frames;
  const differences = differencesAfterRestore(stringifyAsset(asset), testCase, frame);
  if (differences.length > 0) console.log(`${file}, restored at frame ${frame}: ${differences.join(', ')}`);
  failures += Number(differences.length > 0);
}
console.log(`${files.length - failures} of ${files.length} cases go on identically from a snapshot.`);
if (failures > 0 || files.length === 0) process.exitCode = 1;
