import { shapeOf } from '../../src/shaders/shapes.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { ShaderExpression } from './syntax.ts';
import type { ShaderToken, TokenReader } from './tokens.ts';

/** The loosest binding first. */
const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %'];
const PRECEDENCE = new Map(LEVELS.flatMap((operators, i) => operators.split(' ').map((text) => [text, i + 1])));

export const ASSIGNMENTS = ['=', '+=', '-=', '*=', '/=', '%=', '&=', '|=', '^=', '<<=', '>>='];

function readNumber({ text, place }: ShaderToken): ShaderExpression {
  const integer = /^(0x[\da-f]+|\d+)(u?)$/i.exec(text);
  const value = Number(integer ? integer[1] : text.replace(/f$/i, ''));
  if (!Number.isFinite(value)) throw new ImportError(place, `"${text.slice(0, 40)}" is not a number.`);
  return { kind: 'literal', place, value, type: !integer ? 'float' : integer[2] ? 'uint' : 'int' };
}

export class ExpressionParser {
  /** The names of the structs so far. `Tone[2](a, b)` is an array only if `Tone` is a type. */
  readonly structs = new Set<string>();
  readonly #reader: TokenReader;
  #depth = 0;

  constructor(reader: TokenReader) {
    this.#reader = reader;
  }

  isType(name: string): boolean {
    return name === 'void' || !!shapeOf(name) || /^[iu]?sampler(2D|3D|Cube|Ext)/.test(name) || this.structs.has(name);
  }

  /** Runs a step that goes deeper into the syntax tree, whose depth is limited because later passes recurse over it. */
  nested<Result>(step: () => Result): Result {
    const depth = this.#depth;
    this.#deepen();
    const result = step();
    this.#depth = depth;
    return result;
  }

  readonly expression = (): ShaderExpression => this.nested(() => this.#assignment());

  #deepen(): void {
    if (++this.#depth <= LIMITS.shaderNesting) return;
    throw new ImportError(this.#reader.peek().place, `the code is nested more than ${LIMITS.shaderNesting} deep.`);
  }

  #assignment(): ShaderExpression {
    const reader = this.#reader;
    const left = this.#binary(1);
    const { place } = left;
    if (reader.accept('?')) {
      const ifTrue = this.expression();
      reader.expect(':');
      return { kind: 'choice', place, condition: left, ifTrue, ifFalse: this.expression() };
    }
    const operator = reader.accept(...ASSIGNMENTS);
    return operator ? { kind: 'binary', place, operator, left, right: this.expression() } : left;
  }

  #binary(loosest: number): ShaderExpression {
    let left = this.#prefixed();
    for (;;) {
      const precedence = PRECEDENCE.get(this.#reader.peek().text) ?? 0;
      if (precedence < loosest) return left;
      const operator = this.#reader.take().text;
      this.#deepen();
      left = {
        kind: 'binary',
        place: left.place,
        operator,
        left,
        right: this.nested(() => this.#binary(precedence + 1)),
      };
    }
  }

  #prefixed(): ShaderExpression {
    const { place } = this.#reader.peek();
    const operator = this.#reader.accept('-', '+', '!', '~', '++', '--');
    if (!operator) return this.nested(() => this.#suffixed());
    const operand = this.nested(() => this.#prefixed());
    const isNegativeNumber = operator === '-' && operand.kind === 'literal' && /^(int|float)$/.test(operand.type);
    return isNegativeNumber ? { ...operand, value: -operand.value } : { kind: 'prefix', place, operator, operand };
  }

  #suffixed(): ShaderExpression {
    const reader = this.#reader;
    let object = this.#primary();
    const { place } = object;
    for (let suffix = reader.accept('.', '[', '++', '--'); suffix; suffix = reader.accept('.', '[', '++', '--')) {
      this.#deepen();
      if (suffix === '[') {
        object = { kind: 'index', place, object, index: this.expression() };
        reader.expect(']');
      } else if (suffix !== '.') {
        object = { kind: 'postfix', place, operator: suffix, operand: object };
      } else if (reader.peek(1).text === '(') {
        for (const text of ['length', '(', ')']) reader.expect(text);
        object = { kind: 'length', place, object };
      } else {
        object = { kind: 'member', place, object, name: reader.name() };
      }
    }
    return object;
  }

  #primary(): ShaderExpression {
    const reader = this.#reader;
    const { kind, place } = reader.peek();
    if (kind === 'number') return readNumber(reader.take());
    if (reader.accept('{')) return { kind: 'array', place, type: undefined, items: reader.list('}', this.expression) };
    if (reader.accept('(')) {
      const inner = this.expression();
      reader.expect(')');
      return inner;
    }
    if (kind !== 'name') return reader.fail('a value');
    const name = reader.name();
    if (name === 'true' || name === 'false') return { kind: 'literal', place, type: 'bool', value: +(name === 'true') };
    if (reader.accept('(')) return { kind: 'call', place, name, args: reader.list(')', this.expression) };
    if (!this.isType(name) || !reader.accept('[')) return { kind: 'name', place, name };
    // The items say how long the array is.
    reader.list(']', this.expression);
    reader.expect('(');
    return { kind: 'array', place, type: name, items: reader.list(')', this.expression) };
  }
}
