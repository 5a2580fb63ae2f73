/** How names in Godot's files reach the game's objects, and nothing beyond them. */

/** `can_see_player` becomes `canSeePlayer`. Leading underscores stay. */
export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_+([^_])/g, (_, letter: string) => letter.toUpperCase());
}

/** The names under which a game may supply `name`, best first. Work them out once, and give them to `findMember`. */
export function spellings(name: string): string[] {
  const camel = camelCase(name);
  return [...new Set([name, camel, camel.replace(/^_+/, '')])].filter(
    (key) => key !== 'constructor' && key !== 'prototype' && !key.startsWith('__'),
  );
}

const builtIn = new WeakMap<object, boolean>();

function isBuiltInPrototype(prototype: object): boolean {
  let known = builtIn.get(prototype);
  if (known === undefined) {
    const type: unknown = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
    // Iterators and generators have a tag in place of a class.
    known =
      typeof type === 'function'
        ? /\[native code\]\s*\}$/.test(Function.prototype.toString.call(type))
        : Object.hasOwn(prototype, Symbol.toStringTag);
    builtIn.set(prototype, known);
  }
  return known;
}

/** The first of `keys` that the object or one of its classes defines. What JavaScript's own classes define is not found. */
export function findMember(object: object, keys: readonly string[]): string | undefined {
  for (let i = 0; i < keys.length; i++) {
    if (!(keys[i] in object)) continue;
    for (let holder: object | null = object; holder; holder = Object.getPrototypeOf(holder)) {
      if (Object.hasOwn(holder, keys[i])) {
        if (holder === object || !isBuiltInPrototype(holder)) return keys[i];
        break;
      }
    }
  }
  return undefined;
}
