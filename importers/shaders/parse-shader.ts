import { ExpressionParser } from './parse-expression.ts';
import type {
  Declarator,
  Definition,
  FunctionDefinition,
  ShaderExpression,
  ShaderSyntax,
  Statement,
} from './syntax.ts';
import { type ShaderToken, TokenReader } from './tokens.ts';

/** They are read and ignored: all is computed at high precision, as desktop GPUs do whatever a shader asks. */
const PRECISIONS = ['lowp', 'mediump', 'highp'];

type TypeSyntax = Pick<Declarator, 'type' | 'size'>;

class ShaderParser {
  readonly #reader: TokenReader;
  readonly #parser: ExpressionParser;

  constructor(reader: TokenReader) {
    this.#reader = reader;
    this.#parser = new ExpressionParser(reader);
  }

  shader(): ShaderSyntax {
    const reader = this.#reader;
    reader.expect('shader_type');
    const shader: ShaderSyntax = { type: reader.name(), renderModes: [], definitions: [] };
    while (shader.type === 'canvas_item' && !reader.isDone) {
      const { place } = reader.peek();
      if (reader.accept(';')) continue;
      if (reader.accept('group_uniforms')) reader.list(';', this.#parser.expression);
      else if (!reader.accept('render_mode')) for (const item of this.#definitions()) shader.definitions.push(item);
      else for (const name of reader.list(';', () => reader.name())) shader.renderModes.push({ name, place });
    }
    return shader;
  }

  #definitions(): Definition[] {
    const reader = this.#reader;
    if (reader.accept('const')) return this.#variables().map((variable) => ({ ...variable, kind: 'constant' }));
    if (reader.accept('struct')) return [this.#struct()];
    if (reader.accept('varying')) {
      const isFlat = reader.accept('flat', 'smooth') === 'flat';
      return this.#variables().map((variable) => ({ ...variable, kind: 'varying', isFlat }));
    }
    return [['uniform', 'instance', 'global'].includes(reader.peek().text) ? this.#uniform() : this.#function()];
  }

  #struct(): Definition {
    const reader = this.#reader;
    const { place } = reader.peek();
    const name = reader.name();
    const fields: Declarator[][] = [];
    reader.expect('{');
    while (!reader.accept('}')) fields.push(this.#variables());
    this.#parser.structs.add(name);
    return { kind: 'struct', place, name, fields: fields.flat() };
  }

  #uniform(): Definition {
    const reader = this.#reader;
    const scope = reader.accept('instance') ? 'instance' : reader.accept('global') ? 'global' : 'material';
    reader.expect('uniform');
    const declarator = this.#declarator(this.#type());
    const hints: string[] = [];
    for (let more = reader.accept(':'); more; more = reader.accept(',')) {
      hints.push(reader.name());
      // A hint's arguments are only for the editor.
      if (!reader.accept('(')) continue;
      reader.list(')', () => (reader.peek().kind === 'string' ? reader.take() : this.#parser.expression()));
    }
    const value = reader.accept('=') ? this.#parser.expression() : undefined;
    reader.expect(';');
    return { ...declarator, kind: 'uniform', scope, hints, value };
  }

  #function(): FunctionDefinition {
    const reader = this.#reader;
    const declarator = this.#declarator(this.#type());
    reader.expect('(');
    if (reader.peek(1).text === ')') reader.accept('void');
    const parameters = reader.list(')', () => {
      reader.accept('const');
      const direction = reader.accept('in', 'out', 'inout') ?? 'in';
      return { ...this.#declarator(this.#type()), direction };
    });
    reader.expect('{');
    return { ...declarator, kind: 'function', parameters, body: this.#block() };
  }

  #type(): TypeSyntax {
    const reader = this.#reader;
    reader.accept(...PRECISIONS);
    if (!this.#parser.isType(reader.peek().text)) reader.fail('a type');
    return { type: reader.name(), size: this.#size() };
  }

  #size(): Declarator['size'] {
    const reader = this.#reader;
    if (!reader.accept('[')) return undefined;
    const size = reader.peek().text === ']' ? 'unsized' : this.#parser.expression();
    reader.expect(']');
    return size;
  }

  /** An array's size may follow its type or its name. */
  #declarator({ type, size }: TypeSyntax): Declarator {
    const { place } = this.#reader.peek();
    return { place, type, name: this.#reader.name(), size: this.#size() ?? size };
  }

  #variables(): Declarator[] {
    const reader = this.#reader;
    const type = this.#type();
    if (reader.peek().kind !== 'name') reader.fail('a name');
    return reader.list(';', () => ({
      ...this.#declarator(type),
      value: reader.accept('=') ? this.#parser.expression() : undefined,
    }));
  }

  #block(): Statement[] {
    const body: Statement[] = [];
    while (!this.#reader.accept('}')) body.push(this.#inner());
    return body;
  }

  #inner(): Statement {
    return this.#parser.nested(() => this.#statement());
  }

  #statement(): Statement {
    const reader = this.#reader;
    const { expression } = this.#parser;
    const { place } = reader.peek();
    const keyword = reader.accept('{', 'if', 'while', 'switch', 'do', 'for', 'case', 'default');
    switch (keyword) {
      case '{':
        return { kind: 'block', place, body: this.#block() };
      case 'if': {
        const [condition, body] = [this.#condition(), this.#inner()];
        return { kind: 'if', place, condition, body, otherwise: reader.accept('else') ? this.#inner() : undefined };
      }
      case 'while':
      case 'switch':
        return { kind: keyword, place, condition: this.#condition(), body: this.#inner() };
      case 'do': {
        const body = this.#inner();
        reader.expect('while');
        const condition = this.#condition();
        reader.accept(';');
        return { kind: 'do', place, condition, body };
      }
      case 'for': {
        reader.expect('(');
        const start = this.#simpleStatement();
        const [conditions, steps] = [reader.list(';', expression), reader.list(')', expression)];
        return { kind: 'for', place, start, conditions, steps, body: this.#inner() };
      }
      case 'case':
      case 'default': {
        const value = keyword === 'case' ? expression() : undefined;
        reader.expect(':');
        return { kind: 'case', place, value };
      }
      default:
        return this.#jump() ?? this.#simpleStatement();
    }
  }

  #jump(): Statement | undefined {
    const reader = this.#reader;
    const { place } = reader.peek();
    const keyword = reader.accept('return', 'break', 'continue', 'discard');
    if (!keyword) return undefined;
    const value = keyword === 'return' && reader.peek().text !== ';' ? this.#parser.expression() : undefined;
    reader.expect(';');
    return { kind: 'jump', place, keyword, value };
  }

  #simpleStatement(): Statement {
    const reader = this.#reader;
    const { text, place } = reader.peek();
    const isConstant = !!reader.accept('const');
    if (isConstant || PRECISIONS.includes(text) || (this.#parser.isType(text) && reader.peek(1).text !== '(')) {
      return { kind: 'variables', place, isConstant, variables: this.#variables() };
    }
    return { kind: 'expressions', place, expressions: reader.list(';', this.#parser.expression) };
  }

  #condition(): ShaderExpression {
    this.#reader.expect('(');
    const condition = this.#parser.expression();
    this.#reader.expect(')');
    return condition;
  }
}

export function parseShader(tokens: readonly ShaderToken[], file: string): ShaderSyntax {
  return new ShaderParser(new TokenReader(tokens, { file, line: 1 })).shader();
}
