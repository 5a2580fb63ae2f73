/** The base of every error that animtree throws on purpose. */
export class AnimtreeError extends Error {
  override name = 'AnimtreeError';
}

/** Stored data, an asset or a snapshot, is not what its format says. */
export class FormatError extends AnimtreeError {
  override name = 'FormatError';
  /** Where the fault is, as in `$.nodes[2].type`. */
  declare readonly path: string;

  constructor(path: string, cause: string) {
    super(`${path}: ${cause}`);
    this.path = path;
  }
}

/** The API was given the name of a node, clip, state or parameter that does not exist. */
export class UnknownNameError extends AnimtreeError {
  override name = 'UnknownNameError';
  /** The known name that is most like the one given. */
  declare readonly suggestion: string | undefined;

  constructor(kind: string, given: string, known: Iterable<string>) {
    const suggestion = nearest(String(given), known);
    super(`No ${kind} "${given}".${suggestion === undefined ? '' : ` Did you mean "${suggestion}"?`}`);
    this.suggestion = suggestion;
  }
}

export function fail(message: string): never {
  throw new AnimtreeError(message);
}

export function checkFinite(what: string, value: number): void {
  if (!Number.isFinite(value)) fail(`${what} must be a finite number, not ${value}.`);
}

function nearest(given: string, known: Iterable<string>): string | undefined {
  let best: string | undefined;
  let least = Infinity;
  for (const name of known) {
    const distance = editDistance(given.toLowerCase(), name.toLowerCase());
    if (distance < least) [best, least] = [name, distance];
  }
  return best;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(a[i] !== b[j])));
    row = next;
  }
  return row[b.length];
}
