import type { StoredProperties, Variant } from '../resource.ts';
import { asFlag, asMap, asNumber, asText } from '../variant.ts';

/** One group of a model's import settings. Each getter takes the editor's default. */
export class ImportSettings {
  readonly #values: StoredProperties;

  constructor(values: StoredProperties = new Map()) {
    this.#values = values;
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  number(name: string, fallback: number): number {
    return asNumber(this.#get(name)) ?? fallback;
  }

  flag(name: string, fallback: boolean): boolean {
    return asFlag(this.#get(name)) ?? fallback;
  }

  text(name: string): string {
    return asText(this.#get(name)) ?? '';
  }

  group(name: string): ImportSettings {
    return new ImportSettings(asMap(this.#get(name)));
  }

  /** What the advanced import dialog holds for the node at `path`. */
  ofNode(path: string): ImportSettings {
    return this.group('_subresources').group('nodes').group(`PATH:${path}`);
  }

  /** The same for each clip, by its name. */
  ofClips(): ImportSettings {
    return this.group('_subresources').group('animations');
  }

  /** Godot 3 kept these settings under other names, and named a model's nodes and clips a little differently. */
  get isGodot3(): boolean {
    return this.has('nodes/storage');
  }

  /** 0 is Godot 4.0's and 4.1's, which did not store it. 1 came with 4.2, and 2 with 4.5. */
  get namingVersion(): number {
    return this.number('gltf/naming_version', this.#values.size > 0 ? 0 : 2);
  }

  #get(name: string): Variant | undefined {
    return this.#values.get(name);
  }
}
