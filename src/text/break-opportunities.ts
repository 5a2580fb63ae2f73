/** Where a line may end: the rules of Unicode's line breaking algorithm that the text of games meets. */
import { isUnspaced } from './clusters.ts';

export const SOFT_HYPHEN = '\u00ad';
export const ZERO_WIDTH_SPACE = '\u200b';
export const OBJECT = '\ufffc';

const NEWLINE = /^[\n-\r\u0085\u2028\u2029]/;
const GLUE = /^[\u00a0\u2007\u2011\u202f\u2060\ufeff]/;
/** These stay with what comes before them, even across spaces. */
const CLOSING = /^[ \u200b!?,.:;/\p{Pe}、。，．！？]/u;
const OPENING = /^[\p{Ps}¡¿]/u;
const QUOTE = /^["'\p{Pi}\p{Pf}]/u;
const DASH = /^[-\t|\u00ad\u2010\u2012\u2013\u1680\u2000-\u200a\u205f\u3000\u0964\u0965]/;
const NO_START = /^[…‥・：；々〜゛゜ゝゞヽヾ]/;
/** These allow a break on both sides. */
const WIDE =
  /^[\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff9f\u{20000}-\u{3ffff}\ufffc—\p{Emoji_Presentation}]/u;
const DIGIT = /^\p{Nd}/u;
const LETTER = /^\p{L}/u;

/** A rule gives whether two neighbours may be parted, or nothing if it leaves that to the rules after it. */
type BreakRule = (before: string, after: string, beforeSpaces: string) => boolean | undefined;

const never = (applies: boolean): false | undefined => (applies ? false : undefined);
const always = (applies: boolean): true | undefined => applies || undefined;

const RULES: BreakRule[] = [
  (_, after) => never(NEWLINE.test(after) || after === ' ' || after === ZERO_WIDTH_SPACE),
  (_before, _after, beforeSpaces) => always(beforeSpaces === ZERO_WIDTH_SPACE),
  (before, after) => never(GLUE.test(before) || (GLUE.test(after) && before !== ' ')),
  (_, after, beforeSpaces) => never(CLOSING.test(after) || OPENING.test(beforeSpaces)),
  (before) => always(before === ' '),
  (before, after) => never(QUOTE.test(before) || QUOTE.test(after) || DASH.test(after) || NO_START.test(after)),
  (before, after) => never((before === '-' || before === '/') && DIGIT.test(after)),
  (before, after) => never(before === '—' && after === '—'),
  (before) => always(DASH.test(before) || /^[!?/…}]/.test(before)),
  (before, after) => always(WIDE.test(before) || WIDE.test(after)),
  (before, after) => always(isUnspaced(before) && isUnspaced(after)),
  (before, after) => always(/^[,.:;)\]]/.test(before) && OPENING.test(after)),
];

/** For each cluster, whether a line may or must end after it. */
export function findBreaks(clusters: readonly string[]): ('soft' | 'hard' | undefined)[] {
  let beforeSpaces = '';
  return clusters.map((before, i) => {
    const after = clusters[i + 1];
    if (before !== ' ') beforeSpaces = before;
    if (NEWLINE.test(before)) return before === '\r' && after === '\n' ? undefined : 'hard';
    if (after === undefined) return /^[\s\u200b]/.test(before) ? 'soft' : undefined;
    // A hyphen that starts a word, as in "-x", is part of it.
    if (before === '-' && (clusters[i - 1] ?? ' ') === ' ' && LETTER.test(after)) return undefined;
    for (const rule of RULES) {
      const mayBreak = rule(before, after, beforeSpaces);
      if (mayBreak !== undefined) return mayBreak ? 'soft' : undefined;
    }
    return undefined;
  });
}
