import type { StoredProperties, Variant } from './resource.ts';
import { asFlag, asNumber, asText } from './variant.ts';

/** A file's `.import` settings. An option that is absent, or makes no sense, has its default. */
export class ImportOptions {
  readonly #settings: StoredProperties;

  constructor(settings: StoredProperties) {
    this.#settings = settings;
  }

  /** The name of the importer that Godot uses for the file, such as `texture_atlas`. */
  get importer(): string | undefined {
    return asText(this.#settings.get('remap/importer'));
  }

  /** The `res://` path of what that made. */
  get importedCopy(): string | undefined {
    return asText(this.#settings.get('remap/path'));
  }

  get(name: string): Variant | undefined {
    return this.#settings.get(`params/${name}`);
  }

  number(name: string, byDefault: number): number {
    const value = asNumber(this.get(name));
    return value !== undefined && Number.isFinite(value) ? value : byDefault;
  }

  flag(name: string, byDefault = false): boolean {
    return asFlag(this.get(name)) ?? byDefault;
  }
}
