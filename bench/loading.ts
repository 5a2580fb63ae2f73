/**
 * From bytes to the first pose: `tsx --tsconfig bench/tsconfig.json bench/loading.ts`, after a build.
 * Exits with 1 if a figure is past its limit.
 */
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import type { FirstPose } from './loading/first-pose.ts';

const PROCESSES = 21;
const LEVELS = 50;
const MOST_AGAINST_PARSING = 6;
const MOST_COMPACT_SHARE = 0.5;

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function convert(...args: string[]): void {
  execFileSync(process.execPath, [beside('../dist/cli/main.js'), 'convert', ...args], { stdio: 'ignore' });
}

function gzippedKilobytes(...files: string[]): number {
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000;
}

/** Prints the median with its quartiles, and gives the median. */
function report(label: string, samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
  console.log(`${label}: ${median.toFixed(1)} (${low.toFixed(1)} to ${high.toFixed(1)})`);
  return median;
}

function check(isMet: boolean, goal: string): void {
  if (isMet) return;
  console.log(`Not met: ${goal}.`);
  process.exitCode = 1;
}

/** The forms take turns, each time in a bundled game whose process has compiled nothing. */
function timeFirstPose(folder: string, forms: Record<string, string>): void {
  const script = join(folder, 'first-pose.mjs');
  buildSync({
    entryPoints: [beside('loading/first-pose.ts')],
    tsconfig: beside('tsconfig.json'),
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile: script,
  });
  const once = (file: string): FirstPose =>
    JSON.parse(
      execFileSync(process.execPath, [script, file, beside('workloads/rig3d.case.json')], { encoding: 'utf8' }),
    );
  const rounds = Array.from({ length: PROCESSES }, () => Object.values(forms).map(once));
  for (const [i, name] of Object.keys(forms).entries()) {
    const runs = rounds.map((round) => round[i]);
    const of = (pick: (run: FirstPose) => number): number[] => runs.map(pick);
    report(
      `${name}, JSON.parse in ms`,
      of(({ parsing }) => parsing),
    );
    report(
      `${name}, from there to the first pose in ms`,
      of(({ loading }) => loading),
    );
    const ratio = report(
      `${name}, the ratio`,
      of(({ loading, parsing }) => loading / parsing),
    );
    if (i === 0) check(ratio <= MOST_AGAINST_PARSING, `a first pose within ${MOST_AGAINST_PARSING} times JSON.parse`);
  }
}

function weighLevels(folder: string, character: string): void {
  const game = join(folder, 'game');
  mkdirSync(game);
  copyFileSync(character, join(game, 'hero.tscn'));
  for (let level = 0; level < LEVELS; level++) {
    const lines = [
      '[gd_scene format=3]',
      '[ext_resource type="PackedScene" path="res://hero.tscn" id="1"]',
      `[node name="Level${level}" type="Node3D"]`,
      '[node name="Hero" parent="." instance=ExtResource("1")]',
    ];
    writeFileSync(join(game, `level${level}.tscn`), lines.join('\n'));
  }
  for (const flags of [[], ['--share']]) {
    const output = join(folder, `levels${flags}`);
    convert(game, '-o', output, ...flags);
    const kilobytes = gzippedKilobytes(...readdirSync(output).map((name) => join(output, name)));
    console.log(`${LEVELS} levels ${flags[0] ?? 'apart'}: ${kilobytes.toFixed(0)} KB gzipped`);
  }
}

const folder = mkdtempSync(join(tmpdir(), 'animtree-'));
try {
  const scene = beside('workloads/rig3d.tscn');
  const [plain, compact] = ['plain.json', 'compact.json'].map((name) => join(folder, name));
  convert(scene, '-o', plain);
  convert(scene, '-o', compact, '--compact');
  const sizes = [plain, compact].map((file) => gzippedKilobytes(file));
  console.log(`rig3d gzipped: ${sizes[0].toFixed(0)} KB, and ${sizes[1].toFixed(0)} KB in the compact form`);
  check(sizes[1] <= sizes[0] * MOST_COMPACT_SHARE, 'a compact form of half the size');
  timeFirstPose(folder, { plain, compact });
  weighLevels(folder, scene);
} finally {
  rmSync(folder, { recursive: true });
}
