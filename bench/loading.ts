/** From bytes to the first pose. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import type { FirstPose } from './loading/first-pose.ts';
import { expectAtMost, report, rounded, spread } from './suite/report.ts';
import { ratios, takeTurns } from './suite/rounds.ts';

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

/** The forms take turns, each time in a bundled game whose process has compiled nothing. */
async function timeFirstPose(folder: string, plain: string, compact: string): Promise<void> {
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
  const forms = await takeTurns(
    { 'As converted': () => once(plain), 'In the compact form': () => once(compact) },
    { rounds: PROCESSES, warmUpSeconds: 0 },
  );
  for (const [i, [name, runs]] of Object.entries(forms).entries()) {
    const parsing = runs.map((run) => run.parsing);
    const loading = runs.map((run) => run.loading);
    report(name, {
      'JSON.parse': spread(parsing, 'ms'),
      'from there to the first pose': spread(loading, 'ms'),
      'the ratio': spread(ratios(loading, parsing)),
    });
    if (i === 0) expectAtMost(MOST_AGAINST_PARSING, ratios(loading, parsing), 'the ratio');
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
  const weigh = (...flags: string[]): string => {
    const output = join(folder, `levels${flags}`);
    convert(game, '-o', output, ...flags);
    return `${rounded(gzippedKilobytes(...readdirSync(output).map((name) => join(output, name))))} KB`;
  };
  report(`${LEVELS} levels, gzipped`, { apart: weigh(), 'with --share': weigh('--share') });
}

const folder = mkdtempSync(join(tmpdir(), 'animtree-'));
try {
  const scene = beside('workloads/rig3d.tscn');
  const [plain, compact] = ['plain.json', 'compact.json'].map((name) => join(folder, name));
  convert(scene, '-o', plain);
  convert(scene, '-o', compact, '--compact');
  const sizes = [plain, compact].map((file) => gzippedKilobytes(file));
  report('rig3d, gzipped', { 'as converted': `${rounded(sizes[0])} KB`, compact: `${rounded(sizes[1])} KB` });
  expectAtMost(MOST_COMPACT_SHARE, [sizes[1] / sizes[0]], "the compact form's share");
  await timeFirstPose(folder, plain, compact);
  weighLevels(folder, scene);
} finally {
  rmSync(folder, { recursive: true });
}
