/** File access for Node. Nothing else in importers/ touches the disk. */
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ImportError } from './errors.ts';
import type { FolderEntry, ProjectFiles } from './files.ts';
import { RES } from './paths.ts';

/** Whether `path` is `folder` or lies within it, going by their names alone. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The way from a folder to a path, with `/` between its parts on every system. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/');
}

/** The nearest folder at or above `folder` that holds a `project.godot`. */
export function findProjectFolder(folder: string): string | undefined {
  const here = resolve(folder);
  if (existsSync(join(here, 'project.godot'))) return here;
  return dirname(here) === here ? undefined : findProjectFolder(dirname(here));
}

function readStart(file: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  const descriptor = openSync(file, 'r');
  try {
    let filled = 0;
    for (let count = -1; count !== 0 && filled < size; filled += count) {
      count = readSync(descriptor, bytes, filled, size - filled, filled);
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

/** A project on disk. A symbolic link that leads out of its folder counts as a missing file. */
export function diskFiles(folder: string): ProjectFiles {
  const root = existsSync(folder) ? realpathSync(folder) : resolve(folder);

  function locate(path: string): { real: string; stats: Stats } | undefined {
    try {
      const real = realpathSync(join(root, path));
      return isWithin(root, real) ? { real, stats: statSync(real) } : undefined;
    } catch {
      return undefined;
    }
  }

  function attempt<Result>(path: string, access: () => Result): Result {
    try {
      return access();
    } catch (error) {
      throw new ImportError({ file: RES + path }, `it cannot be read (${(error as NodeJS.ErrnoException).code}).`);
    }
  }

  return {
    read(path, maxBytes) {
      const file = locate(path);
      if (!file?.stats.isFile()) return undefined;
      return attempt(path, () => readStart(file.real, Math.min(file.stats.size, maxBytes)));
    },
    readPackage: (specifier) => readFileSync(createRequire(import.meta.url).resolve(specifier)),
    list(path) {
      const here = locate(path);
      if (!here?.stats.isDirectory()) return [];
      return attempt(path, () => readdirSync(here.real, { withFileTypes: true })).flatMap((entry): FolderEntry[] => {
        const isLink = entry.isSymbolicLink();
        const kind = isLink ? locate(join(path, entry.name))?.stats : entry;
        return kind?.isFile() || kind?.isDirectory()
          ? [{ name: entry.name, isFolder: kind.isDirectory(), isLink }]
          : [];
      });
    },
  };
}
