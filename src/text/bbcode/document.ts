/** What BBCode says, before a theme and a width give it a shape. What is left out here is the theme's to decide. */
import type { Resource } from '../../values/value.ts';
import type { InlineBox } from '../glyph.ts';
import type { Rgba } from './color.ts';
import type { TextEffect } from './effects.ts';

/** The start of the names of a theme's font and font size, as in `bold_font_size`. */
export type FontRole = 'normal' | 'bold' | 'italics' | 'bold_italics' | 'mono';

export interface FontChoice {
  readonly role: FontRole;
  readonly resource?: Resource;
  readonly size?: number;
  /** Properties of a FontVariation. */
  readonly variation?: Readonly<Record<string, number | number[]>>;
}

export interface RunStyle {
  readonly font: FontChoice;
  readonly isBold?: boolean;
  readonly isItalic?: boolean;
  /** Wins over the size of the font. */
  readonly size?: number;
  readonly color?: Rgba;
  readonly outlineSize?: number;
  readonly outlineColor?: Rgba;
  readonly background?: Rgba;
  readonly foreground?: Rgba;
  /** With no colour of its own, a line has that of the text. */
  readonly underline?: { readonly color?: Rgba };
  readonly strikethrough?: { readonly color?: Rgba };
  readonly link?: { readonly target: string; readonly isUnderlined: boolean };
  readonly hasHint?: boolean;
  /** The innermost comes first. */
  readonly effects: readonly TextEffect[];
}

export interface TextList {
  /** `1`, `a`, `A`, `i` or `I`. A list with none has bullets. */
  readonly numbering?: string;
  readonly bullet: string;
  /** The numbers of the lists around it, as in `2.1.`. */
  readonly prefix: string;
  readonly items: RichParagraph[];
}

export interface ParagraphFormat {
  readonly alignment?: number;
  readonly direction?: number;
  readonly tabStops?: readonly number[];
  /** For each level of indentation, the style whose spaces measure it. */
  readonly indents: readonly RunStyle[];
  readonly list?: TextList;
}

export interface BoxLength {
  readonly amount: number;
  readonly isPercent: boolean;
}

export type BoxAlignment = Pick<InlineBox, 'anchor' | 'target'>;

export interface InlinePicture {
  /** A horizontal rule has none. */
  readonly texture?: Resource;
  /** One that is 0 follows from the other, or from the texture. */
  readonly size: readonly BoxLength[];
  readonly region?: readonly number[];
  readonly color?: Rgba;
  readonly alignment: BoxAlignment;
}

export interface TableCell {
  readonly paragraphs: RichParagraph[];
  /** Its column's share of spare room. */
  readonly expand?: number;
  readonly shrinks: boolean;
  /** For odd and for even rows. */
  readonly backgrounds: readonly (Rgba | undefined)[];
  readonly border?: Rgba;
  /** Left, top, right and bottom. */
  readonly padding: readonly number[];
}

export interface InlineTable {
  readonly columnCount: number;
  readonly alignment: BoxAlignment;
  readonly cells: TableCell[];
}

export interface TextRun {
  text: string;
  /** In characters, which for a table are those of its cells. */
  length: number;
  readonly style: RunStyle;
  readonly picture?: InlinePicture;
  readonly table?: InlineTable;
}

export interface RichParagraph {
  /** It is that of the place of the paragraph's first tag or character. An empty paragraph may have none. */
  format?: ParagraphFormat;
  /** The bullet or number before it. */
  marker?: string;
  /** How many characters come before it. */
  readonly offset: number;
  readonly runs: TextRun[];
}

export interface RichDocument {
  readonly paragraphs: readonly RichParagraph[];
  readonly characterCount: number;
  /** The text without its tags. */
  readonly plainText: string;
  /** Whether it has an effect that changes with time. */
  readonly isAnimated: boolean;
}

/** What a text can ask of its surroundings. */
export interface BbcodeHost {
  /** The resource that a tag names by its path. */
  find(path: string, type: 'Font' | 'Texture2D'): Resource | undefined;
  /** `problem` goes on from "The text of the node". */
  warn(problem: string): void;
  /** Whether scripts define more tags. Any pair of unknown tags is then taken for one of them. */
  readonly hasCustomTags?: boolean;
}
