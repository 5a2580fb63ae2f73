import { relative } from 'node:path';
import picocolors from 'picocolors';
import { isWithin } from '../importers/disk.ts';
import { printable } from '../src/base/printable.ts';

export { printable };

type Colors = ReturnType<typeof picocolors.createColors>;

const LEVEL_COLORS = { error: 'red', warning: 'yellow', note: 'cyan' } as const;

/** Colours that apply only if the stream is a terminal that wants them. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return picocolors.createColors(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
}

/** One line on standard error, as in `warning: hero.tscn:4: …`. */
export function printMessage(level: keyof typeof LEVEL_COLORS, message: string): void {
  const colors = colorsFor(process.stderr);
  process.stderr.write(`${colors.bold(colors[LEVEL_COLORS[level]](`${level}:`))} ${printable(message)}\n`);
}

/** A path as the user would type it: relative if it is under the working folder. */
export function displayPath(path: string): string {
  return isWithin('.', path) ? relative('.', path) || '.' : path;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export const EXAMPLES = 3;

/** As in `a, b, c and 18 more`. */
export function examples(names: string[], count: number = EXAMPLES): string {
  const rest = names.length - count;
  return names.slice(0, count).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
