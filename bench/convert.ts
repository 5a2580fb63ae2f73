/** How fast conversion is. Without a scene on the command line, it generates a rig. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { convertScene, locate } from './suite/assets.ts';
import { expectAtMost, report, spread } from './suite/report.ts';
import { ratios, takeTurns, timed } from './suite/rounds.ts';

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
  return convertScene(...locate(file));
}

async function compareWithParsing(file: string): Promise<void> {
  const json = convertToText(file);
  const { converting, parsing } = await takeTurns({
    converting: timed(() => convertToText(file), 1, 1000),
    parsing: timed(() => JSON.parse(json), 1, 1000),
  });
  report(basename(file), {
    converting: spread(converting, 'ms'),
    'JSON.parse on the result': spread(parsing, 'ms'),
    'the ratio': spread(ratios(converting, parsing)),
  });
  expectAtMost(MOST_AGAINST_PARSING, ratios(converting, parsing), 'the ratio');
}

function measureHere(file: string): Cost {
  const size = statSync(file).size / 1e6;
  const before = process.memoryUsage.rss();
  const milliseconds = timed(() => convertToText(file))() / 1000 / size;
  return { milliseconds, megabytes: (process.resourceUsage().maxRSS * 1024 - before) / 1e6 / size };
}

/** The cost of a megabyte of scene, in a process of its own so that the peak of memory is this scene's. */
function costPerMegabyte(file: string): Cost {
  const args = [...process.execArgv, fileURLToPath(import.meta.url), '--once', file];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Cost;
}

async function compareSizes(folder: string): Promise<void> {
  const [small, large] = [5, 50].map((megabytes) => writeRig(folder, megabytes));
  const costs = await takeTurns(
    { small: () => costPerMegabyte(small), large: () => costPerMegabyte(large) },
    { rounds: 3, warmUpSeconds: 0 },
  );
  for (const measure of ['milliseconds', 'megabytes'] as const) {
    const [few, many] = [costs.small, costs.large].map((rounds) => rounds.map((cost) => cost[measure]));
    report(`The ${measure} that a megabyte of scene takes`, { 'of 5 MB': spread(few), 'of 50 MB': spread(many) });
    expectAtMost(MOST_GROWTH, ratios(many, few), 'the ratio');
  }
}

async function main(scenes: readonly string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'animtree-'));
  try {
    for (const scene of scenes.length > 0 ? scenes : [writeRig(folder, 1)]) await compareWithParsing(scene);
    await compareSizes(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[2] === '--once') console.log(JSON.stringify(measureHere(process.argv[3])));
else await main(process.argv.slice(2));
