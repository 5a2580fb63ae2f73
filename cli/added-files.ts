import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { AddedFile } from '../importers/index.ts';
import { writeAtomically } from './write-file.ts';

/** A file's name with a hash of its content before the ending, as in `noise-3fa94c1e07.png`. */
export function hashedName(name: string, content: string | Uint8Array): string {
  const { name: stem, ext } = parse(name.replace(/[^\w.-]+/g, '_').slice(-80));
  return `${stem}-${createHash('sha256').update(content).digest('hex').slice(0, 10)}${ext}`;
}

/** The files that one conversion makes or takes from a package. Assets that need the same file share it. */
export class AddedFiles {
  readonly #folder: string;
  readonly #contents = new Map<string, Uint8Array>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  get paths(): string[] {
    return [...this.#contents.keys()];
  }

  /** Gives the path that the file will have. */
  add({ name, bytes }: AddedFile): string {
    const path = join(this.#folder, hashedName(name, bytes));
    this.#contents.set(path, bytes);
    return path;
  }

  write(): void {
    for (const [path, bytes] of this.#contents) if (!existsSync(path)) writeAtomically(path, bytes);
  }
}
