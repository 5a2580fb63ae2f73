import { isBinary, readBinaryUid } from './binary/read-binary.ts';
import { ImportError } from './errors.ts';
import type { FolderEntry, ProjectFiles } from './files.ts';
import { LIMITS } from './limits.ts';
import { isNative, joinPath, RES } from './paths.ts';
import { decodeText } from './text/decode.ts';

const HEAD_BYTES = 4096;

/** Windows ignores letter case, and macOS how an accent is composed. */
function fold(name: string): string {
  return name.normalize().toLowerCase();
}

/**
 * A Godot project's files, found as the engine finds them. It remembers what the folders hold, so share one among
 * the conversions of a run and make a new one after files have changed.
 */
export class Project {
  /** @internal */
  readonly files: ProjectFiles;
  readonly #folders = new Map<string, Map<string, FolderEntry[]>>();
  #all: string[] | undefined;
  #byUid: Map<string, string> | undefined;

  constructor(files: ProjectFiles) {
    this.files = files;
  }

  /** The path of every file that the editor would see, in a fixed order: none is hidden or under a `.gdignore`. */
  paths(): readonly string[] {
    this.#all ??= this.#walk('', 0);
    return this.#all;
  }

  /** @deprecated Call `convert` itself, which reads glTF models too. */
  async withModels<Result>(conversion: () => Result): Promise<Result> {
    return conversion();
  }

  /** @internal The file's path as the disk spells it. Going by listings makes every system answer alike. */
  find(path: string): string | undefined {
    let found = '';
    const names = path.split('/');
    for (const [depth, name] of names.entries()) {
      const wantsFolder = depth < names.length - 1;
      const alike = (this.#folder(found).get(fold(name)) ?? []).filter((entry) => entry.isFolder === wantsFolder);
      if (alike.length === 0) return undefined;
      found = joinPath(found, (alike.find((entry) => entry.name === name) ?? alike[0]).name);
    }
    return found;
  }

  /** @internal The file that has this uid. The whole project is searched only if `likely` is not the one. */
  findUid(uid: string, likely: string | undefined): string | undefined {
    if (likely !== undefined && this.#uidOf(likely) === uid) return likely;
    if (!this.#byUid) {
      this.#byUid = new Map();
      for (const path of this.paths().toReversed()) this.#byUid.set(this.#uidOf(path) ?? '', path);
    }
    return this.#byUid.get(uid);
  }

  /** @internal The start of a file, as text. */
  head(path: string): string {
    return decodeText(this.files.read(path, HEAD_BYTES) ?? new Uint8Array());
  }

  #uidOf(path: string): string | undefined {
    try {
      if (isNative(path)) return this.#ownUid(path);
      const sidecar = this.find(`${path}.import`) ?? this.find(`${path}.uid`);
      return sidecar && /^(?:uid\s*=\s*")?(uid:\/\/\w+)/m.exec(this.head(sidecar))?.[1];
    } catch (error) {
      // A broken file is reported when something needs it, not when a search passes by.
      if (error instanceof ImportError) return undefined;
      throw error;
    }
  }

  #ownUid(path: string): string | undefined {
    const head = this.files.read(path, HEAD_BYTES) ?? new Uint8Array();
    if (isBinary(head)) return readBinaryUid(this.files.read(path, LIMITS.fileBytes) ?? head, RES + path);
    return /^\s*\[gd_[^\]]*\buid\s*=\s*"(uid:\/\/\w+)"/m.exec(decodeText(head))?.[1];
  }

  #folder(path: string): Map<string, FolderEntry[]> {
    let byName = this.#folders.get(path);
    if (byName) return byName;
    byName = new Map();
    for (const entry of this.files.list(path).toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      byName.set(fold(entry.name), [...(byName.get(fold(entry.name)) ?? []), entry]);
    }
    this.#folders.set(path, byName);
    return byName;
  }

  #walk(folder: string, depth: number): string[] {
    const entries = this.#folder(folder);
    if (depth > LIMITS.nesting || (folder && entries.has('.gdignore'))) return [];
    const visible = [...entries.values()]
      .flat()
      .filter(({ name, isFolder, isLink }) => !name.startsWith('.') && !(isFolder && isLink));
    return visible.flatMap(({ name, isFolder }) =>
      isFolder ? this.#walk(joinPath(folder, name), depth + 1) : joinPath(folder, name),
    );
  }
}
