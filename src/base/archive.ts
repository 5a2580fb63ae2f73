/**
 * Saves or restores state, whichever the archive is for. Each holder of state has one `serialize(archive)` method for both
 * directions, made of lines such as `this.playing = archive.value('playing', this.playing)`: a saving archive records the
 * value and returns it, and a restoring one returns what was recorded.
 *
 * The names are part of the snapshot format, so they never change.
 */
export interface Archive {
  readonly restores: boolean;
  /** Whether `open(name)` can follow. A scene may have extras that the saved one lacked. */
  has(name: string): boolean;
  /** Puts the names that follow under `name`, up to the matching `close`. */
  open(name: string | number): void;
  close(): void;
  /** A flag, a name, a whole number, or a list of values that is never changed in place. A restored value must be
   * of the same kind as the present one, unless `isValid` is there to judge it. */
  value<T>(name: string, value: T, isValid?: (restored: unknown) => boolean): T;
  /** Transfers in place. `names` has one for each number. */
  numbers(names: readonly string[], values: Float64Array | Uint8Array | number[]): void;
}

export function isNames(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}

export function isCount(value: unknown): boolean {
  return Number.isInteger(value) && (value as number) >= 0;
}
