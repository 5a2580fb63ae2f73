/** Reads BBCode. Whatever is not a known tag in its right place stays text, brackets and all. */
import { Alignment } from '../enums.ts';
import { TEXT_LIMITS } from '../limits.ts';
import { alignmentOf, BLOCK_TAGS } from './block-tags.ts';
import { cellOf, pictureOf, ruleOf, tableOf } from './box-tags.ts';
import { DocumentBuilder, type Scope } from './builder.ts';
import type { BbcodeHost, ParagraphFormat, RichDocument, RichParagraph, RunStyle } from './document.ts';
import { EFFECTS } from './effects.ts';
import { CHARACTER_TAGS, STYLE_TAGS } from './style-tags.ts';
import { TAG_PATTERN, Tag } from './tag.ts';

const PLAIN_FORMAT: ParagraphFormat = { indents: [] };
/** A block tag that follows only these stays in their paragraph. */
const ROOMLESS_TAGS = ['b', 'i', 'code', 'font', 'color', 'u', 's'];
const LAST_CODE_POINT = 0x10ffff;

function lookUp<Entry>(table: Record<string, Entry>, name: string): Entry | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

function isList(name: string): boolean {
  return name === 'ul' || name === 'ol';
}

class Parser {
  readonly #source: string;
  readonly #host: BbcodeHost;
  readonly #builder = new DocumentBuilder();
  readonly #paragraphs: RichParagraph[] = [];
  readonly #scopes: Scope[];
  /** Where the text starts that has not been added yet. */
  #position = 0;
  /** The tag that comes just before `#position`, with its slash if it closes. */
  #previous = '';
  #isAnimated = false;
  #closedNames: Set<string> | undefined;

  constructor(source: string, host: BbcodeHost) {
    const style: RunStyle = { font: { role: 'normal' }, effects: [] };
    this.#source = source;
    this.#host = host;
    this.#scopes = [{ name: '', style, format: PLAIN_FORMAT, paragraphs: this.#paragraphs, tables: [] }];
    this.#builder.beginParagraph(this.#scope);
  }

