/** Godot's Expression language, compiled to closures. docs/expressions.md says what it covers. */

import { spellings } from '../base/members.ts';
import { builtInFunction, constants, containerMethods, lookUp, vectorConstants, vectorMethods } from './built-ins.ts';
import { reject } from './failure.ts';
import { type Operation, operators } from './operators.ts';
import { parse, type Syntax } from './parse.ts';
import { dimension, element, isTrue, member, typeOf } from './values.ts';

export { ExpressionError } from './failure.ts';

type Evaluate = (self: unknown) => unknown;

const itself: Evaluate = (self) => self ?? null;

function missing(what: string, name: string, base: unknown): never {
  return reject(`No ${what} "${name}" in ${typeOf(base)}.`);
}

function mistyped(name: string, ...operands: unknown[]): never {
  const types = operands.filter((operand) => operand !== undefined).map(typeOf);
  return reject(`Cannot apply "${name}" to (${types.join(', ')}).`);
}

/** JavaScript has one kind of number, so only the text can tell that Godot would have an integer here. */
function isInteger([kind, text, ...operands]: Syntax): boolean {
  if (kind === 'number') return /^(0x.*|[^.e]*)$/i.test(text);
  if (!operands.length) return false;
  if (/^([%&|^~]|<<|>>|int|posmod|[a-z]+i)$/.test(text))
    return kind === 'operator' || (kind === 'function' && !!builtInFunction(text, 0));
  if (kind === 'method') return text === 'size';
  return /^([-+*/]+|abs|sign|min|max|clamp)$/.test(text) && operands.every(isInteger);
}

/** Whether the value is the same on every frame, like `Vector2(0, -1)` and `[1, 2]`. */
function isConstant([kind, text, ...operands]: Syntax): boolean {
  if (kind === 'name') return Object.hasOwn(constants, text);
  return (kind !== 'function' || !!builtInFunction(text, 0)) && operands.every(isConstant);
}

function applying(operation: Operation, name: string, [first, second, third]: Evaluate[]): Evaluate {
  return (self) => {
    const a = first?.(self);
    const b = second?.(self);
    const c = third?.(self);
    const result = operation(a, b, c);
    return result === undefined ? mistyped(name, a, b, c) : result;
  };
}

function reading(read: typeof member, name: string, owner: Evaluate): Evaluate {
  const keys = spellings(name);
  return (self) => {
    const base = owner(self);
    const value = read(base, name, keys);
    return value === undefined ? missing('member', name, base) : value;
  };
}

function calling(name: string, [owner, ...parameters]: Evaluate[]): Evaluate {
  const keys = spellings(name);
  const [ofVector, ofContainer] = [vectorMethods, containerMethods].map((table) => {
    const method = lookUp(table, name);
    return owner !== itself && method?.length === parameters.length + 1 ? method : undefined;
  });
  const all = (self: unknown): unknown[] => parameters.map((parameter) => parameter(self));
  return (self) => {
    const base = owner(self);
    // Godot's vector methods come before the game's, which may have the same name and change the vector.
    const isOfVector = ofVector && dimension(base);
    const method = isOfVector || member(base, name, keys);
    if (typeof method === 'function')
      return (parameters[0] ? method.apply(base, all(self)) : method.call(base)) ?? null;
    const builtIn = (isOfVector ? ofVector : ofContainer) ?? missing('method', name, base);
    const other = parameters[0]?.(self);
    const fits = !isOfVector || other === undefined || dimension(other) === isOfVector;
    const result = fits ? builtIn(base, other) : undefined;
    return result === undefined ? mistyped(name, base, other) : result;
  };
}

function listing(bracket: string, items: Evaluate[]): Evaluate {
  return (self) => {
    const values = items.map((item) => item(self));
    return bracket === '[' ? values : new Map(values.flatMap((key, i) => (i % 2 ? [] : [[key, values[i + 1]]])));
  };
}

function translate(syntax: Syntax): Evaluate {
  const [kind, text, ...operands] = syntax;
  const parts = operands.map(compile);
  switch (kind) {
    case 'number':
      return () => +text;
    case 'string':
      return () => text;
    case 'list':
      return listing(text, parts);
    case 'name':
      if (isConstant(syntax)) return () => constants[text];
      return text === 'self' ? itself : reading(member, text, itself);
    case 'member': {
      const [ownerKind, type] = operands[0];
      const vector = ownerKind === 'name' && lookUp(lookUp(vectorConstants, type) ?? {}, text);
      const value = vector && Object.freeze(vector.slice(0, +type[6]));
      return value ? () => value : reading(element, text, parts[0]);
    }
    case 'method':
      return calling(text, parts);
    case 'function': {
      const builtIn = builtInFunction(text, parts.length);
      return builtIn ? applying(builtIn, text, parts) : calling(text, [itself, ...parts]);
    }
    default: {
      const evaluate = applying(operators[text], text, parts);
      if (!isInteger(syntax)) return evaluate;
      return (self) => {
        const value = Math.trunc(evaluate(self) as number) + 0;
        return Number.isFinite(value) ? value : reject('Division by zero.');
      };
    }
  }
}

function compile(syntax: Syntax): Evaluate {
  const evaluate = translate(syntax);
  if (!isConstant(syntax)) return evaluate;
  // Frozen, because a method of the game may be handed it.
  let value: unknown;
  return (self) => (value ??= Object.freeze(evaluate(self)));
}

/**
 * Compiles `source` to a test of the game's object. Bad syntax throws an ExpressionError here; something missing
 * or mistyped throws one from the test. What the game's own getters and methods throw passes through.
 */
export function compileExpression(source: string): (self: unknown) => boolean {
  const evaluate = compile(parse(source));
  return (self) => isTrue(evaluate(self));
}
