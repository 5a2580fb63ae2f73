import type { Value } from '../values/value.ts';

/** What conversion reads from a font, so that layout needs neither the file nor a browser. Lengths are in font units. */
export interface MetricsJson {
  /** The units per em, the ascent, the descent, and the underline's depth and thickness. */
  sizes: number[];
  /** The code points that have a glyph, as pairs: how many to skip, and how many follow. */
  coverage: number[];
  /** The advance of each of them. A negative number repeats the one before it so many times. */
  advances: number[];
  /** Ligatures, and words in scripts whose letters join. */
  clusters: string[];
  clusterAdvances: number[];
  /** Classes of characters and ligatures that kern alike, before and after their neighbour. */
  kernsFirst: string[][];
  kernsSecond: string[][];
  /** A row for each class of `kernsFirst`, with a column for each of `kernsSecond`. */
  kerning: number[];
}

function listOf<Item>(value: unknown, type: 'number' | 'string'): Item[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === type) : [];
}

function classIndices(classes: string[][]): Map<string, number> {
  return new Map(classes.flatMap((members, index) => members.map((member) => [member, index] as const)));
}

const LAST_CODE_POINT = 0x10ffff;

function unpackAdvances({ coverage, advances }: MetricsJson): Map<string, number> {
  const unpacked = new Map<string, number>();
  let [codePoint, next, advance, repeats] = [0, 0, 0, 0];
  for (let i = 0; i < coverage.length; i += 2) {
    codePoint += coverage[i] >>> 0;
    for (const end = Math.min(codePoint + coverage[i + 1], LAST_CODE_POINT + 1); codePoint < end; codePoint++) {
      if (repeats <= 0 && advances[next] < 0) repeats = -advances[next++];
      if (repeats-- <= 0) advance = advances[next++] ?? 0;
      unpacked.set(String.fromCodePoint(codePoint), advance);
    }
  }
  return unpacked;
}

/** A font's measurements, unpacked for look-up by text. */
export class Metrics {
  readonly unitsPerEm: number;
  readonly ascent: number;
  readonly descent: number;
  readonly underlinePosition: number;
  readonly underlineThickness: number;
  /** By character, ligature or joined word. */
  readonly advances: ReadonlyMap<string, number>;
  readonly #rows: Map<string, number>;
  readonly #columns: Map<string, number>;
  readonly #json: MetricsJson;

  constructor(json: MetricsJson) {
    const [unitsPerEm, ascent = 0, descent = 0, underlinePosition = 0, underlineThickness = 0] = json.sizes;
    this.unitsPerEm = unitsPerEm || 1;
    this.ascent = ascent;
    this.descent = descent;
    this.underlinePosition = underlinePosition;
    this.underlineThickness = underlineThickness;
    const advances = unpackAdvances(json);
    for (const [i, cluster] of json.clusters.entries()) advances.set(cluster, json.clusterAdvances[i] ?? 0);
    this.advances = advances;
    this.#rows = classIndices(json.kernsFirst);
    this.#columns = classIndices(json.kernsSecond);
    this.#json = json;
  }

  /** Reads the `metrics` property of a font's resource. */
  static from(value: Value | undefined): Metrics | undefined {
    if (!(value instanceof Map)) return undefined;
    const numbers = (name: keyof MetricsJson): number[] => listOf(value.get(name), 'number');
    const classes = (name: keyof MetricsJson): string[][] =>
      [value.get(name) ?? []].flat().map((members) => listOf(members, 'string'));
    return new Metrics({
      sizes: numbers('sizes'),
      coverage: numbers('coverage'),
      advances: numbers('advances'),
      clusters: listOf(value.get('clusters'), 'string'),
      clusterAdvances: numbers('clusterAdvances'),
      kernsFirst: classes('kernsFirst'),
      kernsSecond: classes('kernsSecond'),
      kerning: numbers('kerning'),
    });
  }

  kerning(first: string, second: string): number {
    const row = this.#rows.get(first);
    const column = this.#columns.get(second);
    if (row === undefined || column === undefined) return 0;
    return this.#json.kerning[row * this.#json.kernsSecond.length + column] ?? 0;
  }
}
