import {
  axis,
  contains,
  decidingAxis,
  dimension,
  element,
  isList,
  isNumber,
  isSame,
  isString,
  isTrue,
  mapAxes,
  sizeOf,
  typeOf,
} from './values.ts';

/** An operator, function or method. It gives `undefined` for operands of the wrong type. */
export type Operation = (a?: unknown, b?: unknown, c?: unknown) => unknown;
type OnNumbers<Result = number> = (a: number, b: number) => Result;

/** On numbers, and on vectors axis by axis. `scales` says whether a vector may meet a number. */
function arithmetic(apply: OnNumbers, scales?: (a: unknown, b: unknown) => boolean): Operation {
  return (a, b) => {
    if (isNumber(a) && isNumber(b)) return apply(a, b);
    const vector = isNumber(a) ? b : a;
    return dimension(vector) && (dimension(a) === dimension(b) || scales?.(a, b))
      ? mapAxes(vector, (_, i) => apply(axis(a, i), axis(b, i)))
      : undefined;
  };
}

function onWholeNumbers(apply: OnNumbers<number | undefined>): Operation {
  return (a, b) => (Number.isInteger(a) && Number.isInteger(b) ? apply(a as number, b as number) : undefined);
}

/** JavaScript's bit operators stop at 32 bits, unless they are given BigInts. */
function bitwise(apply: OnNumbers): Operation {
  return onWholeNumbers((a, b) =>
    (a | 0) === a && (b | 0) === b ? apply(a, b) : Number(apply(BigInt(a) as never, BigInt(b) as never)),
  );
}

const shift = (direction: number): Operation =>
  onWholeNumbers((a, b) => (a < 0 || b < 0 ? undefined : Math.floor(a * 2 ** (direction * b))));

function ordering(apply: OnNumbers<boolean>): Operation {
  return (a, b) => {
    if (typeOf(a) !== typeOf(b)) return undefined;
    if (dimension(a)) return apply(axis(a, decidingAxis(a, b)), axis(b, decidingAxis(a, b)));
    return typeof a === 'object' ? undefined : apply(a as number, b as number);
  };
}

/** Anything compares with null, and otherwise only with its own type. */
function equal(a: unknown, b: unknown): boolean | undefined {
  if (a === null || b === null) return a === b;
  if (typeof a !== 'object') return typeof a === typeof b ? a === b : undefined;
  if (dimension(a) && typeOf(a) === typeOf(b)) return isSame(a, b);
  if (isList(a) && isList(b)) return a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  if (typeof b !== 'object' || dimension(a) || dimension(b)) return undefined;
  return a === b || (sizeOf(a) === 0 && sizeOf(b) === 0);
}

/** Godot's `and` and `or` refuse strings, vectors and arrays, though `not` takes them. */
function logical(apply: (a: boolean, b: boolean) => boolean): Operation {
  const refuses = (value: unknown): boolean => isString(value) || isList(value) || dimension(value) > 0;
  return (a, b) => (refuses(a) || refuses(b) ? undefined : apply(isTrue(a), isTrue(b)));
}

const add = arithmetic((a, b) => a + b);
const multiply = arithmetic(
  (a, b) => a * b,
  (a, b) => isNumber(a) || isNumber(b),
);
export const subtract = arithmetic((a, b) => a - b);
export const divide = arithmetic(
  (a, b) => a / b,
  (_, b) => isNumber(b),
);
const xor = bitwise((a, b) => a ^ b);

export const operators: Record<string, Operation> = {
  '||': logical((a, b) => a || b),
  '&&': logical((a, b) => a && b),
  '!': (a) => !isTrue(a),
  in: (a, b) => contains(b, a),
  '==': equal,
  '!=': (a, b) => {
    const same = equal(a, b);
    return same === undefined ? same : !same;
  },
  '<': ordering((a, b) => a < b),
  '<=': ordering((a, b) => a <= b),
  '>': ordering((a, b) => a > b),
  '>=': ordering((a, b) => a >= b),
  '|': bitwise((a, b) => a | b),
  '^': xor,
  '&': bitwise((a, b) => a & b),
  '~': (a) => xor(a, -1),
  '<<': shift(1),
  '>>': shift(-1),
  '+': (a, b) => (isString(a) && isString(b) ? a + b : add(a, b)),
  '-': (a, b) => (b === undefined ? multiply(a, -1) : subtract(a, b)),
  '*': multiply,
  '/': divide,
  '%': onWholeNumbers((a, b) => (b ? a % b : undefined)),
  '**': (a, b) => (isNumber(a) && isNumber(b) ? a ** b : undefined),
  '[]': (a, b) => element(a, b),
};
