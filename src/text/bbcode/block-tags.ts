/** The tags that begin a paragraph. One that gives `undefined` is malformed, and stays text. */
import { Alignment, TextDirection } from '../enums.ts';
import type { ParagraphFormat, RunStyle, TextList } from './document.ts';
import type { Tag } from './tag.ts';

type BlockTag = (tag: Tag, around: ParagraphFormat, style: RunStyle) => Partial<ParagraphFormat> | undefined;

/** Options may be cut down to their first letter. Each list is in the order of its enum. */
const [ALIGNMENT_LETTERS, DIRECTION_LETTERS] = ['lcrf', 'alr'];
const ROMAN_NUMERALS = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function choice(letters: string, option: string | undefined, fallback: number): number {
  const index = option ? letters.indexOf(option[0]) : -1;
  return index < 0 ? fallback : index;
}

export function alignmentOf(tag: Tag, fallback: number): number {
  return choice(ALIGNMENT_LETTERS, tag.option('align'), fallback);
}

function roman(count: number): string {
  const [numeral, value] = ROMAN_NUMERALS.find(([, least]) => least <= count) ?? ['', 0];
  return numeral && numeral + roman(count - value);
}

/** After `z` comes `aa`. */
function letters(count: number): string {
  return count < 1 ? '' : letters(Math.floor((count - 1) / 26)) + (10 + ((count - 1) % 26)).toString(36);
}

/** The number of a list's latest item, after those of the lists around it. */
function numberOf(list: TextList | undefined): string {
  if (!list?.numbering) return '';
  const { numbering, prefix, items } = list;
  const kind = numbering.toLowerCase();
  const number = kind === 'a' ? letters(items.length) : kind === 'i' ? roman(items.length) : `${items.length}`;
  return `${prefix}${kind === numbering ? number : number.toUpperCase()}.`;
}

export function latestMarker(list: TextList): string {
  return `${numberOf(list) || list.bullet} `;
}

function aligned(alignment: number): BlockTag {
  return ({ isBare }) => (isBare ? { alignment } : undefined);
}

function listed(numbering: (tag: Tag) => string | undefined): BlockTag {
  return (tag, { indents, list }, style) => ({
    indents: [...indents, style],
    list: { numbering: numbering(tag), bullet: tag.option('bullet') ?? '•', prefix: numberOf(list), items: [] },
  });
}

export const BLOCK_TAGS: Record<string, BlockTag> = {
  left: aligned(Alignment.BEGIN),
  center: aligned(Alignment.CENTER),
  right: aligned(Alignment.END),
  fill: aligned(Alignment.FILL),
  p: (tag) => ({
    alignment: alignmentOf(tag, Alignment.BEGIN),
    direction: choice(DIRECTION_LETTERS, tag.option('direction', 'dir'), TextDirection.INHERITED),
    tabStops: tag.numbers('tab_stops'),
  }),
  indent: ({ isBare }, { indents }, style) => (isBare ? { indents: [...indents, style] } : undefined),
  ul: listed(() => undefined),
  ol: listed((tag) => tag.option('type') ?? '1'),
};
