import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { evaluate } from './evaluate.ts';
import { Macros } from './macros.ts';
import { ExpressionParser } from './parse-expression.ts';
import { type ShaderToken, type SourceLine, TokenReader, tokenize } from './tokens.ts';

export interface ShaderSource {
  /** What messages call it, and what the paths of its includes are relative to. */
  file: string;
  code: string;
}

/** Finds the file that an `#include` names. It throws an ImportError if there is none. */
export type Includer = (path: string, from: SourceLine) => ShaderSource;

/** WebGL is what the Compatibility renderer uses, so a shader that asks takes that renderer's branch. */
const PREDEFINED = ['RENDERER_COMPATIBILITY 0', 'RENDERER_MOBILE 1', 'RENDERER_FORWARD_PLUS 2', 'CURRENT_RENDERER 0'];

/** An `#if` that has yet to meet its `#endif`. It is `waiting` until a branch is chosen, and `done` after that branch. */
interface Conditional {
  state: 'waiting' | 'chosen' | 'done';
  place: SourceLine;
}

class Preprocessor {
  readonly tokens: ShaderToken[] = [];
  readonly #include: Includer;
  readonly #macros = new Macros();
  readonly #openFiles = new Set<string>();
  /** Godot takes each file once, so include files need no guards. */
  readonly #included = new Set<string>();
  #characters = 0;

  constructor(include: Includer) {
    this.#include = include;
    for (const line of tokenize(PREDEFINED.join('\n'), '')) this.#macros.define(new TokenReader(line, line[0].place));
  }

  read({ file, code }: ShaderSource): void {
    this.#characters += code.length;
    if (this.#characters > LIMITS.shaderCharacters) {
      throw new ImportError({ file }, `with its includes, the shader has over ${LIMITS.shaderCharacters} characters.`);
    }
    this.#openFiles.add(file);
    const conditionals: Conditional[] = [];
    // The arguments of a macro may span lines, so all the code between two directives is expanded together.
    const pending: ShaderToken[][] = [];
    for (const line of tokenize(code, file)) {
      const isActive = (conditionals.at(-1)?.state ?? 'chosen') === 'chosen';
      if (line[0].text !== '#') {
        if (isActive) pending.push(line);
        continue;
      }
      this.#macros.expand(pending.splice(0).flat(), this.tokens);
      const reader = new TokenReader(line.slice(1), line[0].place);
      if (!this.#branch(reader, conditionals, isActive) && isActive) this.#directive(reader, line);
    }
    this.#macros.expand(pending.flat(), this.tokens);
    if (conditionals.length > 0) throw new ImportError(conditionals[0].place, 'this #if has no #endif.');
    this.#openFiles.delete(file);
  }

  /** Returns false if the directive is not one of the `#if` family. */
  #branch(reader: TokenReader, conditionals: Conditional[], isActive: boolean): boolean {
    const { place } = reader.peek();
    const keyword = reader.accept('if', 'ifdef', 'ifndef', 'elif', 'else', 'endif');
    if (!keyword) return false;
    if (keyword.startsWith('if')) conditionals.push({ place, state: isActive ? 'waiting' : 'done' });
    const conditional = conditionals.at(-1);
    if (!conditional) throw new ImportError(place, `this #${keyword} has no #if.`);
    if (keyword === 'endif') conditionals.pop();
    else if (conditional.state !== 'waiting') conditional.state = 'done';
    else if (keyword === 'else' || this.#holds(keyword, reader)) conditional.state = 'chosen';
    return true;
  }

  #holds(keyword: string, reader: TokenReader): boolean {
    if (keyword.endsWith('def')) return this.#macros.has(reader.name()) === (keyword === 'ifdef');
    const { place } = reader.peek();
    const tokens: ShaderToken[] = [];
    while (!reader.isDone) {
      const token = reader.take();
      const isBracketed = token.text === 'defined' && reader.accept('(');
      const isDefined = token.text === 'defined' ? this.#macros.has(reader.name()) : undefined;
      if (isBracketed) reader.expect(')');
      tokens.push(isDefined === undefined ? token : { ...token, text: `${isDefined}` });
    }
    const condition = new ExpressionParser(new TokenReader(this.#macros.expand(tokens), place)).expression();
    return evaluate(condition, () => ({ numbers: [0], isInteger: true })).numbers[0] !== 0;
  }

  #directive(reader: TokenReader, line: ShaderToken[]): void {
    const { place } = reader.peek();
    if (reader.accept('define')) this.#macros.define(reader);
    else if (reader.accept('undef')) this.#macros.remove(reader.name());
    else if (reader.accept('include')) this.#readInclude(reader);
    else if (reader.accept('error')) {
      const words = line.slice(2, 50).map(({ text }) => text);
      throw new ImportError(place, `the shader stops itself with #error ${words.join(' ')}.`);
    } else if (!reader.accept('pragma')) reader.fail('a directive');
  }

  #readInclude(reader: TokenReader): void {
    const { kind, text, place } = reader.peek();
    if (kind !== 'string') reader.fail('a path in quotes');
    const source = this.#include(text.slice(1, -1), place);
    if (this.#openFiles.has(source.file)) throw new ImportError(place, `${source.file} includes itself.`);
    if (this.#included.has(source.file)) return;
    if (this.#included.add(source.file).size > LIMITS.shaderIncludes) {
      throw new ImportError(place, `the shader includes over ${LIMITS.shaderIncludes} files.`);
    }
    this.read(source);
  }
}

/** Carries out a shader's directives, and gives the tokens that remain. */
export function preprocess(source: ShaderSource, include: Includer): ShaderToken[] {
  const preprocessor = new Preprocessor(include);
  preprocessor.read(source);
  return preprocessor.tokens;
}
