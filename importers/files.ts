export interface FolderEntry {
  name: string;
  isFolder: boolean;
  /** A search of the whole project does not enter a linked folder, which could lead in a circle. */
  isLink?: boolean;
}

/**
 * How the importer reaches a Godot project. Paths are relative to the project's folder, with `/` between their
 * parts and no `..` among them; the folder itself is the empty path.
 */
export interface ProjectFiles {
  /** The file's content, or its first `maxBytes` bytes if it has more. `undefined` if there is no such file. */
  read(path: string, maxBytes: number): Uint8Array | undefined;
  /** What the folder holds, in any order. Empty if there is no such folder. */
  list(path: string): FolderEntry[];
  /** A file of an npm package that animtree depends on. Without this, text has no default font. */
  readPackage?(specifier: string): Uint8Array | undefined;
}

/** A project held in memory, such as a folder dropped on a page. Keys are paths like `player/hero.tscn`. */
export function memoryFiles(contents: Iterable<readonly [string, Uint8Array | string]>): ProjectFiles {
  const files = new Map(contents);
  const folders = new Map<string, Map<string, FolderEntry>>();
  for (const path of files.keys()) {
    path.split('/').forEach((name, depth, names) => {
      const folder = names.slice(0, depth).join('/');
      const entries = folders.get(folder) ?? new Map<string, FolderEntry>();
      folders.set(folder, entries.set(name, { name, isFolder: depth < names.length - 1 }));
    });
  }
  return {
    read(path, maxBytes) {
      const content = files.get(path);
      return (typeof content === 'string' ? new TextEncoder().encode(content) : content)?.subarray(0, maxBytes);
    },
    list: (path) => [...(folders.get(path)?.values() ?? [])],
  };
}
