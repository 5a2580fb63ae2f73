import { isBinary, readBinary } from './binary/read-binary.ts';
import { expandCompressedTracks } from './compressed-tracks.ts';
import { ImportError, type Warn } from './errors.ts';
import { upgradeGodot3 } from './godot3/upgrade-file.ts';
import type { ReadBudget } from './read-budget.ts';
import type { ResourceFile } from './resource.ts';
import { readText } from './text/read-text.ts';

const LFS_POINTER = 'version https://git-lfs';

/** Reads a file in any of Godot's own formats, and gives it as Godot 4 would have stored it. */
export function readResourceFile(bytes: Uint8Array, path: string, warn: Warn, budget?: ReadBudget): ResourceFile {
  const file = isBinary(bytes) ? readBinary(bytes, path, budget) : readText(bytes, path, budget);
  if (file.engine === 3) upgradeGodot3(file, warn);
  for (const resource of [...file.subResources.values(), file.main]) {
    if (resource.type !== 'Animation') continue;
    resource.properties = expandCompressedTracks(resource.properties, { file: path, line: resource.line });
  }
  return file;
}

export function refuseLfsPointer(bytes: Uint8Array, path: string): void {
  if (String.fromCharCode(...bytes.subarray(0, LFS_POINTER.length)) !== LFS_POINTER) return;
  throw new ImportError({ file: path, line: 1 }, 'this is a Git LFS pointer, not the file itself. Run `git lfs pull`.');
}
