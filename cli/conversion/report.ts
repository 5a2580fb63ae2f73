import type { Warning } from '../../importers/convert/asset.ts';
import { formatPlace } from '../../importers/errors.ts';
import { colorsFor, counted, EXAMPLES, examples, printable, printMessage } from '../terminal.ts';
import type { FileReport } from './batch.ts';

function describe(problem: Warning): string {
  return `${formatPlace(problem)}: ${problem.message}`;
}

function group(pairs: [key: string, names: string[]][]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const [key, names] of pairs) {
    const group = groups.get(key) ?? [];
    for (const name of names) group.push(name);
    groups.set(key, group);
  }
  return groups;
}

/** Each kind of note is printed once: with its nodes for one file, and with its files for several. */
function printNotes(reports: FileReport[]): void {
  const pairs = reports.flatMap(({ source, notes }) =>
    notes.map(({ message, nodes }): [string, string[]] => [message, reports.length > 1 ? [source] : nodes]),
  );
  for (const [message, names] of group(pairs)) printMessage('note', `${message} (${examples(names)}).`);
}

/** The lines for some warnings. What is said of many places, such as Git LFS pointers, is said once. */
export function groupWarnings(warnings: { place: string; message: string }[]): string[] {
  return [...group(warnings.map(({ place, message }) => [message, [place]]))].flatMap(([message, all]) => {
    const places = [...new Set(all)];
    if (places.length <= EXAMPLES) return places.map((place) => `${place}: ${message}`);
    return `${examples(places)}: ${message}`;
  });
}

/** A broken file that several scenes need is one error. */
function printErrors(reports: FileReport[]): void {
  const pairs = reports.flatMap(({ source, error }): [string, string[]][] =>
    error ? [[describe(error), error.file === source ? [] : [source]]] : [],
  );
  for (const [message, users] of group(pairs)) {
    printMessage('error', users.length > 0 ? `${message} Needed by ${examples(users)}.` : message);
  }
}

function summary(reports: FileReport[], copies: string[], warnings: number): string {
  const count = (status: FileReport['status']): number => reports.filter((report) => report.status === status).length;
  const { output } = reports.length === 1 ? reports[0] : {};
  const parts = [output ? `Wrote ${output}` : `Converted ${counted(count('converted'), 'file')}`];
  if (copies.length > 0) parts.push(`${counted(copies.length, 'media file')} copied`);
  if (count('skipped') > 0) parts.push(`${count('skipped')} skipped as not animated`);
  if (warnings > 0) parts.push(counted(warnings, 'warning'));
  if (count('failed') > 0) parts.push(`${count('failed')} failed`);
  return `${parts.join(', ')}.`;
}

/** Notes, warnings and errors go to standard error, and the summary to standard output. */
export function printReports(reports: FileReport[], copies: string[]): void {
  const warnings = new Set(reports.flatMap((report) => report.warnings.map(describe)));
  printNotes(reports);
  const placed = reports
    .flatMap((report) => report.warnings)
    .map((warning) => ({ ...warning, place: formatPlace(warning) }));
  for (const warning of groupWarnings(placed)) printMessage('warning', warning);
  printErrors(reports);
  const hasFailed = reports.some(({ status }) => status === 'failed');
  if (hasFailed && reports.length === 1) return;
  const { red, green } = colorsFor(process.stdout);
  process.stdout.write(`${(hasFailed ? red : green)(printable(summary(reports, copies, warnings.size)))}\n`);
}
