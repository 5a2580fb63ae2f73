/** The user's own Godot, run without a window. */
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fail } from '../../src/base/errors.ts';
import type { Case, Trace } from '../trace/case.ts';

export interface EngineError {
  /** -1 while the scene loads. */
  frame: number;
  message: string;
}

/** A case has no trace if the engine could not play it. */
export interface GodotRun {
  trace: Trace | undefined;
  errors: EngineError[];
}

const NAMES = ['godot', 'godot4', 'Godot', 'godot.exe'];
const MAC_BINARY = 'Contents/MacOS/Godot';
const OLDEST_MINOR = 3;
const MINUTE = 60_000;

function locate(named: string | undefined): string {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = (named ? [named] : NAMES).flatMap((name) => folders.map((folder) => join(folder, name)));
  const places = named
    ? [named, join(named, MAC_BINARY), ...onPath]
    : [...onPath, `/Applications/Godot.app/${MAC_BINARY}`];
  const found = places.find((place) => existsSync(place) && statSync(place).isFile());
  if (found) return resolve(found);
  return fail(
    named ? `${named}: there is no such program.` : 'Godot is not on the PATH. Name its program with --godot.',
  );
}

/** Godot may crash as it exits with its work done, so the callers go by what it left and not by its exit code. */
function execute(
  program: string,
  args: string[],
  timeout: number,
  signal: AbortSignal,
): Promise<{ stdout: string; stderr: string }> {
  return new Promise((done, failed) => {
    execFile(program, args, { timeout, signal, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      if (signal.aborted) failed(signal.reason);
      else if (error && 'syscall' in error) failed(error);
      else done({ stdout, stderr: error?.killed ? `${stderr}\nERROR: it took too long, and was stopped.` : stderr });
    });
  });
}

/** Godot's JSON parser reads 1/60 one ulp low, which moves a loop's wrap by a frame. */
function exactBits(_: string, value: unknown): unknown {
  if (typeof value !== 'number' || Number.isInteger(value)) return value;
  return { f64: Buffer.from(Float64Array.of(value).buffer).toString('hex') };
}

/** Sorts what the engine printed by the marks that the recorder leaves. */
function errorsByCase(log: string, count: number): EngineError[][] {
  const errors = Array.from({ length: count }, (): EngineError[] => []);
  let [index, frame] = [0, -1];
  for (const line of log.split(/\r?\n/)) {
    const mark = /animtree: case (\d+) frame (-?\d+)/.exec(line);
    const message = /^(?:\w+ )?ERROR: (.*)/.exec(line)?.[1];
    if (mark) [index, frame] = [Number(mark[1]), Number(mark[2])];
    else if (message) errors[index]?.push({ frame, message });
  }
  return errors;
}

export class Godot {
  /** As in `4.6.3`. */
  readonly version: string;
  readonly minor: number;
  readonly #program: string;
  readonly #signal: AbortSignal;

  private constructor(program: string, version: string, signal: AbortSignal) {
    this.#program = program;
    this.#signal = signal;
    this.version = version;
    this.minor = Number(version.split('.')[1]);
  }

  /** Finds the program by its path or name, or else on the PATH. The signal ends whatever it is running. */
  static async find(named: string | undefined, signal: AbortSignal): Promise<Godot> {
    const program = locate(named);
    const { stdout } = await execute(program, ['--headless', '--version'], MINUTE, signal);
    const version =
      /^\d+\.\d+(\.\d+)?(?=\.[a-z])/m.exec(stdout)?.[0] ?? fail(`${program} does not answer as Godot does.`);
    const godot = new Godot(program, version, signal);
    if (version.startsWith('4.') && godot.minor >= OLDEST_MINOR) return godot;
    return fail(`${program} is Godot ${version}, and verify needs 4.${OLDEST_MINOR} or a later Godot 4.`);
  }

  /** Imports the project's models, and lets the engine find its files by uid. */
  async import(project: string): Promise<void> {
    await execute(this.#program, ['--headless', '--path', project, '--import'], 10 * MINUTE, this.#signal);
  }

  async record(project: string, cases: readonly Case[]): Promise<GodotRun[]> {
    const folder = join(project, '.animtree');
    const jobs = cases.map((one, i) => ({ case: one, out: join(folder, `${i}.json`) }));
    const list = join(folder, 'jobs.json');
    cpSync(new URL('godot', import.meta.url), folder, { recursive: true });
    writeFileSync(list, JSON.stringify(jobs, exactBits));
    const args = [
      '--headless',
      '--fixed-fps',
      '60',
      '--path',
      project,
      '--script',
      'res://.animtree/record.gd',
      '--',
      list,
    ];
    const timeout = MINUTE + cases.reduce((sum, { frames }) => sum + frames * 50, 0);
    const { stderr } = await execute(this.#program, args, timeout, this.#signal);
    const errors = errorsByCase(stderr, cases.length);
    return jobs.map(({ out }, i) => ({
      trace: existsSync(out) ? (JSON.parse(readFileSync(out, 'utf8')) as Trace) : undefined,
      errors: errors[i],
    }));
  }
}
