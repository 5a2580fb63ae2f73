/** A shader as the parser gives it. */
import type { SourceLine } from './tokens.ts';

export type ShaderExpression = { place: SourceLine } & (
  | { kind: 'literal'; type: 'bool' | 'int' | 'uint' | 'float'; value: number }
  | { kind: 'name'; name: string }
  | { kind: 'call'; name: string; args: ShaderExpression[] }
  /** `float[2](a, b)`, or `{ a, b }`, which takes its type from what it initialises. */
  | { kind: 'array'; type: string | undefined; items: ShaderExpression[] }
  | { kind: 'member'; object: ShaderExpression; name: string }
  | { kind: 'length'; object: ShaderExpression }
  | { kind: 'index'; object: ShaderExpression; index: ShaderExpression }
  | { kind: 'prefix' | 'postfix'; operator: string; operand: ShaderExpression }
  | { kind: 'binary'; operator: string; left: ShaderExpression; right: ShaderExpression }
  | { kind: 'choice'; condition: ShaderExpression; ifTrue: ShaderExpression; ifFalse: ShaderExpression }
);

/** A variable, a parameter, a field, or what a function returns. */
export interface Declarator {
  place: SourceLine;
  /** For an array, the type of one element. */
  type: string;
  name: string;
  /** Set for an array. `unsized` stands for `[]`. */
  size?: ShaderExpression | 'unsized';
  value?: ShaderExpression;
}

export type Statement = { place: SourceLine } & (
  | { kind: 'block'; body: Statement[] }
  | { kind: 'variables'; isConstant: boolean; variables: Declarator[] }
  | { kind: 'expressions'; expressions: ShaderExpression[] }
  | { kind: 'if'; condition: ShaderExpression; body: Statement; otherwise: Statement | undefined }
  | { kind: 'while' | 'do' | 'switch'; condition: ShaderExpression; body: Statement }
  | { kind: 'for'; start: Statement; conditions: ShaderExpression[]; steps: ShaderExpression[]; body: Statement }
  /** Without a value it is `default`. */
  | { kind: 'case'; value: ShaderExpression | undefined }
  | { kind: 'jump'; keyword: string; value: ShaderExpression | undefined }
);

export interface UniformDefinition extends Declarator {
  kind: 'uniform';
  scope: 'material' | 'instance' | 'global';
  hints: string[];
}

export interface FunctionDefinition extends Declarator {
  kind: 'function';
  parameters: (Declarator & { direction: string })[];
  body: Statement[];
}

export type Definition =
  | UniformDefinition
  | FunctionDefinition
  | (Declarator & { kind: 'constant' })
  | (Declarator & { kind: 'varying'; isFlat: boolean })
  | { kind: 'struct'; place: SourceLine; name: string; fields: Declarator[] };

export interface ShaderSyntax {
  /** As in `canvas_item`. The rest of a shader of any other type is not read. */
  type: string;
  renderModes: { name: string; place: SourceLine }[];
  definitions: Definition[];
}
