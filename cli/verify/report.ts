/** What `verify` prints about its runs. */
import { colorsFor, counted, printable, printMessage } from '../terminal.ts';
import type { Verdict } from './verdict.ts';

/** One seed's input is played twice: by the engine's frame with real nodes, and with the mixer advanced by hand. */
export interface RunVerdicts {
  seed: number;
  live: Verdict;
  manual: Verdict;
}

interface SeededVerdict {
  seed: number;
  verdict: Verdict;
}

const MOST_NAMES = 8;

export function print(line: string, color?: 'green' | 'red' | 'yellow'): void {
  process.stdout.write(`${color ? colorsFor(process.stdout)[color](printable(line)) : printable(line)}\n`);
}

function shown(value: unknown): string {
  const shorten = (_: string, item: unknown): unknown =>
    typeof item === 'number' ? Number(item.toPrecision(7)) : item;
  return JSON.stringify(value, shorten) ?? 'nothing';
}

function eachVerdict(runs: readonly RunVerdicts[]): SeededVerdict[] {
  return runs.flatMap(({ seed, live, manual }) => [live, manual].map((verdict) => ({ seed, verdict })));
}

function manner(verdict: Verdict): string {
  return verdict.case.frameLoop ? "in the engine's frame" : 'with the mixer advanced by hand';
}

export function firstDiffering(runs: readonly RunVerdicts[]): SeededVerdict | undefined {
  return eachVerdict(runs).find(({ verdict }) => verdict.outcome === 'differs');
}

/** Prints how one mixer's runs went, and returns whether it passed. */
export function reportMixer(path: string, runs: readonly RunVerdicts[]): boolean {
  for (const { seed, verdict } of eachVerdict(runs)) {
    const { outcome, difference, engineError } = verdict;
    if (outcome !== 'unclear') continue;
    const what = difference
      ? `the two part on frame ${difference.frame}, after an error of Godot's`
      : 'Godot could not play it';
    const cause = engineError ? `: ${engineError.message}` : '.';
    printMessage('warning', `${path}, seed ${seed}, ${manner(verdict)}: ${what}${cause}`);
  }
  const differing = firstDiffering(runs);
  const agreeing = runs.filter(({ live, manual }) => live.outcome === 'agrees' && manual.outcome === 'agrees');
  if (differing?.verdict.difference) {
    const { frame, what, expected, actual } = differing.verdict.difference;
    print(`${path} differs on frame ${frame} with seed ${differing.seed}: ${what}`, 'red');
    print(`  Godot:    ${shown(expected)}`);
    print(`  animtree: ${shown(actual)}`);
    print(`  This was ${manner(differing.verdict)}.`);
  } else if (agreeing.length > 0) {
    const verdicts = eachVerdict(agreeing).map(({ verdict }) => verdict);
    const channels = counted(new Set(verdicts.flatMap((one) => one.case.watch)).size, 'channel');
    const events = counted(
      verdicts.reduce((sum, { trace }) => sum + (trace?.events.length ?? 0), 0),
      'event',
    );
    const share = `${agreeing.length < runs.length ? `${agreeing.length} of ` : ''}${counted(runs.length, 'run')}`;
    print(`${path} agrees: ${share} of ${counted(verdicts[0].case.frames, 'frame')}, ${channels}, ${events}.`, 'green');
  } else print(`${path} could not be compared.`, 'yellow');
  return !differing && agreeing.length > 0;
}

/** Says what agreement does not vouch for. */
export function reportLimits(runs: readonly RunVerdicts[]): void {
  const writtenOnly = new Set(
    runs.flatMap(({ live, manual }) => {
      const compared = new Set(live.case.watch);
      return live.trace ? manual.case.watch.filter((channel) => !compared.has(channel)) : [];
    }),
  );
  print(
    'Not compared: what is drawn and heard, scripts, physics, particles, cameras, and the layout of text and pictures.',
  );
  if (writtenOnly.size === 0) return;
  const more = writtenOnly.size > MOST_NAMES ? ` and ${writtenOnly.size - MOST_NAMES} more` : '';
  const names = [...writtenOnly].slice(0, MOST_NAMES).join(', ');
  print(`Compared as the tracks write them, but not on real nodes: ${names}${more}.`);
}
