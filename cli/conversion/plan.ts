/** From the command line's inputs to a list of what to convert, and where to. */
import { statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { diskFiles, findProjectFolder, isWithin } from '../../importers/disk.ts';
import { endingOf, isConvertible, RES, SCENE_ENDINGS } from '../../importers/paths.ts';
import { Project } from '../../importers/project.ts';
import { AnimtreeError } from '../../src/base/errors.ts';
import { checkProjectOption } from '../options.ts';
import { UsageError } from '../run.ts';

export interface PlanOptions {
  output?: string;
  project?: string;
}

/** All paths are absolute. */
export interface Job {
  source: string;
  output: string;
  projectFolder: string;
  /** Pictures and sounds lie under this folder as they do under the project's. If it is the project's, none is copied. */
  mediaFolder: string;
  /** A file that the user named is converted even if nothing in it is animated. */
  isNamed: boolean;
}

interface PlannedInput {
  /** The folder that the output folder mirrors. */
  base: string;
  files: string[];
  isNamed: boolean;
}

function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

function convertibleFiles(folder: string): string[] {
  const paths = new Project(diskFiles(folder)).paths();
  return paths.filter(isConvertible).map((path) => join(folder, path));
}

function expandPattern(pattern: string): PlannedInput {
  let base = pattern;
  while (!isFolder(base) && dirname(base) !== base) base = dirname(base);
  const options = { absolute: true, followSymbolicLinks: false };
  const matches = new Set(globSync(pattern, options).map((path) => resolve(path)));
  const files = convertibleFiles(resolve(base)).filter((file) => matches.has(file));
  if (files.length === 0) throw new AnimtreeError(`${pattern}: no scene, resource or model matches.`);
  return { base: resolve(base), files, isNamed: false };
}

function expand(input: string): PlannedInput {
  if (input.startsWith(RES)) throw new UsageError(`${input}: name the file by its path on disk, without ${RES}.`);
  const path = resolve(input);
  if (isFolder(path)) return { base: path, files: convertibleFiles(path), isNamed: false };
  const pattern = process.platform === 'win32' ? input.replaceAll('\\', '/') : input;
  if (isDynamicPattern(pattern) && !statSync(path, { throwIfNoEntry: false })) return expandPattern(pattern);
  return { base: dirname(path), files: [path], isNamed: true };
}

export function commonFolder(a: string, b: string): string {
  return isWithin(a, b) || dirname(a) === a ? a : commonFolder(dirname(a), b);
}

/** `x.tscn` becomes `x.anim.json`, and what is not a scene keeps its ending: `x.tres.anim.json`. */
export function assetName(source: string): string {
  const stem = SCENE_ENDINGS.has(endingOf(source)) ? source.slice(0, source.lastIndexOf('.')) : source;
  return `${stem}.anim.json`;
}

/** Whether `--output` names the one file to write, and not a folder. */
function isOutputFile(output: string, inputs: PlannedInput[]): boolean {
  if (isFolder(output) || /[/\\]$/.test(output)) return false;
  if (endingOf(output) !== 'json' && !statSync(output, { throwIfNoEntry: false })) return false;
  if (inputs.length === 1 && inputs[0].isNamed) return true;
  throw new UsageError(`--output must be a folder for a folder, a pattern or several files, and ${output} is a file.`);
}

export function planJobs(names: string[], { output, project }: PlanOptions): Job[] {
  checkProjectOption(project);
  const inputs = names.map(expand);
  const base = inputs.map((input) => input.base).reduce(commonFolder);
  const outputFile = output !== undefined && isOutputFile(output, inputs) ? resolve(output) : undefined;
  const outputFolder = outputFile ? dirname(outputFile) : resolve(output ?? base);
  const jobs = new Map<string, Job>();
  for (const input of inputs) {
    for (const source of input.files) {
      const projectFolder = resolve(project ?? findProjectFolder(dirname(source)) ?? input.base);
      const mirrored = isWithin(base, projectFolder) ? relative(base, projectFolder) : '';
      jobs.set(source, {
        source,
        output: outputFile ?? join(outputFolder, assetName(relative(base, source))),
        projectFolder,
        mediaFolder: output === undefined ? projectFolder : join(outputFolder, mirrored),
        isNamed: input.isNamed || (jobs.get(source)?.isNamed ?? false),
      });
    }
  }
  return [...jobs.values()];
}
