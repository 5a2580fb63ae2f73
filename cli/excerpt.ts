import type { Place } from '../importers/index.ts';

const LINES_BEFORE = 2;
const WIDTH = 120;

/** The numbered lines that lead up to a place in a text, with a mark under its column. */
export function excerpt(text: string, { line = 1, column }: Place): string {
  const first = Math.max(line - LINES_BEFORE, 1);
  const skipped = Math.max((column ?? 0) - WIDTH / 2, 0);
  const margin = (label: number | ''): string => `${`${label}`.padStart(`${line}`.length)} | `;
  const lines = text
    .split(/\r?\n/, line)
    .slice(first - 1)
    .map((content, i) => margin(first + i) + content.slice(skipped, skipped + WIDTH).replaceAll('\t', ' '));
  return [...lines, ...(column ? [`${margin('')}${'^'.padStart(column - skipped)}`] : [])].join('\n');
}
