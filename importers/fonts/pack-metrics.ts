/** Packs a font's measurements into the small form that an asset holds. */
import type { MetricsJson } from '../../src/text/metrics.ts';

/** Lengths are in font units. */
export interface Measurements {
  sizes: MetricsJson['sizes'];
  /** By code point. */
  advances: Map<number, number>;
  clusters: Map<string, number>;
  /** By the first of a pair, then by the second. */
  kerning: Map<string, Map<string, number>>;
}

function packAdvances(byCodePoint: Map<number, number>): Pick<MetricsJson, 'coverage' | 'advances'> {
  const coverage: number[] = [];
  const advances: number[] = [];
  let next = 0;
  let previous: number | undefined;
  for (const [codePoint, stored] of [...byCodePoint].sort(([a], [b]) => a - b)) {
    const advance = Math.max(stored, 0);
    if (codePoint > next || coverage.length === 0) coverage.push(codePoint - next, 0);
    coverage[coverage.length - 1]++;
    if (advance !== previous) advances.push(advance);
    else if (advances[advances.length - 1] < 0) advances[advances.length - 1]--;
    else advances.push(-1);
    next = codePoint + 1;
    previous = advance;
  }
  return { coverage, advances };
}

/** Puts together the members that have the same amounts. */
function classesOf(members: Iterable<string>, amountsOf: (member: string) => number[]): string[][] {
  const classes = new Map<string, string[]>();
  for (const member of members) {
    const key = amountsOf(member).join();
    const alike = classes.get(key) ?? [];
    classes.set(key, alike);
    alike.push(member);
  }
  return [...classes.values()];
}

export function packMetrics({ sizes, advances, clusters, kerning }: Measurements): MetricsJson {
  const amount = (first: string, second: string): number => kerning.get(first)?.get(second) ?? 0;
  const seconds = [...new Set([...kerning.values()].flatMap((row) => [...row.keys()]))];
  const kernsFirst = classesOf(kerning.keys(), (first) => seconds.map((second) => amount(first, second)));
  const kernsSecond = classesOf(seconds, (second) => kernsFirst.map(([first]) => amount(first, second)));
  return {
    sizes,
    ...packAdvances(advances),
    clusters: [...clusters.keys()],
    clusterAdvances: [...clusters.values()],
    kernsFirst,
    kernsSecond,
    kerning: kernsFirst.flatMap(([first]) => kernsSecond.map(([second]) => amount(first, second))),
  };
}

export function setKerning(kerning: Measurements['kerning'], first: string, second: string, amount: number): void {
  if (amount !== 0) kerning.set(first, (kerning.get(first) ?? new Map()).set(second, amount));
}
