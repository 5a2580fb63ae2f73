/** Turns a paragraph into glyphs: it picks a face for each cluster, forms ligatures, and finds the advances. */
import { baseLevel, findLevels } from './bidi.ts';
import { findBreaks, SOFT_HYPHEN } from './break-opportunities.ts';
import { countCharacters, needsShaping, splitClusters } from './clusters.ts';
import { TextDirection } from './enums.ts';
import { browser, type Face } from './face.ts';
import type { Font } from './font.ts';
import { type Glyph, missingBoxSize, type TextSpan } from './glyph.ts';

type DraftGlyph<Span extends TextSpan> = { -readonly [Key in keyof Glyph<Span>]: Glyph<Span>[Key] };

export const LONGEST_LIGATURE = 3;

const SPACE = /^[\s\u0085\u200b]/;
const WIDTHLESS = /^[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029]/u;
const EMOJI = /\p{Emoji_Presentation}|\ufe0f/u;
/** In ems, for a character that neither the font nor a browser can measure. */
const ESTIMATES: [RegExp, number][] = [
  [/\p{M}/u, 0],
  [EMOJI, 1.25],
  [/[\u2003\u2e80-\ud7af\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3ffff}]/u, 1],
];
const USUAL_ESTIMATE = 0.55;

function firstCharacter(cluster: string): string {
  return String.fromCodePoint(cluster.normalize().codePointAt(0) ?? 0);
}

export function faceWith(font: Font, cluster: string): Face | undefined {
  const first = firstCharacter(cluster);
  return font.faces.find(({ metrics, isSystem }) => isSystem || metrics.advances.has(first));
}

function estimate({ metrics }: Face, character: string): number {
  const ems = ESTIMATES.find(([pattern]) => pattern.test(character))?.[1] ?? USUAL_ESTIMATE;
  return metrics.advances.get(character) ?? ems * metrics.unitsPerEm;
}

/** The cluster's advance in font units, before kerning. */
export function unitsOf(face: Face, cluster: string): number {
  if (WIDTHLESS.test(cluster)) return 0;
  const { advances, unitsPerEm } = face.metrics;
  const isPlain = !needsShaping(cluster) && !EMOJI.test(cluster);
  const baked = advances.get(cluster) ?? (isPlain ? advances.get(firstCharacter(cluster)) : undefined);
  if (baked !== undefined && !face.isSystem) return baked;
  if (cluster === '\u00a0') return unitsOf(face, ' ');
  const measured = browser.measurer?.width(face, cluster);
  if (measured !== undefined) return measured * unitsPerEm;
  const characters = needsShaping(cluster) ? [...cluster] : [EMOJI.test(cluster) ? '😀' : firstCharacter(cluster)];
  return characters.reduce((sum, character) => sum + estimate(face, character), 0);
}

export function spaceWidth(font: Font, size: number): number {
  const face = faceWith(font, ' ') ?? font.faces[0];
  const exact = face.toPixels(unitsOf(face, ' '), size) + face.extraAdvance(size);
  return (face.roundsAdvances(size) ? Math.round(exact) : exact) + face.spacing.space;
}

function kindOf(text: string, { font, box }: TextSpan, face: Face | undefined): Glyph['kind'] {
  if (box) return 'box';
  if (SPACE.test(text) || WIDTHLESS.test(text)) return 'space';
  return face || font.allowsSystemFallback ? 'ink' : 'missing';
}

function draft<Span extends TextSpan>(spans: readonly Span[]): DraftGlyph<Span>[] {
  const glyphs: DraftGlyph<Span>[] = [];
  let start = 0;
  for (const span of spans) {
    const clusters = splitClusters(span.text);
    for (let i = 0, count = 1; i < clusters.length; i += count) {
      const found = WIDTHLESS.test(clusters[i]) ? undefined : faceWith(span.font, clusters[i]);
      const face = found ?? span.font.faces[0];
      const join = (): string => clusters.slice(i, i + count).join('');
      count = Math.min(LONGEST_LIGATURE, clusters.length - i);
      while (count > 1 && !face.metrics.advances.has(join())) count--;
      const text = join();
      const end = start + (span.box?.length ?? countCharacters(text));
      glyphs.push({ text, start, end, span, face, kind: kindOf(text, span, found), advance: 0, level: 0 });
      start = end;
    }
  }
  return glyphs;
}

