export type Scalar = 'float' | 'int' | 'uint' | 'bool';

/** What one of the shading language's numeric types is made of. A scalar has one row, and a vector one column. */
export interface NumberShape {
  readonly scalar: Scalar;
  readonly rows: number;
  readonly columns: number;
}

const VECTOR_NAMES: Record<Scalar, string> = { float: 'vec', int: 'ivec', uint: 'uvec', bool: 'bvec' };

const SHAPES = new Map<string, NumberShape>();
for (const scalar of ['float', 'int', 'uint', 'bool'] as const) {
  SHAPES.set(scalar, { scalar, rows: 1, columns: 1 });
  for (const rows of [2, 3, 4]) SHAPES.set(`${VECTOR_NAMES[scalar]}${rows}`, { scalar, rows, columns: 1 });
}
for (const rows of [2, 3, 4]) SHAPES.set(`mat${rows}`, { scalar: 'float', rows, columns: rows });

/** `undefined` for a sampler or a struct. */
export function shapeOf(type: string): NumberShape | undefined {
  return SHAPES.get(type);
}
