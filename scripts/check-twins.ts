/**
 * Godot's Skeleton2D demo exists for Godot 3 and for Godot 4. This plays the older through the cases that were recorded
 * from the newer: `tsx scripts/check-twins.ts CORPUS CONFORMANCE`. It leaves .out/twins for `npm run pictures`.
 */
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { readCase, type Trace } from '../cli/trace/case.ts';
import { loadForCase, Recording } from '../cli/trace/recording.ts';
import { stringifyAsset } from '../importers/index.ts';
import { convertFile } from '../importers/node.ts';
import { readEntries } from './pictures/check.ts';

const OUT = '.out/twins';
const SCENE = join(OUT, 'project/player/player.tscn');
const TOLERANCE = 1e-3;

/** Where the two files say different things, the older is made to say what the newer does. */
const EDITS: [RegExp, string][] = [
  [/"Sprite(?=["/])/g, '"Sprite2D'],
  // The newer file's OneShots have no fades, and keep their other input running.
  [/^fadein_time = .*\n/gm, ''],
  [/^.*type="AnimationNodeOneShot".*$/gm, '$&\nsync = true\nfadein_time = 0.0\nfadeout_time = 0.0'],
  // `fall` has no key for the hip. Godot 3 holds its position, and the newer file's deterministic tree zeroes it.
  [/"times": PoolRealArray\( +\),[^}]*/, '"times": PoolRealArray( 0 ), "values": [ Vector2( 0, 0 ) ]'],
];

/** The largest difference on any frame from Godot 4's trace. That has degrees, where the upgrade gives radians. */
async function distanceFromTrace(caseFile: string): Promise<number> {
  const recorded = gunzipSync(readFileSync(caseFile.replace('.case.json', '.trace.json.gz')));
  const { channels } = JSON.parse(`${recorded}`) as Trace;
  const original = readCase(caseFile);
  const poses = original.watch.filter((channel) => !channel.startsWith('AnimationTree'));
  const testCase = { ...original, project: 'project', watch: poses.map((channel) => channel.replace('_degrees', '')) };
  writeFileSync(join(OUT, basename(caseFile)), JSON.stringify(testCase));
  const asset = loadForCase(stringifyAsset((await convertFile(SCENE)).asset), testCase, console.warn);
  const played = new Recording(asset, testCase, console.warn).play().channels;
  const distances = poses.map((channel, index) => {
    const unit = channel.endsWith('_degrees') ? Math.PI / 180 : 1;
    const [ours, godots] = [played[testCase.watch[index]], channels[channel]].map(
      (values) => values.flat() as number[],
    );
    return Math.max(...godots.map((value, at) => Math.abs(value * unit - ours[at])));
  });
  return Math.max(...distances);
}

const [corpus, conformance] = process.argv.slice(2);
rmSync(OUT, { recursive: true, force: true });
cpSync(join(corpus, 'godotengine--godot-demo-projects--3.x-2d-skeleton'), join(OUT, 'project'), { recursive: true });
writeFileSync(
  SCENE,
  EDITS.reduce((text, [from, to]) => text.replace(from, to), readFileSync(SCENE, 'utf8')),
);

const cases = join(conformance, 'real/text/godot-demo-projects--2d-skeleton');
for (const name of readdirSync(cases).filter((file) => file.endsWith('.case.json'))) {
  const distance = await distanceFromTrace(join(cases, name));
  console.log(`${name}: bones are within ${distance.toExponential(1)} pixels or radians of Godot 4's.`);
  if (!(distance <= TOLERANCE)) process.exitCode = 1;
}

const pictures = join(conformance, 'pictures');
const entries = readEntries(pictures).filter(({ name }) => name === 'gbot');
for (const file of readdirSync(pictures)) if (file.startsWith('gbot-')) cpSync(join(pictures, file), join(OUT, file));
writeFileSync(
  join(OUT, 'pictures.json'),
  JSON.stringify(entries.map((entry) => ({ ...entry, case: basename(entry.case) }))),
);
