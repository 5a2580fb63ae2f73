import type { AssetJson } from '../src/format/schema.ts';

const SHORT_LINE = 100;
/** In a track, these hold its keys. */
const KEY_LISTS = new Set(['times', 'transitions', 'values']);

function isPrimitive(value: unknown): boolean {
  return typeof value !== 'object' || value === null;
}

function isNumeric(value: unknown): boolean {
  return typeof value === 'number' || (Array.isArray(value) && value.every(isNumeric));
}

function block(open: string, items: string[], close: string, indent: string): string {
  const length = items.reduce((sum, item) => sum + item.length + 2, indent.length);
  if (length <= SHORT_LINE && !items.some((item) => item.includes('\n'))) return open + items.join(', ') + close;
  const inner = `\n${indent}  `;
  return `${open}${inner}${items.join(`,${inner}`)}\n${indent}${close}`;
}

function format(value: unknown, indent: string): string {
  if (isPrimitive(value) || isNumeric(value)) return JSON.stringify(value);
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    return block(
      '[',
      value.map((item) => format(item, inner)),
      ']',
      indent,
    );
  }
  const entries = Object.entries(value as object).filter(([, item]) => item !== undefined);
  const members = entries.map(
    ([key, item]) =>
      `${JSON.stringify(key)}: ${KEY_LISTS.has(key) && 'times' in (value as object) ? JSON.stringify(item) : format(item, inner)}`,
  );
  return block('{', members, '}', indent);
}

export function stringifyJson(json: object): string {
  return `${format(json, '')}\n`;
}

/** An asset as readable JSON: indented, with whatever is short, all numbers, or a track's keys on one line. */
export function stringifyAsset(asset: AssetJson): string {
  return stringifyJson(asset);
}
