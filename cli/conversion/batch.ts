import { existsSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { compactKeys } from '../../importers/compact-keys.ts';
import { type Conversion, convert, convertIfAnimated, type Warning } from '../../importers/convert/asset.ts';
import type { Note } from '../../importers/convert/notes.ts';
import { diskFiles, isWithin, pathFrom } from '../../importers/disk.ts';
import { ImportError } from '../../importers/errors.ts';
import { NOT_IMPORTED } from '../../importers/loader.ts';
import { endingOf, projectPath, RES, relativeUrl, SCENE_ENDINGS } from '../../importers/paths.ts';
import { Project } from '../../importers/project.ts';
import { stringifyJson } from '../../importers/stringify.ts';
import type { AssetJson } from '../../src/format/schema.ts';
import { AddedFiles } from '../added-files.ts';
import { declarationsPath, writeDeclarations } from '../declarations.ts';
import { isExpected } from '../run.ts';
import { displayPath } from '../terminal.ts';
import { uninterrupted, writeAtomically } from '../write-file.ts';
import { writeModule, writeSharedModule } from './module.ts';
import { Output } from './output.ts';
import type { Job } from './plan.ts';
import { findShared, type SharedFile } from './share.ts';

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
  /** Also convert the scenes in which nothing is animated. */
  all?: boolean;
  strict?: boolean;
  types?: boolean;
  module?: boolean;
  compact?: boolean;
  /** Changes each asset before it is written. */
  edit?: (asset: Conversion['asset']) => void;
}

/** A job that has been converted, but not written. Without a conversion, its report is final. */
interface PendingFile {
  job: Job;
  report: FileReport;
  added: AddedFiles;
  conversion?: Conversion;
}

/** Where, among the copied media, the files go that the project does not have. */
const ADDED_FOLDER = 'animtree-media';

function onDisk(problem: Warning, { projectFolder }: Job): Warning {
  const path = projectPath(problem.file);
  return path === undefined ? problem : { ...problem, file: displayPath(join(projectFolder, path)) };
}

/** One run over some jobs. It remembers what it has seen of the disk, so make a new one after files change. */
export class Batch {
  /** The file that `runSharing` wrote, if it wrote one. */
  sharedFile: string | undefined;
  readonly #output = new Output();
  readonly #projects = new Map<string, Project>();
  readonly #options: BatchOptions;

  constructor(options: BatchOptions = {}) {
    this.#options = options;
  }

  get copies(): string[] {
    return [...this.#output.copies].map(displayPath);
  }

  /** Converts and writes one file. A failure is reported, not thrown, so that the other files go on. */
  async run(job: Job): Promise<FileReport> {
    return this.#finish(this.#prepare(job));
  }

  /** As `run` for each job, but nothing is written until all are converted, and what they have in common is written once. */
  async runSharing(jobs: Job[], onStart: (job: Job) => void): Promise<FileReport[]> {
    const pending = jobs.map((job) => {
      onStart(job);
      return this.#prepare(job);
    });
    const assets = new Map<string, AssetJson>();
    // Of two sources with one output, the first is written and the second is refused.
    for (const { job, conversion } of pending) {
      if (conversion && !assets.has(job.output)) assets.set(job.output, conversion.asset);
    }
    const shared = findShared(assets);
    if (shared) await uninterrupted(() => this.#writeShared(shared));
    const reports: FileReport[] = [];
    for (const one of pending) reports.push(await this.#finish(one, shared?.remainders.get(one.job.output)));
    return reports;
  }

  #prepare(job: Job): PendingFile {
    const source = displayPath(job.source);
    const report: FileReport = { source, status: 'skipped', warnings: [], notes: [], dependencies: [source] };
    const added = new AddedFiles(join(job.mediaFolder, ADDED_FOLDER));
    try {
      const conversion = this.#convert(job, added);
      if (!conversion) return { job, added, report };
      report.warnings = this.#warnings(conversion, job);
      report.notes = conversion.notes;
      report.dependencies = conversion.dependencies.map((path) => displayPath(join(job.projectFolder, path)));
      if (this.#options.strict && report.warnings.length > 0) {
        const error = { file: source, message: 'it has warnings, and --strict is on.' };
        return { job, added, report: { ...report, status: 'failed', error } };
      }
      this.#options.edit?.(conversion.asset);
      if (this.#options.compact) compactKeys(conversion.asset);
      return { job, added, report, conversion };
    } catch (error) {
      return { job, added, report: this.#failure(report, error, job) };
    }
  }

  /** `remainder` is what is left of the asset if it takes entries from a shared file. */
  async #finish({ job, added, report, conversion }: PendingFile, remainder?: AssetJson): Promise<FileReport> {
    if (!conversion) return report;
    const { module, types } = this.#options;
    const { asset } = conversion;
    try {
      await uninterrupted(() => {
        this.#output.write(job, { ...conversion, asset: remainder ?? asset }, added);
        if (module) writeModule(asset, job.output, remainder);
        if (types) writeDeclarations(asset, declarationsPath(job.output), { isModule: module });
      });
      return { ...report, status: 'converted', output: displayPath(job.output) };
    } catch (error) {
      return this.#failure(report, error, job);
    }
  }

  #writeShared({ path, json }: SharedFile): void {
    writeAtomically(path, stringifyJson(json));
    if (this.#options.module) writeSharedModule(json, path);
    this.sharedFile = displayPath(path);
  }

  #convert({ source, output, projectFolder, mediaFolder, isNamed }: Job, added: AddedFiles): Conversion | undefined {
    const file = RES + pathFrom(projectFolder, source);
    if (!existsSync(source)) throw new ImportError({ file }, 'there is no such file or folder.');
    if (!isWithin(projectFolder, source)) throw new ImportError({ file: source }, `it is not in ${projectFolder}.`);
    const project = this.#projects.get(projectFolder) ?? new Project(diskFiles(projectFolder));
    this.#projects.set(projectFolder, project);
    const { root } = parse(output);
    const urlOf = (path: string): string => relativeUrl(pathFrom(root, dirname(output)), pathFrom(root, path));
    const isWanted = isNamed || (this.#options.all && SCENE_ENDINGS.has(endingOf(source)));
    return (isWanted ? convert : convertIfAnimated)(project, file, {
      mediaUrl: (path) => urlOf(join(mediaFolder, path)),
      // Godot would import what we put into its project, so there the asset holds such files itself.
      addedFileUrl: mediaFolder === projectFolder ? undefined : (addedFile) => urlOf(added.add(addedFile)),
    });
  }

  #warnings({ warnings }: Conversion, job: Job): Warning[] {
    const located = warnings.map((warning) => onDisk(warning, job));
    if (located.length === 0 || existsSync(join(job.projectFolder, 'project.godot'))) return located;
    const message = 'no project.godot was found, so res:// stands for this folder. Name another with --project.';
    return [{ file: displayPath(job.projectFolder), message }, ...located];
  }

  #failure(report: FileReport, thrown: unknown, job: Job): FileReport {
    const cause = isExpected(thrown) ? thrown : new Error(`animtree failed on it, which is a bug to report: ${thrown}`);
    if (!(cause instanceof ImportError)) {
      return { ...report, status: 'failed', error: { file: report.source, message: cause.message } };
    }
    const error = onDisk({ ...cause.place, message: cause.reason }, job);
    // In a folder, nothing says that a model which we cannot look into is animated.
    if (cause.reason === NOT_IMPORTED && !job.isNamed && !this.#options.strict) return { ...report, warnings: [error] };
    return { ...report, status: 'failed', error, dependencies: [...new Set([report.source, error.file])] };
  }
}
