/**
 * Poses real models through `animtree/three`, and compares three.js's objects with Godot's traces:
 * `tsx scripts/check-three.ts FOLDER`. The folder holds recorded cases whose scenes have a `.glb` in them.
 */
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Object3D } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { globSync } from 'tinyglobby';
import { readCase, type Trace } from '../cli/trace/case.ts';
import { loadForCase, Recording } from '../cli/trace/recording.ts';
import { stringifyAsset } from '../importers/index.ts';
import { convertFile } from '../importers/node.ts';
import { ModelBinding } from '../src/three/index.ts';

const TOLERANCE = 1e-3;
const PARTS = { position: 'position', rotation: 'quaternion', scale: 'scale' } as const;

async function loadModel(file: string): Promise<Object3D> {
  // Node cannot decode pictures, and no pose needs them.
  const loader = new GLTFLoader().register(() => ({ name: 'no pictures', loadTexture: async () => null as never }));
  return (await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, '')).scene;
}

function distance(a: readonly number[], b: readonly number[], sign = 1): number {
  return Math.max(...a.map((lane, i) => Math.abs(lane - sign * b[i]) / Math.max(Math.abs(lane), 1)));
}

/** Returns the largest error, or `undefined` for a case that moves no model. */
async function check(file: string): Promise<number | undefined> {
  const testCase = readCase(file);
  const projectFolder = resolve(dirname(file), testCase.project);
  const { asset, dependencies } = await convertFile(testCase.scene, { projectFolder });
  const models = dependencies.filter((path) => path.endsWith('.glb')).map((path) => join(projectFolder, path));
  const size = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const [character] = models.sort((a, b) => size(b) - size(a));
  const { channels } = JSON.parse(`${gunzipSync(readFileSync(file.replace(/case\.json$/, 'trace.json.gz')))}`) as Trace;
  const watched = testCase.watch.map((channel) => channel.split('@')).filter(([, part]) => part in PARTS);
  if (!character || watched.length === 0) return undefined;
  if (existsSync(`${character}.import`) && readFileSync(`${character}.import`, 'utf8').includes('retarget/bone_map')) {
    console.log(`${basename(file)}: skipped, since Godot's import gave its model another skeleton`);
    return undefined;
  }

  const warn = (message: string): void => void (message.startsWith('The model') && console.log(`  ${message}`));
  const recording = new Recording(loadForCase(stringifyAsset(asset), testCase, warn), testCase, warn);
  const plain = new ModelBinding(recording.scene, await loadModel(character));
  const fast = new ModelBinding(recording.scene, await loadModel(character), { fast: true });
  let worst = 0;
  for (let frame = 0; frame < testCase.frames; frame++) {
    recording.play(frame, frame + 1);
    for (const binding of [plain, fast]) {
      binding.apply();
      binding.model.updateMatrixWorld();
    }
    for (const [path, part] of watched) {
      const object = plain.object(path);
      const ours = object[PARTS[part as keyof typeof PARTS]].toArray();
      const theirs = channels[`${path}@${part}`][frame] as number[];
      const error = Math.min(distance(theirs, ours), part === 'rotation' ? distance(theirs, ours, -1) : Infinity);
      worst = Math.max(worst, error, distance(object.matrixWorld.elements, fast.object(path).matrixWorld.elements));
    }
  }
  console.log(
    `${basename(file)}: ${watched.length} channels, ${testCase.frames} frames, off by ${worst.toExponential(1)}`,
  );
  return worst;
}

const errors: number[] = [];
for (const file of globSync('**/*.case.json', { cwd: process.argv[2], absolute: true }).sort()) {
  const error = await check(file);
  if (error !== undefined) errors.push(error);
}
const passed = errors.filter((error) => error <= TOLERANCE).length;
console.log(`${passed} of ${errors.length} models agree with Godot.`);
process.exitCode = passed > 0 && passed === errors.length ? 0 : 1;
