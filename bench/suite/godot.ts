/** Keeps Godot running beside a benchmark, so that it can take its rounds in turn with ours. */
import { spawn, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { stageProject, textFiles } from '../../cli/verify/stage.ts';
import type { Side } from './rounds.ts';

/** What a script of `bench/godot` is to set up. */
export interface GodotJob {
  script: 'crowd' | 'level' | 'tweens';
  projectFolder: string;
  /** Without this, the project has Godot's dummy physics servers, since we simulate no physics either. */
  hasPhysics?: boolean;
  [setting: string]: unknown;
}

export interface Godot {
  /** A side that calls that function of the script. It is missing where Godot is not installed. */
  side(name: string, count: number): Side | undefined;
  quit(): void;
}

const program = process.env.GODOT ?? 'godot';
/** A launcher beside it that plays a folder on the release template, which is the fairer rival. */
const release = existsSync(`${program}-release`) ? `${program}-release` : undefined;
const isInstalled = spawnSync(program, ['--version']).error === undefined;
const ANSWER = 'answer ';

export const godotBuild: string = isInstalled ? `Godot's ${release ? 'release' : 'editor'} build` : 'no Godot';

const SETTINGS = '\n[application]\nrun/main_scene="res://.bench/main.tscn"\nrun/flush_stdout_on_print=true\n';
const NO_PHYSICS = '[physics]\n2d/physics_engine="Dummy"\n3d/physics_engine="Dummy"\n';

/** A release build cannot import pictures, sounds or fonts, and refuses a scene that lacks one. */
function withoutMedia(scene: string): string {
  const media = [...scene.matchAll(/^\[ext_resource (?!.*\.(?:tscn|tres)").* id=(".*")\]/gm)];
  return media.reduce((text, [line, id]) => text.replace(line, '').replaceAll(`ExtResource(${id})`, 'null'), scene);
}

function stage(job: GodotJob, folder: string): void {
  const edit = (file: string, change: (text: string) => string): void =>
    writeFileSync(join(folder, file), change(readFileSync(join(folder, file), 'utf8')));
  const files = textFiles(job.projectFolder);
  stageProject(job.projectFolder, files, folder);
  for (const file of files) edit(file, withoutMedia);
  edit('project.godot', (text) => text + SETTINGS + (job.hasPhysics ? '' : NO_PHYSICS));
  cpSync(new URL('../godot', import.meta.url), join(folder, '.bench'), { recursive: true });
  edit('.bench/main.tscn', (text) => text.replace('side.gd', `${job.script}.gd`));
  writeFileSync(join(folder, '.bench/job.json'), JSON.stringify(job));
}

export function startGodot(job: GodotJob): Godot {
  if (!isInstalled) return { side: () => undefined, quit() {} };
  const folder = mkdtempSync(join(tmpdir(), 'animtree-'));
  stage(job, folder);
  const engine = spawn(release ?? program, [...(release ? [] : ['--path']), folder, '--headless', '--fixed-fps', '60']);
  const quit = (): void => {
    process.off('exit', quit);
    engine.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  };
  process.on('exit', quit);
  let errors = '';
  engine.stderr.on('data', (text) => {
    errors = `${errors}${text}`.slice(-2000);
  });
  const lines = createInterface(engine.stdout)[Symbol.asyncIterator]();
  const ask = async (request: string): Promise<number> => {
    engine.stdin.write(`${request}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith(ANSWER)) return Number(line.value.slice(ANSWER.length));
    }
    throw new Error(`Godot stopped during ${JSON.stringify(job)}:\n${errors}`);
  };
  return { side: (name, count) => () => ask(`${name} ${count}`), quit };
}
