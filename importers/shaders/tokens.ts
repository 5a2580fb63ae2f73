import { ImportError } from '../errors.ts';

export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

export interface ShaderToken {
  /** A `stray` is a character that the language has no use for. It is an error only in code that is compiled. */
  readonly kind: 'name' | 'number' | 'string' | 'symbol' | 'stray';
  readonly text: string;
  readonly place: SourceLine;
  /** It tells `#define F(x)` from `#define F (x)`. */
  readonly followsSpace: boolean;
}

const PATTERNS = {
  continuation: /\\[ \t\r]*\n/,
  newline: /\n/,
  space: /[^\S\n]+|\/\/[^\n]*/,
  comment: /\/\*/,
  name: /[A-Za-z_]\w*/,
  number: /0[xX]\w+|\.?\d(?:[eE][+-]|[\w.])*/,
  string: /"[^"\n]{0,4096}"/,
  symbol: /<<=?|>>=?|\+\+|--|&&|\|\||##|[-+*/%&|^<>=!]=?|[~?:;,.(){}[\]#]/,
  stray: /\S/,
};
const KINDS = Object.keys(PATTERNS) as (keyof typeof PATTERNS)[];
const ANY_TOKEN = Object.values(PATTERNS)
  .map(({ source }) => `(${source})`)
  .join('|');

/** Splits source into lines of tokens. A comment is a space, and a backslash joins the next line to its own. */
export function tokenize(source: string, file: string): ShaderToken[][] {
  const pattern = new RegExp(ANY_TOKEN, 'y');
  const lines: ShaderToken[][] = [[]];
  let place: SourceLine = { file, line: 1 };
  let followsSpace = false;
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const [text] = match;
    const kind = KINDS[match.indexOf(text, 1) - 1];
    const tokens = lines[lines.length - 1];
    if (kind === 'comment') {
      const end = source.indexOf('*/', pattern.lastIndex);
      if (end < 0) throw new ImportError(place, 'this comment is never closed.');
      place = { file, line: place.line + source.slice(match.index, end).split('\n').length - 1 };
      pattern.lastIndex = end + 2;
      followsSpace = true;
    } else if (kind === 'newline' || kind === 'continuation' || kind === 'space') {
      if (kind !== 'space') place = { file, line: place.line + 1 };
      if (kind === 'newline' && tokens.length > 0) lines.push([]);
      followsSpace = true;
    } else {
      tokens.push({ kind, text, place, followsSpace });
      followsSpace = false;
    }
  }
  return lines.filter((tokens) => tokens.length > 0);
}

/** The parser's place in a list of tokens. */
export class TokenReader {
  readonly #tokens: readonly ShaderToken[];
  readonly #end: ShaderToken;
  #at = 0;

  constructor(tokens: readonly ShaderToken[], start: SourceLine) {
    this.#tokens = tokens;
    this.#end = { kind: 'symbol', text: '', place: tokens.at(-1)?.place ?? start, followsSpace: false };
  }

  get isDone(): boolean {
    return this.#at >= this.#tokens.length;
  }

  /** Past the last token there is one with no text. */
  peek(ahead = 0): ShaderToken {
    return this.#tokens[this.#at + ahead] ?? this.#end;
  }

  take(): ShaderToken {
    return this.#tokens[this.#at++] ?? this.#end;
  }

  /** Takes the next token if it is one of these, and gives its text. */
  accept(...texts: string[]): string | undefined {
    return texts.includes(this.peek().text) ? this.take().text : undefined;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.fail(`"${text}"`);
  }

  name(): string {
    return this.peek().kind === 'name' ? this.take().text : this.fail('a name');
  }

  /** Reads items with commas between them, up to and including `closer`. */
  list<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(closer)) {
      items.push(item());
      if (this.peek().text !== closer && !this.accept(',')) this.fail(`"," or "${closer}"`);
    }
    return items;
  }

  fail(expected: string): never {
    const { text, place } = this.peek();
    throw new ImportError(place, `expected ${expected}, but found ${text ? `"${text.slice(0, 40)}"` : 'the end'}.`);
  }
}
