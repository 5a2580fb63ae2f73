import { existsSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { type Conversion, convert, convertIfAnimated, type Warning } from '../../importers/convert/asset.ts';
import type { Note } from '../../importers/convert/notes.ts';
import { diskFiles, isWithin, pathFrom } from '../../importers/disk.ts';
import { ImportError } from '../../importers/errors.ts';
import { NOT_IMPORTED } from '../../importers/loader.ts';
import { projectPath, RES, relativeUrl } from '../../importers/paths.ts';
import { Project } from '../../importers/project.ts';
import { declarationsPath, writeDeclarations } from '../declarations.ts';
import { isExpected } from '../run.ts';
import { displayPath } from '../terminal.ts';
import { writeModule } from './module.ts';
import { Output } from './output.ts';
import type { Job } from './plan.ts';

/** What became of one file. Paths are those on disk. */
export interface FileReport {
  source: string;
  /** A file is skipped if nothing in it is animated. */
  status: 'converted' | 'skipped' | 'failed';
  output?: string;
  error?: Warning;
  warnings: Warning[];
  notes: Note[];
  /** Every file that was read or looked for. Of a file that failed, only itself and the file at fault. */
  dependencies: string[];
}

interface BatchOptions {
  strict?: boolean;
  types?: boolean;
  module?: boolean;
  edit?: (asset: Conversion['asset']) => void;
}

function onDisk(problem: Warning, { projectFolder }: Job): Warning {
  const path = projectPath(problem.file);
  return path === undefined ? problem : { ...problem, file: displayPath(join(projectFolder, path)) };
}

/** One run over some jobs. It remembers what it has seen of the disk, so make a new one after files change. */
export class Batch {
  readonly #output = new Output();
  readonly #projects = new Map<string, Project>();
  readonly #strict: boolean;
  readonly #types: boolean;
  readonly #module: boolean;
  /** Changes each asset before it is written. */
  readonly #edit: ((asset: Conversion['asset']) => void) | undefined;

  constructor({ strict = false, types = false, module = false, edit }: BatchOptions = {}) {
    this.#types = types;
    this.#module = module;
    this.#edit = edit;
    this.#strict = strict;
  }

  get copies(): string[] {
    return [...this.#output.copies].map(displayPath);
  }

  /** Converts and writes one file. A failure is reported, not thrown, so that the other files go on. */
  async run(job: Job): Promise<FileReport> {
    const source = displayPath(job.source);
    const report: FileReport = { source, status: 'skipped', warnings: [], notes: [], dependencies: [source] };
    try {
      const conversion = this.#convert(job);
      if (!conversion) return report;
      report.warnings = this.#warnings(conversion, job);
      report.notes = conversion.notes;
      report.dependencies = conversion.dependencies.map((path) => displayPath(join(job.projectFolder, path)));
      if (this.#strict && report.warnings.length > 0) {
        return {
          ...report,
          status: 'failed',
          error: { file: source, message: 'it has warnings, and --strict is on.' },
        };
      }
      this.#edit?.(conversion.asset);
      this.#output.write(job, conversion);
      if (this.#module) writeModule(conversion.asset, job.output);
      if (this.#types) writeDeclarations(conversion.asset, declarationsPath(job.output), { isModule: this.#module });
      return { ...report, status: 'converted', output: displayPath(job.output) };
    } catch (error) {
      const cause = isExpected(error) ? error : new Error(`animtree failed on it, which is a bug to report: ${error}`);
      return this.#failure(report, cause, job);
    }
  }

  #convert({ source, output, projectFolder, mediaFolder, isNamed }: Job): Conversion | undefined {
    const file = RES + pathFrom(projectFolder, source);
    if (!existsSync(source)) throw new ImportError({ file }, 'there is no such file or folder.');
    if (!isWithin(projectFolder, source)) throw new ImportError({ file: source }, `it is not in ${projectFolder}.`);
    const project = this.#projects.get(projectFolder) ?? new Project(diskFiles(projectFolder));
    this.#projects.set(projectFolder, project);
    const { root } = parse(output);
    const mediaUrl = (path: string): string =>
      relativeUrl(pathFrom(root, dirname(output)), pathFrom(root, join(mediaFolder, path)));
    return (isNamed ? convert : convertIfAnimated)(project, file, { mediaUrl });
  }

  #warnings({ warnings }: Conversion, job: Job): Warning[] {
    const located = warnings.map((warning) => onDisk(warning, job));
    if (located.length === 0 || existsSync(join(job.projectFolder, 'project.godot'))) return located;
    const message = 'no project.godot was found, so res:// stands for this folder. Name another with --project.';
    return [{ file: displayPath(job.projectFolder), message }, ...located];
  }

  #failure(report: FileReport, cause: Error, job: Job): FileReport {
    if (!(cause instanceof ImportError)) {
      return { ...report, status: 'failed', error: { file: report.source, message: cause.message } };
    }
    const error = onDisk({ ...cause.place, message: cause.reason }, job);
    // In a folder, nothing says that a model which we cannot look into is animated.
    if (cause.reason === NOT_IMPORTED && !job.isNamed && !this.#strict) return { ...report, warnings: [error] };
    return { ...report, status: 'failed', error, dependencies: [...new Set([report.source, error.file])] };
  }
}
