/** The settings of a description, as its constructor takes them. */
export type Settings<T> = {
  [Key in keyof T as T[Key] extends (...args: never[]) => unknown ? never : Key]?: T[Key];
};

/** A setting that is `undefined` counts as left out, and so keeps its default. */
export function definedOf<T extends object>(settings: T): T {
  return Object.fromEntries(Object.entries(settings).filter((entry) => entry[1] !== undefined)) as T;
}
