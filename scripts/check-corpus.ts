/**
 * Converts and plays real projects: `tsx scripts/check-corpus.ts FOLDER`. The folder holds a Godot project in each
 * subfolder, and a SOURCES.md whose table lists their scenes as `path` (n clips), or `path` (†) if a model is missing.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Batch, type FileReport } from '../cli/conversion/batch.ts';
import { planJobs } from '../cli/conversion/plan.ts';
import { inTemporaryFolder } from '../cli/temporary-folder.ts';
import { type AssetJson, parseAsset, type Scene } from '../src/index.ts';
import { exercise } from './exercise.ts';

const PACE = { frames: 600, delta: 1 / 60, framesPerMove: 30 };

interface Listed {
  path: string;
  /** As Godot counts them on loading: those of each mixer's own libraries. */
  clips: number | undefined;
  lacksModel: boolean;
}

function readSources(corpus: string): Map<string, Listed[]> {
  const rows = readFileSync(join(corpus, 'SOURCES.md'), 'utf8').matchAll(/^\| `([^`]+)` \|(.*)$/gm);
  return new Map(
    [...rows].map(([, folder, cells]) => [
      join(corpus, folder),
      [...cells.matchAll(/`([^`]+\.t?scn)`(?: \((?:(\d+) clips?|(†))\))?/g)].map(([, path, clips, dagger]) => ({
        path: join(corpus, folder, path),
        clips: clips === undefined ? undefined : Number(clips),
        lacksModel: dagger !== undefined,
      })),
    ]),
  );
}

function countClips({ nodes = [], libraries = {} }: AssetJson): number {
  const keys = nodes.flatMap(({ player, tree }) => Object.values((player ?? tree)?.libraries ?? {}));
  return keys.flatMap((key) => Object.keys(libraries[key])).length;
}

function* brokenUrls({ resources = {} }: AssetJson, file: string): Generator<string> {
  for (const { url } of Object.values(resources)) {
    if (!url || url.startsWith('data:')) continue;
    if (!existsSync(fileURLToPath(new URL(url, pathToFileURL(file))))) yield `${url} was not copied`;
  }
}

function* brokenValues(scene: Scene, { nodes = [] }: AssetJson): Generator<string> {
  for (const { path, bones = [] } of nodes) {
    const node = scene.node(path);
    const names = ['', ...bones.map((_, index) => `bones/${index}/`)].flatMap((prefix) =>
      ['position', 'rotation', 'quaternion', 'scale', 'modulate', 'frame'].map((name) => prefix + name),
    );
    for (const name of names) {
      if (node.has(name) && [node.get(name)].flat().some(Number.isNaN)) yield `${path}:${name} became NaN`;
    }
  }
}

function* faultsOf({ output, error, warnings }: FileReport, listed: Listed | undefined): Generator<string> {
  if (error) yield error.message;
  if (!output) return;
  if (listed?.lacksModel && !warnings.some(({ message }) => /^the model .* is missing/.test(message))) {
    yield 'no warning names its missing model';
  }
  const json = JSON.parse(readFileSync(output, 'utf8')) as AssetJson;
  yield* brokenUrls(json, resolve(output));
  const asset = parseAsset(json, { onWarning: () => {} });
  if (!json.nodes) return;
  const scene = asset.instantiate();
  const clips = countClips(json);
  if (clips !== (listed?.clips ?? clips)) yield `it has ${clips} clips, and ${listed?.clips} in Godot`;
  exercise(scene, PACE);
  yield* brokenValues(scene, json);
}

/** The folder as `convert` takes it. Listed scenes are named too, so that none is skipped. */
async function checkProject(folder: string, scenes: Listed[], output: string): Promise<number> {
  const batch = new Batch();
  let converted = 0;
  for (const job of planJobs([folder, ...scenes.map(({ path }) => path)], { output })) {
    const listed = scenes.find(({ path }) => path === job.source);
    const faults: unknown[] = [];
    try {
      const report = await batch.run(job);
      for (const fault of faultsOf(report, listed)) faults.push(fault);
      if (report.output) converted++;
    } catch (error) {
      faults.push(error);
    }
    for (const fault of faults) console.error(`${job.source}:`, fault);
    if (faults.length > 0) process.exitCode = 1;
  }
  return converted;
}

const projects = readSources(resolve(process.argv[2] ?? '.'));
if (projects.size === 0) throw new Error('SOURCES.md lists no project.');
await inTemporaryFolder(async (scratch) => {
  let converted = 0;
  for (const [index, [folder, scenes]] of [...projects].entries()) {
    converted += await checkProject(folder, scenes, join(scratch, `${index}/`));
  }
  const listed = [...projects.values()].flat();
  console.log(`${projects.size} projects gave ${converted} assets, and each scene played ${PACE.frames} frames.`);
  console.log(`${listed.length} are listed, ${listed.filter(({ lacksModel }) => lacksModel).length} without a model.`);
});
