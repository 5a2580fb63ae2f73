import type { StoredProperties, Variant } from '../resource.ts';

/** Properties as the tree that the slashes in their names describe, as in `3:0/0/physics_layer_0/polygon_1/points`. */
export class Nested {
  /** The value whose name ends here, if there is one. */
  value: Variant | undefined;
  readonly children: Map<string, Nested> = new Map();

  static of(properties: StoredProperties): Nested {
    const root = new Nested();
    for (const [name, value] of properties) {
      let branch = root;
      for (const step of name.split('/')) {
        if (!branch.children.has(step)) branch.children.set(step, new Nested());
        branch = branch.children.get(step) as Nested;
      }
      branch.value = value;
    }
    return root;
  }

  get(name: string): Variant | undefined {
    return this.children.get(name)?.value;
  }

  /** The values that it has of those named. */
  pick(...names: string[]): Record<string, Variant> {
    const present = names.filter((name) => (this.get(name) ?? null) !== null);
    return Object.fromEntries(present.map((name) => [name, this.get(name) as Variant]));
  }

  /** The branches that are named by a stem and a number, in the order of their numbers. */
  numbered(stem: string): [number, Nested][] {
    const found: [number, Nested][] = [];
    for (const [name, branch] of this.children) {
      const digits = name.slice(stem.length);
      if (name.startsWith(stem) && /^\d{1,9}$/.test(digits)) found.push([Number(digits), branch]);
    }
    return found.sort(([a], [b]) => a - b);
  }

  /** As `numbered`, but as a list with an empty branch in each gap. `undefined` if it would be longer than `most`. */
  series(stem: string, most: number): Nested[] | undefined {
    const found = this.numbered(stem);
    const length = (found.at(-1)?.[0] ?? -1) + 1;
    const byNumber = new Map(found);
    return length > most ? undefined : Array.from({ length }, (_, i) => byNumber.get(i) ?? new Nested());
  }
}
