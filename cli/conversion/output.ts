import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Conversion } from '../../importers/convert/asset.ts';
import { findProjectFolder } from '../../importers/disk.ts';
import { endingOf, isConvertible } from '../../importers/paths.ts';
import { stringifyAsset } from '../../importers/stringify.ts';
import { fail } from '../../src/base/errors.ts';
import type { AddedFiles } from '../added-files.ts';
import { displayPath } from '../terminal.ts';
import { writeAtomically } from '../write-file.ts';
import type { Job } from './plan.ts';

function isAsset(file: string): boolean {
  return readFileSync(file, 'latin1').slice(0, 200).includes('"animtree"');
}

function haveSameContent(a: string, b: string): boolean {
  return existsSync(b) && readFileSync(a).equals(readFileSync(b));
}

/** Writes the files of one run. It writes none twice, and none over a source. */
export class Output {
  /** The pictures and sounds that now have a copy. */
  readonly copies = new Set<string>();
  /** The source of each file written, by its path in lower case, since many disks ignore case. */
  readonly #sources = new Map<string, string>();

  /** The asset goes last, so that it never points to a picture that is not there. */
  write(job: Job, { asset, media, dependencies }: Conversion, added: AddedFiles): void {
    const originals = dependencies.map((path) => join(job.projectFolder, path)).filter((path) => existsSync(path));
    const sources = new Set(originals.map((path) => realpathSync(path)));
    const copies = media
      .map((path) => ({ from: join(job.projectFolder, path), to: join(job.mediaFolder, path) }))
      .filter(({ from, to }) => from !== to && this.#claim(to, from));
    const stale = copies.filter(({ from, to }) => !haveSameContent(from, to));

    this.#claim(job.output, job.source);
    const isForeign = existsSync(job.output) && endingOf(job.output) !== 'json' && !isAsset(job.output);
    if (isConvertible(job.output) || isForeign) {
      fail(`${displayPath(job.output)} would be overwritten or mistaken for a source. Give --output a .json name.`);
    }
    for (const { to } of stale) {
      const isImported = existsSync(`${to}.import`) && findProjectFolder(dirname(to)) !== undefined;
      if (!existsSync(to) || !(isImported || sources.has(realpathSync(to)))) continue;
      fail(
        `${displayPath(to)} is a file of the Godot project, and a copy would overwrite it. Choose another --output.`,
      );
    }

    for (const { from, to } of stale) writeAtomically(to, readFileSync(from));
    added.write();
    for (const path of [...copies.map(({ to }) => to), ...added.paths]) this.copies.add(path);
    writeAtomically(job.output, stringifyAsset(asset));
  }

  /** Whether the file is still to be written. */
  #claim(file: string, source: string): boolean {
    const earlier = this.#sources.get(file.toLowerCase()) ?? source;
    if (earlier !== source) {
      fail(`${displayPath(earlier)} and ${displayPath(source)} would both be written to ${displayPath(file)}.`);
    }
    this.#sources.set(file.toLowerCase(), source);
    return !this.copies.has(file);
  }
}
