/**
 * Asks Godot's Expression class, and writes test/fixtures/expressions.json.
 *
 *     GODOT=path/to/godot npx tsx test/godot/expressions/record.ts [seed] [number of random expressions]
 */

import { writeFileSync } from 'node:fs';
import { askGodot } from '../ask.ts';
import { binaryOperators, operands, sources } from './sources.ts';

/** Why there is no value, or else its truth and the value. Objects and containers are null. */
type Result = 'syntax' | 'fails' | [boolean, unknown];

function decodeNumber(_key: string, value: { bytes?: string } | null): unknown {
  if (!value?.bytes) return value;
  const number = Buffer.from(value.bytes, 'hex').readDoubleLE();
  return Number.isFinite(number) ? number : String(number);
}

function ask(expressions: string[]): Result[] {
  return JSON.parse(askGodot(new URL('record.gd', import.meta.url), 'sources.json', expressions), decodeNumber);
}

const [seed = 1, count = 250] = process.argv.slice(2).map(Number);
const singles = sources(seed, count);
const pairs = binaryOperators.flatMap((operator) =>
  operands.flatMap((a) => operands.map((b) => `${a} ${operator} ${b}`)),
);
const results = ask([...singles, ...pairs]);

const cases = Object.fromEntries(singles.map((source, i) => [source, results[i]]));
// An operator's row has a letter for each pair of operands: true, false, or a dot where it fails.
const letters = results.slice(singles.length).map((result) => (Array.isArray(result) ? (result[0] ? 't' : 'f') : '.'));
const table = Object.fromEntries(
  binaryOperators.map((operator) => [operator, letters.splice(0, operands.length ** 2).join('')]),
);

const lines = (entries: object): string =>
  Object.entries(entries)
    .map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`)
    .join(',\n');
writeFileSync(
  new URL('../../fixtures/expressions.json', import.meta.url),
  `{"operands": ${JSON.stringify(operands)},\n"table": {\n${lines(table)}},\n"cases": {\n${lines(cases)}}}\n`,
);
