/**
 * Gathers runs into paragraphs. A paragraph takes its format from where its first tag or character stands, so text
 * after `[/center]` stays centred until the line ends.
 */
import { OBJECT } from '../break-opportunities.ts';
import { countCharacters } from '../clusters.ts';
import { latestMarker } from './block-tags.ts';
import type { InlinePicture, InlineTable, ParagraphFormat, RichParagraph, RunStyle, TextRun } from './document.ts';

/** What holds between an opening tag and its closing one. */
export interface Scope {
  readonly name: string;
  readonly style: RunStyle;
  readonly format: ParagraphFormat;
  /** Those of the whole text, or of a cell. Between the cells of a table there are none, and text is dropped. */
  readonly paragraphs?: RichParagraph[];
  /** The runs of the tables that it is in, the innermost last. */
  readonly tables: readonly TextRun[];
}

export class DocumentBuilder {
  characterCount = 0;
  plainText = '';
  /** The paragraphs that a block tag has to end, since something in them may take up room. */
  readonly #begun = new Set<RichParagraph>();

  /** A tag or a character stands in the scope's latest paragraph. */
  occupy({ paragraphs, format }: Scope, begins = true): RichParagraph | undefined {
    const paragraph = paragraphs?.at(-1);
    if (paragraph && begins) this.#begun.add(paragraph);
    if (!paragraph || paragraph.format) return paragraph;
    paragraph.format = format;
    format.list?.items.push(paragraph);
    paragraph.marker = format.list && latestMarker(format.list);
    return paragraph;
  }

  /** Goes on to a new paragraph, unless nothing is in the present one yet. */
  beginParagraph({ paragraphs }: Scope): void {
    const last = paragraphs?.at(-1);
    if (!last || this.#begun.has(last)) paragraphs?.push({ offset: this.characterCount, runs: [] });
  }

  addText(scope: Scope, text: string): void {
    for (const [line] of text.matchAll(/[^\n]+\n?|\n/g)) {
      const last = this.occupy(scope)?.runs.at(-1);
      if (last?.style === scope.style && !last.picture && !last.table) this.#extend(scope, last, line);
      else this.#extend(scope, this.#addRun(scope, { text: '', length: 0, style: scope.style }), line);
      if (line.endsWith('\n')) this.beginParagraph(scope);
    }
  }

  addPicture(scope: Scope, picture: InlinePicture): void {
    this.#extend(scope, this.#addRun(scope, { text: '', length: 0, style: scope.style, picture }), OBJECT);
  }

  addTable(scope: Scope, table: InlineTable): TextRun {
    return this.#addRun(scope, { text: OBJECT, length: 0, style: scope.style, table });
  }

  #addRun(scope: Scope, run: TextRun): TextRun {
    this.occupy(scope)?.runs.push(run);
    return run;
  }

  #extend({ paragraphs, tables }: Scope, run: TextRun, text: string): void {
    if (!paragraphs) return;
    const length = countCharacters(text);
    run.text += text;
    for (const holder of [run, ...tables]) holder.length += length;
    this.characterCount += length;
    this.plainText += run.picture ? ' ' : text;
  }
}
