export interface FolderEntry {
  name: string;
  isFolder: boolean;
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
}
