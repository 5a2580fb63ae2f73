import { ImportError } from '../errors.ts';
import { ReadBudget } from '../read-budget.ts';

const code = (character: string): number => character.charCodeAt(0);
const [SPACE, SEMICOLON, MINUS, PLUS, DOT, ZERO, NINE, LOWER_E] = [...' ;-+.09e'].map(code);
const LOWER_CASE_BIT = 0x20;

const WORD = /[A-Za-z_]\w*/y;
const QUOTE_OR_BACKSLASH = /["\\]/g;
const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/m;
const ESCAPES: Partial<Record<string, string>> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' };

export const NAMED_NUMBERS = new Map([
  ['inf', Infinity],
  ['inf_neg', -Infinity],
  ['nan', NaN],
]);

const EXACT_DIGITS = 15;
const KEPT_DIGITS = 18;
const EXACT_POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const SQUARED_POWERS = [1e1, 1e2, 1e4, 1e8, 1e16, 1e32, 1e64, 1e128, 1e256];

function powerOfTen(exponent: number): number {
  if (exponent < EXACT_POWERS.length) return EXACT_POWERS[exponent];
  const bits = Math.min(exponent, 511);
  return SQUARED_POWERS.reduce((power, factor, bit) => (bits & (1 << bit) ? power * factor : power), 1);
}

/** Reads the tokens of Godot's text syntax on demand, so that a long array of numbers allocates no tokens. */
export class Scanner {
  readonly file: string;
  readonly text: string;
  readonly budget: ReadBudget;
  offset = 0;
  /** Whether the last number had neither a point nor an exponent. */
  wasInteger = false;
  #line = 1;
  #lineEnd: number;

  constructor(text: string, file: string, budget = new ReadBudget()) {
    this.budget = budget;
    this.text = text;
    this.file = file;
    this.#lineEnd = this.#endOfLine(0);
  }

  /** The line of the present offset. Lines are counted on demand, and only forwards. */
  get line(): number {
    while (this.#lineEnd < this.offset) {
      this.#lineEnd = this.#endOfLine(this.#lineEnd + 1);
      this.#line++;
    }
    return this.#line;
  }

  /** Skips blanks and comments, and gives the next character's code, or -1 at the end. */
  peekCode(): number {
    const { text } = this;
    for (; this.offset < text.length; this.offset++) {
      const next = text.charCodeAt(this.offset);
      if (next === SEMICOLON) this.offset = this.#endOfLine(this.offset) - 1;
      else if (next > SPACE) return next;
    }
    return -1;
  }

  /** As `peekCode`, but gives the character, or nothing at the end. */
  peek(): string {
    return this.peekCode() < 0 ? '' : this.text[this.offset];
  }

  accept(character: string): boolean {
    if (this.peekCode() !== code(character)) return false;
    this.offset++;
    return true;
  }

  expect(character: string): void {
    if (!this.accept(character)) this.unexpected(`"${character}"`);
  }

  /** What a sticky pattern matches here, if anything. */
  match(pattern: RegExp): string | undefined {
    this.peekCode();
    const start = this.offset;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }

  word(expected: string): string {
    return this.match(WORD) ?? this.unexpected(expected);
  }

  /**
   * Godot keeps 18 digits and scales them by a power of ten, which can land one ulp from the nearest double.
   * One ulp can move a frame, so we round the same way.
   */
  number(): number {
    const { text } = this;
    const sign = this.peekCode() === MINUS ? -1 : 1;
    const start = sign < 0 ? this.offset + 1 : this.offset;
    let end = start;
    let point = -1;
    let mantissa = 0;
    let next = 0;
    for (; end < text.length; end++) {
      next = text.charCodeAt(end);
      if (next >= ZERO && next <= NINE) mantissa = mantissa * 10 + (next - ZERO);
      else if (next === DOT && point < 0 && end > start) point = end;
      else break;
    }
    this.offset = end;
    if (end === start) return sign * this.#namedNumber();

    const hasExponent = (next | LOWER_CASE_BIT) === LOWER_E;
    this.wasInteger = point < 0 && !hasExponent;
    let exponent = (point < 0 ? 0 : point + 1 - end) + (hasExponent ? this.#exponent() : 0);
    if (end - start > EXACT_DIGITS) {
      const digits = text.slice(start, end).replace('.', '');
      if (this.wasInteger) return sign * Number(digits);
      mantissa = Number(digits.slice(0, KEPT_DIGITS));
      exponent += Math.max(0, digits.length - KEPT_DIGITS);
    }
    return sign * (exponent < 0 ? mantissa / powerOfTen(-exponent) : mantissa * powerOfTen(exponent));
  }

  string(): string {
    this.expect('"');
    const { text } = this;
    const opening = this.offset - 1;
    for (let result = ''; ; result += this.#escape()) {
      QUOTE_OR_BACKSLASH.lastIndex = this.offset;
      if (!QUOTE_OR_BACKSLASH.test(text)) this.fail('this string never ends. Is the file cut short?', opening);
      const stop = QUOTE_OR_BACKSLASH.lastIndex - 1;
      result += text.slice(this.offset, stop);
      this.offset = stop + 1;
      if (text[stop] === '"') return result;
    }
  }

  spend(values: number): void {
    if (!this.budget.spend(values)) this.fail(ReadBudget.EXCEEDED);
  }

  unexpected(expected: string): never {
    if (this.peekCode() < 0) this.fail(`the file ends where ${expected} should follow. Is it cut short?`);
    const found = this.text.slice(this.offset, this.offset + 20).split('\n')[0];
    this.fail(`expected ${expected}, but found ${JSON.stringify(found)}.`);
  }

  fail(reason: string, offset = this.offset): never {
    // A failed merge breaks the syntax in many ways, and the marker is the cause to name.
    const marker = this.text.search(CONFLICT_MARKER);
    const at = marker < 0 ? offset : marker;
    const lines = new Scanner(this.text, this.file);
    lines.offset = at;
    const column = at - this.text.slice(0, at).lastIndexOf('\n');
    const cause = marker < 0 ? reason : 'the file has git conflict markers. Finish the merge first.';
    throw new ImportError({ file: this.file, line: lines.line, column }, cause);
  }

  #endOfLine(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }

  #namedNumber(): number {
    const start = this.offset;
    const value = NAMED_NUMBERS.get(this.word('a number'));
    this.wasInteger = false;
    if (value !== undefined) return value;
    this.offset = start;
    return this.unexpected('a number');
  }

  #exponent(): number {
    const sign = this.text.charCodeAt(++this.offset);
    if (sign === MINUS || sign === PLUS) this.offset++;
    let exponent = 0;
    for (let next = this.text.charCodeAt(this.offset); next >= ZERO && next <= NINE; ) {
      exponent = exponent * 10 + (next - ZERO);
      next = this.text.charCodeAt(++this.offset);
    }
    return sign === MINUS ? -exponent : exponent;
  }

  #escape(): string {
    const letter = this.text.charAt(this.offset++);
    if (letter !== 'u' && letter !== 'U') return ESCAPES[letter] ?? letter;
    const length = letter === 'u' ? 4 : 6;
    const digits = this.text.slice(this.offset, this.offset + length);
    const point = Number.parseInt(digits, 16);
    if (!/^[\da-f]+$/i.test(digits) || point > 0x10ffff) this.fail(`\\${letter} needs a code of ${length} hex digits.`);
    this.offset += digits.length;
    return String.fromCodePoint(point);
  }
}
