/** Works out constant expressions: a uniform's default, an array's size, and the condition of an `#if`. */
import { type NumberShape, shapeOf } from '../../src/shaders/shapes.ts';
import { ImportError } from '../errors.ts';
import type { ShaderExpression } from './syntax.ts';

/** A scalar, a vector or a matrix, as its numbers. A truth value is 0 or 1. */
export interface Constant {
  readonly numbers: readonly number[];
  readonly isInteger: boolean;
}

type ScalarOperator = (a: number, b: number) => number | boolean;

const OPERATORS = new Map<string, ScalarOperator>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['<<', (a, b) => a << b],
  ['>>', (a, b) => a >> b],
  ['&', (a, b) => a & b],
  ['|', (a, b) => a | b],
  ['^', (a, b) => a ^ b],
  ['<', (a, b) => a < b],
  ['>', (a, b) => a > b],
  ['<=', (a, b) => a <= b],
  ['>=', (a, b) => a >= b],
  ['==', (a, b) => a === b],
  ['!=', (a, b) => a !== b],
  ['&&', (a, b) => a !== 0 && b !== 0],
  ['||', (a, b) => a !== 0 || b !== 0],
]);

const PREFIXES = new Map<string, ScalarOperator>([
  ['-', (a) => -a],
  ['+', (a) => a],
  ['~', (a) => ~a],
  ['!', (a) => a === 0],
]);

const FUNCTIONS = new Map<string, ScalarOperator>([
  ['radians', (a) => (a * Math.PI) / 180],
  ['degrees', (a) => (a * 180) / Math.PI],
  ...(['sin', 'cos', 'tan', 'sqrt', 'abs', 'floor', 'ceil', 'exp', 'log', 'pow', 'min', 'max'] as const).map(
    (name): [string, ScalarOperator] => [name, Math[name]],
  ),
]);

/** A scalar goes with each part of a vector. */
function apply(operation: ScalarOperator, [a, b = a]: Constant[]): Constant {
  const isInteger = a.isInteger && b.isInteger;
  const numbers = Array.from({ length: Math.max(a.numbers.length, b.numbers.length) }, (_, i) =>
    Number(operation(a.numbers[i] ?? a.numbers[0], b.numbers[i] ?? b.numbers[0])),
  );
  return { isInteger, numbers: isInteger ? numbers.map(Math.trunc) : numbers };
}

/** One number fills a vector, or the diagonal of a matrix. */
export function construct({ scalar, rows, columns }: NumberShape, given: readonly number[]): Constant {
  const numbers = Array.from({ length: rows * columns }, (_, i) => {
    const isOffDiagonal = columns > 1 && i % (rows + 1) !== 0;
    const number = given.length !== 1 ? (given[i] ?? 0) : isOffDiagonal ? 0 : given[0];
    return scalar === 'float' ? number : scalar === 'bool' ? Number(number !== 0) : Math.trunc(number);
  });
  return { numbers, isInteger: scalar !== 'float' };
}

/** `undefined` for an expression that is not constant, or that is beyond this evaluator. */
export function tryEvaluate(
  expression: ShaderExpression,
  lookUp: (name: string) => Constant | undefined,
): Constant | undefined {
  const on = (
    operands: ShaderExpression[],
    use: (values: Constant[]) => Constant | undefined,
  ): Constant | undefined => {
    const values = operands.flatMap((operand) => tryEvaluate(operand, lookUp) ?? []);
    return values.length > 0 && values.length === operands.length ? use(values) : undefined;
  };
  const operate = (operation: ScalarOperator | undefined, operands: ShaderExpression[]): Constant | undefined =>
    operation && on(operands, (values) => apply(operation, values));
  switch (expression.kind) {
    case 'literal':
      return { numbers: [expression.value], isInteger: expression.type !== 'float' };
    case 'name':
      return lookUp(expression.name);
    case 'prefix':
      return operate(PREFIXES.get(expression.operator), [expression.operand]);
    case 'binary':
      return operate(OPERATORS.get(expression.operator), [expression.left, expression.right]);
    case 'choice':
      return on([expression.condition, expression.ifTrue, expression.ifFalse], ([a, b, c]) => (a.numbers[0] ? b : c));
    case 'call': {
      const shape = shapeOf(expression.name);
      if (!shape) return operate(FUNCTIONS.get(expression.name), expression.args);
      return on(expression.args, (values) =>
        construct(
          shape,
          values.flatMap(({ numbers }) => numbers),
        ),
      );
    }
    default:
      return undefined;
  }
}

export function evaluate(expression: ShaderExpression, lookUp: (name: string) => Constant | undefined): Constant {
  const constant = tryEvaluate(expression, lookUp);
  if (constant?.numbers.every(Number.isFinite)) return constant;
  throw new ImportError(expression.place, 'this value must be a constant.');
}
