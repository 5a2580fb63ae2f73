/** A seeded source of choices, so that a run can be repeated. */
export class Chance {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** A whole number from 0 up to `limit`, which it never reaches. */
  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** Applies a mutation one to four times. */
  repeat<Input>(input: Input, mutate: (input: Input, chance: Chance) => Input): Input {
    let result = input;
    for (let left = this.pick([1, 1, 1, 2, 2, 3, 4]); left > 0; left--) result = mutate(result, this);
    return result;
  }
}

const NUMBERS = [0, 1, -1, 2, 3, 64, 255, 0.5, 1e-9, 65536, 2 ** 31 - 1, -(2 ** 31), 2 ** 32, 1e39, 1e308];
const NAMES = [
  '',
  '.',
  '..',
  '../..',
  '%',
  ':',
  '/',
  'a:b:c',
  'Start',
  'End',
  'output',
  'RESET',
  '__proto__',
  'constructor',
  'res://../a',
  '\ud800',
];
const NUMBER_TOKENS = [...NUMBERS.map(String), 'nan', 'inf', '-inf', '1e999', '9'.repeat(400)];
const VALUE_TOKENS = [
  'null',
  'true',
  '[]',
  '{}',
  '[[]]',
  '{1: 2}',
  'Vector2(nan, 0)',
  'PackedByteArray("AA==")',
  '""',
  '-1',
];
const TOKEN = /"[^"\n]*"|-?\d[\d.]*|\w+|\s+|[^\w\s]/g;

/** Puts a like token for a token, which mostly keeps the syntax whole and so reaches what lies behind the parser. */
function swapToken(text: string, chance: Chance): string {
  const tokens: string[] = text.match(TOKEN) ?? [''];
  const kind = chance.pick([/^"./, /^"./, /^-?\d/, /^-?\d/, /^[a-z]/i, /^[^\w\s"]/]);
  const alike = [...tokens.keys()].filter((at) => kind.test(tokens[at]));
  if (alike.length === 0) return text + chance.pick(tokens);
  const at = chance.pick(alike);
  const odd = tokens[at].startsWith('"') ? JSON.stringify(chance.pick(NAMES)) : chance.pick(NUMBER_TOKENS);
  return tokens.with(at, chance.below(2) ? tokens[chance.pick(alike)] : odd).join('');
}

function changeLine(text: string, chance: Chance): string {
  const lines = text.split('\n');
  const at = chance.below(lines.length);
  const other = chance.pick(lines);
  const value = chance.below(2) ? other.split(' = ').at(-1) : chance.pick(VALUE_TOKENS);
  const replacement = chance.pick([[], [other], [lines[at], other], [`${lines[at].split(' = ')[0]} = ${value}`]]);
  return lines.toSpliced(at, 1, ...replacement).join('\n');
}

function changeSpan(text: string, chance: Chance): string {
  const start = chance.below(text.length);
  const end = start + 1 + chance.below(12);
  const [before, span, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  const character = String.fromCharCode(chance.below(160));
  return before + chance.pick(['', after, character + span + after, span.repeat(chance.pick([2, 500])) + after]);
}

export function mutateText(text: string, chance: Chance): string {
  return chance.pick([swapToken, swapToken, changeLine, changeLine, changeSpan])(text, chance);
}

export function mutateBytes(bytes: Uint8Array, chance: Chance): Uint8Array {
  if (bytes.length < 8 || chance.below(30) === 0) return bytes.subarray(0, chance.below(bytes.length));
  const copy = new Uint8Array(bytes);
  const view = new DataView(copy.buffer);
  const [at, from] = [chance.below(copy.length - 3), chance.below(copy.length)];
  chance.pick<() => void>([
    () => view.setUint8(at, copy[at] ^ (1 << chance.below(8))),
    () => view.setUint8(at, chance.below(64)),
    () => view.setInt32(at, chance.pick(NUMBERS), true),
    () => view.setFloat32(at, chance.pick([NaN, Infinity, ...NUMBERS]), true),
    () => copy.copyWithin(at, from, from + chance.below(24)),
  ])();
  return copy;
}

type Container = Record<string, unknown>;

function slotsOf(json: unknown, slots: [Container, string][] = []): [Container, string][] {
  if (typeof json !== 'object' || json === null) return slots;
  for (const [key, value] of Object.entries(json)) {
    slots.push([json as Container, key]);
    // The class table is most of a small asset, and would draw most of the mutations.
    if (key !== 'defaults') slotsOf(value, slots);
  }
  return slots;
}

/** Without a new name the member is gone. */
function rename(holder: Container, key: string, name: string | undefined): void {
  const member = { value: holder[key], enumerable: true, writable: true, configurable: true };
  delete holder[key];
  if (name !== undefined) Object.defineProperty(holder, name, member);
}

/** Changes one member in place: mostly to another value of its type, which the schema lets through. */
export function mutateJson(json: unknown, chance: Chance): unknown {
  const slots = slotsOf(json);
  const [holder, key] = chance.pick(slots);
  const value = holder[key];
  const alike = slots.map(([other, name]) => other[name]).filter((other) => typeof other === typeof value);
  const odd =
    typeof value === 'number' ? NUMBERS : typeof value === 'string' ? NAMES : [null, [], {}, true, false, 0, ''];
  const replacement = structuredClone(chance.pick<unknown>(chance.below(2) ? alike : odd));
  if (chance.below(4) > 0) holder[key] = replacement;
  else if (Array.isArray(holder)) holder.splice(Number(key), 1, ...chance.pick([[], [value, structuredClone(value)]]));
  else rename(holder, key, chance.below(2) ? chance.pick(NAMES) : undefined);
  return json;
}
