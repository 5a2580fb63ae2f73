import type { Face } from './face.ts';
import type { Font } from './font.ts';

/** Something that flows with the text as one character, such as a picture. */
export interface InlineBox {
  readonly width: number;
  readonly height: number;
  /** How many characters it counts for. */
  readonly length: number;
  /** The point of the box that is aligned, as a share of its height from the top. */
  readonly anchor: number;
  /** The part of the text's line that the point is put on. */
  readonly target: 'top' | 'center' | 'baseline' | 'bottom';
}

/** A stretch of text in one font. */
export interface TextSpan {
  readonly text: string;
  readonly font: Font;
  readonly size: number;
  /** Takes the place of the text, which must be one character. */
  readonly box?: InlineBox;
}

/** A cluster of characters that is drawn as one picture, with the room that it takes. */
export interface Glyph<Span extends TextSpan = TextSpan> {
  /** Empty for the marker of a place between two glyphs where a line may break. */
  readonly text: string;
  /** The range of its characters in the paragraph. */
  readonly start: number;
  readonly end: number;
  readonly span: Span;
  readonly face: Face;
  readonly kind: 'ink' | 'space' | 'missing' | 'box';
  readonly advance: number;
  /** Whether a line may, or must, end after it. */
  readonly lineBreak?: 'soft' | 'hard';
  /** Its bidirectional level, which is odd where text runs from right to left. */
  readonly level: number;
}

export function widthOf(glyphs: readonly Glyph[]): number {
  return glyphs.reduce((sum, { advance }) => sum + advance, 0);
}

/** The size of the box that Godot draws, around its number, for a character that no font has. */
export function missingBoxSize(text: string, size: number): [width: number, height: number] {
  const bytes = Math.ceil((text.codePointAt(0) ?? 0).toString(16).length / 2);
  const unit = Math.max(Math.round(size / 15), 1);
  return [4 * (bytes + 1) * unit, 15 * unit];
}
