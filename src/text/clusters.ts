/** Splits text into the pieces that are measured and drawn as one. */

/** Scripts whose letters change with their neighbours. The browser shapes them, so a whole word is one cluster. */
const JOINING_SCRIPTS = 'Arab Syrc Nkoo Thaa Mong Tibt Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh';
/** Scripts that also leave no spaces between their words. */
const UNSPACED_SCRIPTS = 'Thai Laoo Khmr Mymr';

function anyOf(scripts: string): string {
  return `[${scripts.replace(/(\w+) ?/g, '\\p{Script=$1}')}]`;
}

function wordOf(scripts: string, longest: number): string {
  const letter = `(?=\\p{L})${anyOf(scripts)}`;
  return `${letter}(?:${letter}|[\\p{M}\\u200c\\u200d\\u0640]){0,${longest}}`;
}

const MARKS = '[\\p{M}\\p{Emoji_Modifier}\\u{e0020}-\\u{e007f}]{0,16}';
const FLAG = '\\p{Regional_Indicator}{2}';
const CHARACTER = `.${MARKS}(?:\\u200d\\p{Extended_Pictographic}${MARKS}){0,8}`;
const CLUSTER = new RegExp(
  [wordOf(JOINING_SCRIPTS, 40), wordOf(UNSPACED_SCRIPTS, 400), FLAG, CHARACTER].join('|'),
  'gsu',
);
const SHAPED = new RegExp(`^${anyOf(`${JOINING_SCRIPTS} ${UNSPACED_SCRIPTS}`)}`, 'u');
const UNSPACED = new RegExp(`^${anyOf(UNSPACED_SCRIPTS)}`, 'u');

let words: Intl.Segmenter | undefined;

export function needsShaping(cluster: string): boolean {
  return SHAPED.test(cluster);
}

export function isUnspaced(cluster: string): boolean {
  return UNSPACED.test(cluster);
}

/** Each cluster is a character with its marks, an emoji sequence, or a word that needs shaping. */
export function splitClusters(text: string): string[] {
  return (text.match(CLUSTER) ?? []).flatMap((cluster) => {
    if (!isUnspaced(cluster)) return cluster;
    words ??= new Intl.Segmenter(undefined, { granularity: 'word' });
    return Array.from(words.segment(cluster), ({ segment }) => segment);
  });
}

/** Godot counts characters by code point. */
export function countCharacters(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

export function firstCharacters(text: string, count: number): string {
  return Array.from(text).slice(0, count).join('');
}
