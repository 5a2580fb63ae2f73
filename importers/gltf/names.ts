/** Hands out names, numbering the second and later use of each: `Arm`, `Arm2`, `Arm3`. */
export class UniqueNames {
  /** For each name taken, the number to try next. */
  readonly #taken: Map<string, number>;

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Map([...taken].map((name) => [name, 2]));
  }

  copy(): UniqueNames {
    return new UniqueNames(this.#taken.keys());
  }

  take(wanted: string, separator = ''): string {
    let name = wanted;
    let number = this.#taken.get(wanted) ?? 2;
    while (this.#taken.has(name)) name = `${wanted}${separator}${number++}`;
    this.#taken.set(name, 2).set(wanted, number);
    return name;
  }
}

/** Replaces what a node's name cannot hold. Godot 3 dropped it instead. */
export function nodeName(name: string, isGodot3: boolean): string {
  return name.replace(/[.:@/"%]/g, isGodot3 ? '' : '_');
}

export function clipName(name: string, isGodot3: boolean): string {
  return nodeName(name, isGodot3).replace(/[,[]/g, isGodot3 ? '' : '_');
}

export function boneName(name: string): string {
  return name.replace(/[:/]/g, '_') || 'bone';
}

/**
 * A name without an import hint such as `-loop`, `_loop` or `$loop`, or `undefined` if it has none. The hint may
 * stand before the number that a modelling tool gives to a copy.
 */
export function withoutHint(name: string, hint: string): string | undefined {
  let end = name.length;
  while (end > 0 && /[\d\s_]/.test(name[end - 1])) end--;
  const stem = name.slice(0, end);
  const lower = stem.toLowerCase();
  if (lower.includes(`$${hint}`)) return stem.replaceAll(`$${hint}`, '') + name.slice(end);
  if (lower.endsWith(`-${hint}`) || lower.endsWith(`_${hint}`))
    return stem.slice(0, -hint.length - 1) + name.slice(end);
  return undefined;
}
