/**
 * How fast conversion is, as ratios within one run: `tsx bench/convert.ts [scene.tscn]`. Without a scene it
 * generates a rig. Exits with 1 if a ratio is past its limit.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { convert, Project, stringifyAsset } from '../importers/index.ts';
import { diskFiles } from '../importers/node.ts';

const MOST_AGAINST_PARSING = 10;
/** How much dearer a megabyte may be in the large scene than in the small one. */
const MOST_GROWTH = 1.5;
const [BONES, KEYS] = [50, 31];

interface Cost {
  milliseconds: number;
  megabytes: number;
}

function clipText(id: number): string {
  const lines = [`[sub_resource type="Animation" id="${id}"]`];
  for (let bone = 0; bone < BONES; bone++) {
    const keys = Array.from({ length: KEYS }, (_, key) => {
      const angle = id + bone + key / 7;
      const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
      return [key / 30, 1, sine * 0.48, sine * 0.6, sine * 0.64, cosine].map((n) => Number(n.toPrecision(8)));
    });
    lines.push(`tracks/${bone}/type = "rotation_3d"`, `tracks/${bone}/path = NodePath("Skeleton3D:b${bone}")`);
    lines.push(`tracks/${bone}/keys = PackedFloat32Array(${keys.flat().join(', ')})`);
  }
  return lines.join('\n');
}

function writeRig(folder: string, megabytes: number): string {
  const ids = [...Array(Math.round((megabytes * 1e6) / clipText(0).length)).keys()];
  const lines = [
    '[gd_scene format=3]',
    ...ids.map(clipText),
    '[sub_resource type="AnimationLibrary" id="library"]',
    `_data = {${ids.map((id) => `"clip${id}": SubResource("${id}")`)}}`,
    '[node name="Player" type="AnimationPlayer"]',
    'libraries/ = SubResource("library")',
  ];
  const file = join(folder, `rig-${megabytes}.tscn`);
  writeFileSync(file, lines.join('\n'));
  return file;
}

/** From the file on disk to the JSON's text. */
function convertToText(file: string): string {
  return stringifyAsset(convert(new Project(diskFiles(dirname(file))), `res://${basename(file)}`).asset);
}

/** In processor time. On a busy machine the clock would count against the longer task, which is interrupted more. */
function time(action: () => unknown): number {
  const start = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

function check(label: string, ratio: number, limit: number): void {
  console.log(`${label}: ${ratio.toFixed(2)}x (limit ${limit}x)`);
  if (!(ratio <= limit)) process.exitCode = 1;
}

function compareWithParsing(file: string): void {
  const json = convertToText(file);
  const rounds = Array.from({ length: 30 }, () => [time(() => convertToText(file)), time(() => JSON.parse(json))]);
  const [converting, parsing] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side])));
  console.log(`${basename(file)}: converts in ${converting.toFixed(1)} ms; JSON.parse takes ${parsing.toFixed(1)} ms`);
  check('conversion against JSON.parse', converting / parsing, MOST_AGAINST_PARSING);
}

function measureHere(file: string): Cost {
  const before = process.memoryUsage.rss();
  const milliseconds = time(() => convertToText(file));
  return { milliseconds, megabytes: (process.resourceUsage().maxRSS * 1024 - before) / 1e6 };
}

/** The cost of a megabyte of scene, in a process of its own so that the peak of memory is this scene's. */
function costPerMegabyte(file: string): Cost {
  const args = [...process.execArgv, fileURLToPath(import.meta.url), '--once', file];
  const { milliseconds, megabytes } = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Cost;
  const size = statSync(file).size / 1e6;
  console.log(`${size.toFixed(0)} MB scene: ${milliseconds.toFixed(0)} ms, ${megabytes.toFixed(0)} MB of memory`);
  return { milliseconds: milliseconds / size, megabytes: megabytes / size };
}

function main(scene: string | undefined): void {
  const folder = mkdtempSync(join(tmpdir(), 'animtree-'));
  try {
    compareWithParsing(scene ?? writeRig(folder, 1));
    const [small, large] = [5, 50].map((megabytes) => costPerMegabyte(writeRig(folder, megabytes)));
    check('time per megabyte, 50 MB against 5 MB', large.milliseconds / small.milliseconds, MOST_GROWTH);
    check('memory per megabyte, 50 MB against 5 MB', large.megabytes / small.megabytes, MOST_GROWTH);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[2] === '--once') console.log(JSON.stringify(measureHere(process.argv[3])));
else main(process.argv[2]);
