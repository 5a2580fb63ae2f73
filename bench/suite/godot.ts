import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { untag } from '../../cli/trace/channels.ts';
import { stageProject, textFiles } from '../../cli/verify/stage.ts';
import { STAGGER, type Workload } from './workload.ts';

/** Microseconds and bytes, for one character. */
export interface GodotCost {
  update: number;
  spawn: number;
  bytes: number;
}

const program = process.env.GODOT ?? 'godot';
/** A launcher beside it that plays a folder on the release template, which is the fairer rival. */
const release = existsSync(`${program}-release`) ? `${program}-release` : undefined;

export const godotBuild: string = release ? 'release build' : 'editor build';

const MAIN_SCENE = `[gd_scene format=3]
[ext_resource type="Script" path="res://time.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
`;

/** A release build cannot import pictures, and refuses a scene that lacks one. */
function withoutMedia(scene: string): string {
  const media = [...scene.matchAll(/^\[ext_resource (?!.*\.(?:tscn|tres)").* id=(".*")\]/gm)];
  return media.reduce((text, [line, id]) => text.replace(line, '').replaceAll(`ExtResource(${id})`, 'null'), scene);
}

/** Runs a script of this folder on a job, in a project that `stage` fills. `undefined` where Godot is not installed. */
export function timeInGodot<Result>(script: string, job: object, stage: (folder: string) => void): Result | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'animtree-'));
  const out = join(folder, 'cost.json');
  try {
    stage(folder);
    copyFileSync(new URL(script, import.meta.url), join(folder, 'time.gd'));
    writeFileSync(join(folder, 'time.tscn'), MAIN_SCENE);
    writeFileSync(join(folder, 'job.json'), JSON.stringify({ ...job, out }));
    writeFileSync(join(folder, 'project.godot'), 'config_version=5\n[application]\nrun/main_scene="res://time.tscn"\n');
    const args = [...(release ? [] : ['--path']), folder, '--headless', '--fixed-fps', '60'];
    const { error, stderr } = spawnSync(release ?? program, args, { timeout: 120_000, encoding: 'utf8' });
    if (error && 'code' in error && error.code === 'ENOENT') return undefined;
    if (!existsSync(out)) throw new Error(`Godot did not run ${script} on ${JSON.stringify(job)}:\n${stderr}`);
    return JSON.parse(readFileSync(out, 'utf8')) as Result;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function costInGodot({ projectFolder, testCase }: Workload, copies: number): GodotCost | undefined {
  const sets = testCase.actions.flatMap((action) =>
    'set' in action ? [[action.set.split(':')[1], untag(action.value)]] : [],
  );
  const job = {
    scene: testCase.scene,
    tree: testCase.mixers[0],
    parameters: Object.fromEntries(sets),
    stagger: STAGGER,
    copies,
  };
  return timeInGodot('time.gd', job, (folder) => {
    stageProject(projectFolder, textFiles(projectFolder), folder);
    const scene = join(folder, testCase.scene.replace('res://', ''));
    writeFileSync(scene, withoutMedia(readFileSync(scene, 'utf8')));
  });
}
