import { encodeBase64 } from '../base64.ts';
import type { Loader } from '../loader.ts';
import { mimeType } from '../mime-type.ts';

/** So many bytes tell a file from a Git LFS pointer. */
const ENOUGH_TO_CHECK = 64;

/** A file that an asset needs and the project does not have, such as a baked texture or the default font. */
export interface AddedFile {
  /** A plain name with the right ending. Files that differ may have the same name. */
  name: string;
  bytes: Uint8Array;
}

export interface MediaUrls {
  /**
   * The `url` for a picture, a sound or a font, given its path in the project. By default URLs are right for an asset
   * that lies beside its source.
   */
  mediaUrl?: (path: string) => string;
  /** The `url` for a file that conversion adds, which the caller then has to serve. By default it is a data URL. */
  addedFileUrl?: (file: AddedFile) => string;
}

export function dataUrl({ name, bytes }: AddedFile): string {
  return `data:${mimeType(name)};base64,${encodeBase64(bytes)}`;
}

/** The files that go with an asset. Each method gives a URL, which belongs in a resource's `url` and nowhere else. */
export class MediaFiles {
  /** The project paths of the files that have been given a URL. */
  readonly copied = new Set<string>();
  readonly #loader: Loader;
  readonly #options: Required<MediaUrls>;

  constructor(loader: Loader, options: Required<MediaUrls>) {
    this.#loader = loader;
    this.#options = options;
  }

  /** A file of the project that is served as it is. Throws an ImportError if it cannot be. */
  copy(path: string): string {
    this.#loader.head(path, ENOUGH_TO_CHECK);
    this.copied.add(path);
    return this.#options.mediaUrl(path);
  }

  /** A file that conversion has made. */
  add(name: string, bytes: Uint8Array): string {
    return this.#options.addedFileUrl({ name, bytes });
  }

  /** A file of a package that we depend on, as in `@fontsource/open-sans/LICENSE`. A browser may have none. */
  addFromPackage(name: string, specifier: string): string | undefined {
    const bytes = this.#loader.project.files.readPackage?.(specifier);
    return bytes && this.add(name, bytes);
  }
}
