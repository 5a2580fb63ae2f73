/** The order of text that mixes directions: Unicode's algorithm for letters, digits and what lies between them. */
import { TextDirection } from './enums.ts';
import type { Glyph } from './glyph.ts';

const RIGHT_TO_LEFT = /[\p{Script=Hebr}\p{Script=Arab}\p{Script=Syrc}\p{Script=Thaa}\p{Script=Nkoo}]/u;
const BRACKETS = '()[]{}<>«»';

type Strength = 'left' | 'right' | 'number';

function strengthOf(cluster: string): Strength | undefined {
  if (/^\p{Nd}/u.test(cluster)) return 'number';
  if (!/^\p{L}/u.test(cluster)) return undefined;
  return RIGHT_TO_LEFT.test(cluster) ? 'right' : 'left';
}

/** The level of a paragraph as a whole. With no direction given, its first letter decides. */
export function baseLevel(text: string, direction: number): number {
  if (direction !== TextDirection.AUTO) return direction === TextDirection.RIGHT_TO_LEFT ? 1 : 0;
  return RIGHT_TO_LEFT.test(/\p{L}/u.exec(text)?.[0] ?? '') ? 1 : 0;
}

export function findLevels(clusters: readonly string[], base: number): number[] {
  const levels = clusters.map(() => base);
  if (base === 0 && !RIGHT_TO_LEFT.test(clusters.join(''))) return levels;
  const leftLevel = 2 * base;
  let followsRight = base === 1;
  let previous = -1;
  for (const [i, cluster] of clusters.entries()) {
    const strength = strengthOf(cluster);
    if (!strength) continue;
    // Digits read from left to right, but belong to the side of the letters before them.
    const isRight: boolean = strength === 'number' ? followsRight : strength === 'right';
    if (isRight === followsRight) levels.fill(isRight ? 1 : leftLevel, previous + 1, i);
    levels[i] = strength === 'right' ? 1 : isRight ? 2 : leftLevel;
    const isInNumber = previous === i - 2 && /^\p{Nd}[.,:/]\p{Nd}$/u.test(clusters.slice(i - 2, i + 1).join(''));
    if (isInNumber) levels[i - 1] = levels[i];
    followsRight = isRight;
    previous = i;
  }
  return levels;
}

function mirror<Item extends Glyph>(glyph: Item): Item {
  const index = glyph.level % 2 === 1 && glyph.text ? BRACKETS.indexOf(glyph.text) : -1;
  return index < 0 ? glyph : { ...glyph, text: BRACKETS[index ^ 1] };
}

/** The glyphs of one line from left to right. */
export function inVisualOrder<Item extends Glyph>(glyphs: readonly Item[], level = 0): readonly Item[] {
  if (glyphs.every((glyph) => glyph.level === 0)) return glyphs;
  const runs: Item[][] = [];
  for (const [i, glyph] of glyphs.entries()) {
    if (i > 0 && glyph.level > level && glyphs[i - 1].level > level) runs[runs.length - 1].push(glyph);
    else runs.push([glyph]);
  }
  const ordered = runs.map((run) => (run[0].level > level ? inVisualOrder(run, level + 1) : run.map(mirror)));
  return (level % 2 === 1 ? ordered.reverse() : ordered).flat();
}
