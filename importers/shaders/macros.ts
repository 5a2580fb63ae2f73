import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { type ShaderToken, type SourceLine, TokenReader, tokenize } from './tokens.ts';

interface Macro {
  /** `undefined` for a macro that is used without brackets. */
  parameters: Map<string, number> | undefined;
  body: readonly ShaderToken[];
}

/** The arguments of a macro, from after its opening bracket. */
function readArguments(reader: TokenReader): ShaderToken[][] {
  const args: ShaderToken[][] = [[]];
  for (let depth = 0; ; ) {
    if (reader.isDone) reader.fail('")"');
    const token = reader.take();
    if (token.text === '(') depth++;
    if (token.text === ')' && depth-- === 0) return args;
    if (token.text === ',' && depth === 0) args.push([]);
    else args[args.length - 1].push(token);
  }
}

/** What `#define` has defined. */
export class Macros {
  readonly #macros = new Map<string, Macro>();
  /** The macros that are being expanded. Within itself, a macro's name is a plain name. */
  readonly #open = new Set<string>();
  #spent = 0;

  has(name: string): boolean {
    return this.#macros.has(name);
  }

  /** `reader` has the rest of a `#define` line. */
  define(reader: TokenReader): void {
    const name = reader.name();
    const takesArguments = !reader.peek().followsSpace && reader.accept('(');
    const names = takesArguments ? reader.list(')', () => reader.name()) : undefined;
    const body: ShaderToken[] = [];
    while (!reader.isDone) body.push(reader.take());
    this.#macros.set(name, { parameters: names && new Map(names.map((parameter, i) => [parameter, i])), body });
  }

  remove(name: string): void {
    this.#macros.delete(name);
  }

  /** Adds the tokens to `out`, with each macro replaced. What a macro gives has the place where it was used. */
  expand(tokens: readonly ShaderToken[], out: ShaderToken[] = [], depth = 0): ShaderToken[] {
    if (tokens.length === 0) return out;
    const { place } = tokens[0];
    if (depth > LIMITS.nesting) throw new ImportError(place, `macros are nested more than ${LIMITS.nesting} deep.`);
    this.#spend(tokens.length, place);
    for (const reader = new TokenReader(tokens, place); !reader.isDone; ) {
      let token: ShaderToken | undefined = reader.take();
      // A macro may end in the name of another, whose arguments follow here, as after `#define F G`.
      while (token) token = this.#expandOne(token, reader, out, depth);
    }
    return out;
  }

  /** Gives back the last token of the result, if that may be a macro that takes what comes next. */
  #expandOne(token: ShaderToken, reader: TokenReader, out: ShaderToken[], depth: number): ShaderToken | undefined {
    const macro = this.#open.has(token.text) ? undefined : this.#macros.get(token.text);
    if (!macro || (macro.parameters && !reader.accept('('))) {
      out.push(token);
      return undefined;
    }
    const args = macro.parameters ? readArguments(reader).map((given) => this.expand(given, [], depth + 1)) : [];
    if (macro.parameters && args.length !== Math.max(macro.parameters.size, 1)) {
      throw new ImportError(token.place, `the macro ${token.text} takes ${macro.parameters.size} argument(s).`);
    }
    const start = out.length;
    this.#open.add(token.text);
    this.expand(this.#substitute(macro, args, token.place), out, depth + 1);
    this.#open.delete(token.text);
    const last = out.length > start ? this.#macros.get(out[out.length - 1].text) : undefined;
    return last?.parameters && reader.peek().text === '(' ? out.pop() : undefined;
  }

  #substitute({ parameters, body }: Macro, args: ShaderToken[][], place: SourceLine): ShaderToken[] {
    const result: ShaderToken[] = [];
    for (const [i, token] of body.entries()) {
      const [first, ...rest] = token.text === '##' ? [] : (args[parameters?.get(token.text) ?? -1] ?? [token]);
      this.#spend(1 + rest.length, place);
      if (!first) continue;
      const head = body[i - 1]?.text === '##' ? result.pop() : undefined;
      if (head) this.#spend(head.text.length + first.text.length, place);
      const joined = head ? tokenize(head.text + first.text, place.file).flat() : [first];
      for (const part of [...joined, ...rest]) result.push({ ...part, place });
    }
    return result;
  }

  /** A few macros that each use the one before twice would otherwise fill the memory. */
  #spend(tokens: number, place: SourceLine): void {
    this.#spent += tokens;
    if (this.#spent <= LIMITS.shaderTokens) return;
    throw new ImportError(place, `the shader expands to over ${LIMITS.shaderTokens} tokens.`);
  }
}