function shareRun(glyph: Glyph, next: Glyph | undefined): next is Glyph {
  return next?.span === glyph.span && next.face === glyph.face;
}

function exactAdvance(glyph: Glyph, next: Glyph | undefined): number {
  const { face, text, kind, span } = glyph;
  if (span.box) return span.box.width;
  if (kind === 'missing') return missingBoxSize(text, span.size)[0];
  if (WIDTHLESS.test(text)) return 0;
  const kerning = shareRun(glyph, next) ? face.toPixels(face.metrics.kerning(text, next.text), span.size) : 0;
  return face.toPixels(unitsOf(face, text), span.size) + kerning + face.extraAdvance(span.size);
}

/** Where advances are whole pixels, what is rounded off one is carried to the next, up to the end of the word. */
function setAdvances(glyphs: DraftGlyph<TextSpan>[]): void {
  let remainder = 0;
  for (const [i, glyph] of glyphs.entries()) {
    const { face, span, kind } = glyph;
    const exact = exactAdvance(glyph, glyphs[i + 1]);
    if (kind === 'space' || !shareRun(glyph, glyphs[i - 1]) || !face.keepsRemainders) remainder = 0;
    glyph.advance = kind !== 'box' && face.roundsAdvances(span.size) ? Math.round(exact + remainder) : exact;
    remainder += exact - glyph.advance;
  }
  const last = glyphs.findLastIndex(({ advance }) => advance !== 0);
  for (const [i, glyph] of glyphs.entries()) {
    const { kind, face, advance, span } = glyph;
    const isAtEnd = i === last && span === glyphs[glyphs.length - 1].span;
    if (isAtEnd || advance === 0 || kind === 'box' || kind === 'missing') continue;
    glyph.advance += (kind === 'space' && face.spacing.space) || face.spacing.glyph;
  }
}

/** Lines end only at spaces, so any other place where one may end gets a space with no width, as in Godot. */
function withBreaks<Span extends TextSpan>(glyphs: DraftGlyph<Span>[]): Glyph<Span>[] {
  const breaks = findBreaks(glyphs.map(({ text }) => text));
  return glyphs.flatMap((glyph, i): Glyph<Span>[] => {
    const lineBreak = breaks[i];
    // Godot keeps a picture together with the word that follows it.
    if (!lineBreak || glyph.kind === 'box') return [glyph];
    if (glyph.kind === 'space' || glyph.text === SOFT_HYPHEN) return [{ ...glyph, lineBreak }];
    return [glyph, { ...glyph, text: '', kind: 'space', advance: 0, lineBreak }];
  });
}

/** The glyphs of a paragraph, in reading order. */
export function shape<Span extends TextSpan>(
  spans: readonly Span[],
  direction: number = TextDirection.AUTO,
): Glyph<Span>[] {
  const glyphs = draft(spans);
  const clusters = glyphs.map(({ text }) => text);
  const levels = findLevels(clusters, baseLevel(clusters.join(''), direction));
  for (const [i, glyph] of glyphs.entries()) glyph.level = levels[i];
  setAdvances(glyphs);
  return withBreaks(glyphs);
}

/** A glyph that layout adds beside another, such as an ellipsis or a hyphen. */
export function extraGlyph<Span extends TextSpan>(text: string, beside: Glyph<Span>): Glyph<Span> {
  const { font, size } = beside.span;
  const face = faceWith(font, text) ?? font.faces[0];
  const exact = face.toPixels(unitsOf(face, text), size) + face.extraAdvance(size);
  const advance = face.roundsAdvances(size) ? Math.round(exact) : exact;
  return { ...beside, text, face, advance, kind: text === ' ' ? 'space' : 'ink', lineBreak: undefined };
}
