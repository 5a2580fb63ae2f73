import { ImportError } from '../errors.ts';
import type { Gltf } from './document.ts';

/**
 * Conversion is synchronous, but loading and running the glTF library is not. So a conversion asks for the models
 * that it meets, and is run again once they are parsed.
 */
export class Models {
  readonly #parsed = new Map<string, Gltf | ImportError>();
  readonly #wanted = new Map<string, () => Promise<Gltf>>();

  get isComplete(): boolean {
    return this.#wanted.size === 0;
  }

  /** The model, or `undefined` until `parseWanted` has run. */
  get(path: string, parse: () => Promise<Gltf>): Gltf | undefined {
    const parsed = this.#parsed.get(path);
    if (parsed instanceof ImportError) throw parsed;
    if (!parsed) this.#wanted.set(path, parse);
    return parsed;
  }

  async parseWanted(): Promise<void> {
    for (const [path, parse] of this.#wanted) {
      try {
        this.#parsed.set(path, await parse());
      } catch (error) {
        if (!(error instanceof ImportError)) throw error;
        this.#parsed.set(path, error);
      }
    }
    this.#wanted.clear();
  }
}