  get #scope(): Scope {
    return this.#scopes[this.#scopes.length - 1];
  }

  parse(hasTags: boolean): RichDocument {
    for (const { 0: written, 1: content, index } of hasTags ? this.#source.matchAll(TAG_PATTERN) : []) {
      if (index >= this.#position) this.#take(content, index, index + written.length);
    }
    this.#addTextUpTo(this.#source.length, '');
    const { characterCount, plainText } = this.#builder;
    return { paragraphs: this.#paragraphs, characterCount, plainText, isAnimated: this.#isAnimated };
  }

  #take(content: string, start: number, end: number): void {
    const closes = this.#scopes.length > 1 && content === `/${this.#scope.name}`;
    const tag = new Tag(content);
    this.#addTextUpTo(start, closes || !content.startsWith('/') ? tag.name : '');
    this.#position = end;
    if (closes) this.#scopes.pop();
    const isTaken = closes || this.#addCharacter(tag) || this.#open(tag);
    this.#previous = isTaken ? tag.name : '';
    if (!isTaken) this.#position = start;
  }

  /** The tags of a list swallow the newline after them. Its last item ends with the list, and it has at least one. */
  #addTextUpTo(end: number, nextTag: string): void {
    const follows = this.#previous;
    const written = this.#source.slice(this.#position, end);
    let text = isList(follows.replace('/', '')) ? written.replace(/^\n/, '') : written;
    const endsList = nextTag.startsWith('/') && isList(nextTag.slice(1));
    if (endsList && (text ? !text.endsWith('\n') : !/^\/[uo]l$/.test(follows))) text += '\n';
    if (isList(follows) && isList(nextTag)) text ||= '\n';
    this.#builder.addText(this.#scope, text);
  }

  #addCharacter({ name, value, isBare }: Tag): boolean {
    const code = name === 'char' && value ? Number.parseInt(value, 16) : 0;
    const numbered = code > 0 && code <= LAST_CODE_POINT ? String.fromCodePoint(code) : undefined;
    const character = isBare ? lookUp(CHARACTER_TAGS, name) : numbered;
    if (character) this.#builder.addText(this.#scope, character);
    return character !== undefined;
  }

  #open(tag: Tag): boolean {
    if (this.#scopes.length > TEXT_LIMITS.nesting) {
      this.#host.warn(`has tags nested over ${TEXT_LIMITS.nesting} deep, which are shown as text.`);
      return false;
    }
    if (tag.name === 'hr') return this.#addRule(tag);
    const changes = this.#openStyle(tag) ?? this.#openBlock(tag) ?? this.#openBox(tag) ?? this.#openCustom(tag);
    if (!changes) return false;
    const scope = { ...this.#scope, ...changes, name: tag.name };
    this.#scopes.push(scope);
    if (tag.name !== 'cell') this.#builder.occupy(scope, !ROOMLESS_TAGS.includes(tag.name));
    return true;
  }

  #openStyle(tag: Tag): Partial<Scope> | undefined {
    const { style } = this.#scope;
    const effect = lookUp(EFFECTS, tag.name)?.(tag, this.#builder.characterCount);
    this.#isAnimated ||= !!effect && tag.name !== 'fade';
    const changes = effect
      ? { effects: [effect, ...style.effects] }
      : lookUp(STYLE_TAGS, tag.name)?.(tag, { style, host: this.#host, content: () => this.#content() });
    return changes && { style: { ...style, ...changes } };
  }

  #openBlock(tag: Tag): Partial<Scope> | undefined {
    const { format, style } = this.#scope;
    const changes = lookUp(BLOCK_TAGS, tag.name)?.(tag, format, style);
    if (changes) this.#builder.beginParagraph(this.#scope);
    return changes && { format: { ...format, ...changes } };
  }

  #openBox(tag: Tag): Partial<Scope> | undefined {
    const scope = this.#scope;
    if (tag.name === 'img') {
      const path = this.#content();
      const texture = this.#host.find(path, 'Texture2D');
      if (texture) this.#builder.addPicture(scope, pictureOf(tag, texture));
      this.#position += path.length;
      return {};
    }
    if (tag.name === 'table' && tag.value !== undefined) {
      if (scope.tables.length < TEXT_LIMITS.tableNesting) {
        return { paragraphs: undefined, tables: [...scope.tables, this.#builder.addTable(scope, tableOf(tag))] };
      }
      this.#host.warn(`has tables nested over ${TEXT_LIMITS.tableNesting} deep, which are shown as text.`);
    }
    if (tag.name !== 'cell' || scope.name !== 'table') return undefined;
    const cell = cellOf(tag);
    const changes = { paragraphs: cell.paragraphs, format: { alignment: scope.format.alignment, indents: [] } };
    scope.tables.at(-1)?.table?.cells.push(cell);
    this.#builder.beginParagraph({ ...scope, ...changes });
    return changes;
  }

  #openCustom({ name }: Tag): Partial<Scope> | undefined {
    if (!this.#host.hasCustomTags) return undefined;
    this.#closedNames ??= new Set(Array.from(this.#source.matchAll(/\[\/(\w+)\]/g), (match) => match[1]));
    if (!this.#closedNames.has(name)) return undefined;
    this.#host.warn('has an effect that a script defines, which is shown as ordinary text.');
    return {};
  }

  #addRule(tag: Tag): true {
    const scope = this.#scope;
    const format = { ...scope.format, alignment: alignmentOf(tag, Alignment.CENTER) };
    this.#builder.beginParagraph(scope);
    this.#builder.addPicture({ ...scope, format }, ruleOf(tag));
    return true;
  }

  #content(): string {
    const end = this.#source.indexOf('[', this.#position);
    return this.#source.slice(this.#position, end < 0 ? undefined : end);
  }
}

/** Without `hasTags`, brackets are text like any other. */
export function parseBbcode(source: string, host: BbcodeHost, hasTags = true): RichDocument {
  return new Parser(source.replaceAll('\r\n', '\n'), host).parse(hasTags);
}
