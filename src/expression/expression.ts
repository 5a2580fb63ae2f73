/** Godot's Expression language, compiled to closures. docs/expressions.md says what it covers. */

import { builtInFunction, constants, containerMethods, vectorConstant, vectorMethods } from './built-ins.ts';
import { reject } from './failure.ts';
import { type Operation, operators } from './operators.ts';
import { parse, type Syntax } from './parse.ts';
import { dimension, element, isTrue, lookUp, member, typeOf } from './values.ts';

export { ExpressionError } from './failure.ts';

type Evaluate = (self: unknown) => unknown;

const itself: Evaluate = (self) => self ?? null;

const missing = (name: string, base: unknown): never => reject(`No "${name}" in ${typeOf(base)}.`);

function mistyped(name: string, ...operands: unknown[]): never {
  return reject(`Cannot apply "${name}" to (${operands.filter((operand) => operand !== undefined).map(typeOf)}).`);
}

/** JavaScript has one kind of number, so only the text can tell that Godot would have an integer here. */
function isInteger([kind, text, ...operands]: Syntax): boolean {
  if (kind === 'number') return /^(0x.*|[^.e]*)$/i.test(text);
  if (kind !== 'operator' && (kind !== 'function' || !builtInFunction(text))) return false;
  return (
    /^([%&|^~]|<<|>>|int|.*i)$/.test(text) ||
    (/^([-+*/]+|abs|sign|floor|ceil|round|min|max|clamp)$/.test(text) && operands.every(isInteger))
  );
}

/** Whether the value is the same on every frame, like `Vector2(0, -1)` and `[1, 2]`. */
function isConstant([kind, text, ...operands]: Syntax): boolean {
  return kind !== 'name' && (kind !== 'function' || !!builtInFunction(text)) && operands.every(isConstant);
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
  return (self) => {
    const base = owner(self);
    const result = read(base, name);
    return result === undefined ? missing(name, base) : result;
  };
}

function calling(name: string, [owner, ...parameters]: Evaluate[]): Evaluate {
  const ofVector = lookUp(vectorMethods, name);
  const ofContainer = owner === itself ? undefined : lookUp(containerMethods, name);
  const all = listing('[', parameters);
  return (self) => {
    const base = owner(self);
    // Godot's vector methods come before the game's, which may have the same name and change the vector.
    const size = ofVector && dimension(base);
    const method = size || member(base, name);
    if (typeof method === 'function') return method.apply(base, parameters[0] && all(self)) ?? null;
    const builtIn = (size ? ofVector : ofContainer) ?? missing(name, base);
    const other = parameters[0]?.(self);
    const fits =
      builtIn.length === parameters.length + 1 && (!size || other === undefined || dimension(other) === size);
    return (fits ? builtIn(base, other) : undefined) ?? mistyped(name, base, other);
  };
}

function listing(bracket: string, items: Evaluate[]): Evaluate {
  return (self) => {
    const values = items.map((item) => item(self));
    return bracket === '[' ? values : new Map(values as [unknown, unknown][]);
  };
}

function translate([kind, text, ...operands]: Syntax): Evaluate {
  const parts = operands.map(compile);
  if (kind === 'number') return () => +text;
  if (kind === 'string') return () => text;
  if (kind === 'list') return listing(text, parts);
  if (kind === 'method') return calling(text, parts);
  if (kind === 'name') {
    const value = lookUp(constants, text);
    return value !== undefined ? () => value : text === 'self' ? itself : reading(member, text, itself);
  }
  if (kind === 'member') {
    const value = Object.freeze(vectorConstant(operands[0][1], text));
    return value ? () => value : reading(element, text, parts[0]);
  }
  const operation = kind === 'operator' ? operators[text] : builtInFunction(text, parts.length);
  return operation ? applying(operation, text, parts) : calling(text, [itself, ...parts]);
}

function compile(syntax: Syntax): Evaluate {
  const exact = translate(syntax);
  const whole: Evaluate = (self) => {
    const value = Math.trunc(exact(self) as number) + 0;
    return Number.isFinite(value) ? value : reject('Division by zero.');
  };
  const evaluate = isInteger(syntax) ? whole : exact;
  // A constant is frozen, because a method of the game may be handed it.
  let value: unknown;
  return isConstant(syntax) ? (self) => (value ??= Object.freeze(evaluate(self))) : evaluate;
}

/**
 * Compiles `source` to a test of the game's object. Bad syntax throws an ExpressionError here; something missing
 * or mistyped throws one from the test. What the game's own getters and methods throw passes through.
 */
export function compileExpression(source: string): (self: unknown) => boolean {
  const evaluate = compile(parse(source));
  return (self) => isTrue(evaluate(self));
}
