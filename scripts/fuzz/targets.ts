import { readFileSync } from 'node:fs';
import { convert, memoryFiles, Project, stringifyAsset } from '../../importers/index.ts';
import type { ShaderSource } from '../../importers/shaders/preprocess.ts';
import { translateShader } from '../../importers/shaders/translate.ts';
import { compileExpression } from '../../src/expression/expression.ts';
import { type AssetJson, parseAsset } from '../../src/index.ts';
import { getColliders } from '../../src/tiles/index.ts';
import { convertFiles, type Files, fixturePath, readFolder } from '../../test/support/projects.ts';
import { exercise } from '../exercise.ts';
import { type Chance, mutateBytes, mutateJson, mutateText } from './mutate.ts';
import { bbcodeTarget, fontTarget } from './text-targets.ts';

/** Runs a step, and throws if it takes too long. */
export type Timed = <Result>(step: () => Result) => Result;

/** One mutated input. `run` may throw an AnimtreeError, and nothing else. */
export interface Trial {
  input: string | Uint8Array;
  run(timed: Timed): unknown;
}

export type Target = (chance: Chance) => Trial;

const [GLB_JSON_SIZE_AT, GLB_JSON_START] = [12, 20];

const PROJECTS = ['importer', 'binary', 'gltf', 'godot3'].map((name) => readFolder(fixturePath(name)));

function samples(ending: RegExp): { project: Record<string, Buffer>; path: string }[] {
  return PROJECTS.flatMap((project) =>
    Object.keys(project).flatMap((path) => (ending.test(path) ? { project, path } : [])),
  );
}

function play(json: unknown): void {
  const asset = parseAsset(json, { onWarning: () => {} });
  if ((json as AssetJson).nodes) exercise(asset.instantiate(), { frames: 12, delta: 0.13, framesPerMove: 2 });
}

/** Whatever converts must also be an asset that the runtime takes, so its refusal is not one of the allowed errors. */
async function convertAndCheck(files: Files, path: string, timed: Timed): Promise<void> {
  const project = new Project(memoryFiles(Object.entries(files)));
  const { asset } = timed(() => convert(project, `res://${path}`));
  const json: unknown = JSON.parse(stringifyAsset(asset));
  try {
    timed(() => play(json));
  } catch (cause) {
    throw new Error(`The conversion gave an asset that does not play: ${cause}`, { cause });
  }
}

function fileTarget(ending: RegExp, mutate: (bytes: Buffer, chance: Chance) => string | Uint8Array): Target {
  const files = samples(ending);
  return (chance) => {
    const { project, path } = chance.pick(files);
    const input = mutate(project[path], chance);
    return { input, run: (timed) => convertAndCheck({ ...project, [path]: input }, path, timed) };
  };
}

/** One text in eight claims to be Godot 3's, which sends it through the upgrade. */
function mutateScene(bytes: Buffer, chance: Chance): string {
  const text = chance.below(8) ? `${bytes}` : `${bytes}`.replace(/format=\d/, 'format=2');
  return chance.repeat(text, mutateText);
}

function mutateBinary(bytes: Buffer, chance: Chance): Uint8Array {
  return chance.repeat<Uint8Array>(bytes, mutateBytes);
}

/** Changed bytes seldom leave a model's JSON whole, so most trials change its members instead. */
function mutateModel(glb: Buffer, chance: Chance): Uint8Array {
  if (chance.below(4) === 0) return mutateBinary(glb, chance);
  const end = GLB_JSON_START + glb.readUInt32LE(GLB_JSON_SIZE_AT);
  const json = chance.repeat<unknown>(JSON.parse(glb.toString('utf8', GLB_JSON_START, end)), mutateJson);
  const text = Buffer.from(JSON.stringify(json));
  const mutated = Buffer.concat([glb.subarray(0, GLB_JSON_START), text, glb.subarray(end)]);
  mutated.writeUInt32LE(text.length, GLB_JSON_SIZE_AT);
  return mutated;
}

function expressionTarget(): Target {
  const sources = Object.keys(JSON.parse(readFileSync(fixturePath('expressions.json'), 'utf8')).cases);
  const game = { busy: true, speed: 1.5, tool: 'axe', heading: [1, 0], items: [1], foe: { sees: (): boolean => true } };
  return (chance) => {
    const joined =
      chance.pick(sources) + chance.pick(['', ` and ${chance.pick(sources)}`, `(${chance.pick(sources)})`]);
    const input = chance.repeat(joined, mutateText);
    return { input, run: (timed) => timed(() => compileExpression(input)(game)) };
  };
}

/** Conversion turns a shader's faults into warnings, so the translator is called by itself. */
function shaderTarget(): Target {
  const files = readFolder(fixturePath('../films/shaders'));
  const shaders = Object.keys(files).filter((path) => path.endsWith('.gdshader'));
  const include = (): ShaderSource => ({ file: 'include', code: `${files['bands.gdshaderinc']}` });
  return (chance) => {
    const input = chance.repeat(`${files[chance.pick(shaders)]}`, mutateText);
    const options = { include, warn: (): void => {}, engine: chance.pick([3, 4, 4] as const) };
    return { input, run: (timed) => timed(() => translateShader({ file: 'shader', code: input }, options)) };
  };
}

/** Tile sets are read lazily, so the cells and colliders are asked for too. */
function tileTarget(): Target {
  const project = readFolder(fixturePath('../films/tiles'));
  const scenes = ['looks', 'old-map', 'scenes', 'collisions', 'godot3/maps'].map((name) => `${name}.tscn`);
  return (chance) => {
    const scene = chance.pick(scenes);
    const path = chance.pick([scene, 'tiles.tres']);
    const input = chance.repeat(`${project[path]}`, mutateText);
    const run = (timed: Timed): unknown => {
      const files = new Project(memoryFiles(Object.entries({ ...project, [path]: input })));
      const { asset } = timed(() => convert(files, `res://${scene}`));
      const root = parseAsset(JSON.parse(stringifyAsset(asset)), { onWarning: () => {} })
        .instantiate()
        .node('.');
      return timed(() => [getColliders(root), getColliders(root, { within: [0, 0, 50, 50] })]);
    };
    return { input, run };
  };
}

function assetTarget(): Target {
  const assets = samples(/(hero|base)\.tscn|moves\.tres/).map(({ project, path }) => convertFiles(project, path).asset);
  return (chance) => {
    const input = JSON.stringify(chance.repeat<unknown>(structuredClone(chance.pick(assets)), mutateJson));
    return { input, run: (timed) => timed(() => play(JSON.parse(input))) };
  };
}

export const TARGETS: Record<string, Target> = {
  text: fileTarget(/\.(tscn|tres)$/, mutateScene),
  binary: fileTarget(/\.(scn|res|anim)$/, mutateBinary),
  gltf: fileTarget(/\.glb$/, mutateModel),
  expression: expressionTarget(),
  shader: shaderTarget(),
  tiles: tileTarget(),
  asset: assetTarget(),
  font: fontTarget(),
  bbcode: bbcodeTarget(),
};
