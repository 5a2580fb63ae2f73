import {
  areLikeVectors,
  axis,
  contains,
  dimension,
  element,
  isList,
  isNumber,
  isSame,
  isString,
  isTrue,
  mapAxes,
  order,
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
    return areLikeVectors(a, b) || (dimension(vector) && scales?.(a, b))
      ? mapAxes(vector, (_, i) => apply(axis(a, i), axis(b, i)))
      : undefined;
  };
}

function onWholeNumbers(apply: OnNumbers<number | undefined>): Operation {
  return (a, b) => (Number.isInteger(a) && Number.isInteger(b) ? apply(a as number, b as number) : undefined);
}

/** JavaScript's bit operators stop at 32 bits, so the higher ones take a turn of their own. */
function bitwise(apply: OnNumbers): Operation {
  const word = 2 ** 32;
  return onWholeNumbers((a, b) => apply(Math.floor(a / word), Math.floor(b / word)) * word + (apply(a, b) >>> 0));
}

const shift = (direction: number): Operation =>
  onWholeNumbers((a, b) => (a < 0 || b < 0 ? undefined : Math.floor(a * 2 ** (direction * b))));

function ordering(apply: OnNumbers<boolean>): Operation {
  return (a, b) => {
    if (typeof a !== 'object') return typeof a === typeof b ? apply(a as number, b as number) : undefined;
    return areLikeVectors(a, b) ? apply(order(a, b), 0) : undefined;
  };
}

/** Anything compares with null, and otherwise only with its own type. */
function equality(wanted: boolean): Operation {
  return (a, b) => {
    if (areLikeVectors(a, b)) return wanted === (order(a, b) === 0);
    if (isList(a) && isList(b)) return wanted === (a.length === b.length && a.every((item, i) => isSame(item, b[i])));
    if (a !== null && b !== null && typeOf(a) !== typeOf(b)) return undefined;
    return wanted === (a === b || (sizeOf(a) === 0 && sizeOf(b) === 0));
  };
}

/** Godot's `and` and `or` refuse strings, vectors and arrays, though `not` takes them. */
function logical(apply: (a: boolean, b: boolean) => boolean): Operation {
  const refuses = (value: unknown): unknown => isString(value) || isList(value) || dimension(value);
  return (a, b) => (refuses(a) || refuses(b) ? undefined : apply(isTrue(a), isTrue(b)));
}

const add = arithmetic((a, b) => a + b);
const multiply = arithmetic(
  (a, b) => a * b,
  (a, b) => isNumber(a) || isNumber(b),
);
const subtract = arithmetic((a, b) => a - b);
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
  '==': equality(true),
  '!=': equality(false),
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
  '%': onWholeNumbers((a, b) => a % b),
  '**': (a, b) => (isNumber(a) && isNumber(b) ? a ** b : undefined),
  '[]': element,
};
