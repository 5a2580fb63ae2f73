import { shapeOf } from '../../src/shaders/shapes.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { MATH_CONSTANTS, type Stage } from './built-ins.ts';
import { ExpressionEmitter } from './emit-expression.ts';
import { type Constant, construct, evaluate, tryEvaluate } from './evaluate.ts';
import { type ShaderScope, symbolOf } from './scope.ts';
import type { Declarator, Definition, FunctionDefinition, ShaderExpression, Statement } from './syntax.ts';
import type { SourceLine } from './tokens.ts';

/** A piece of GLSL, with the line of the shader that it comes from. */
export interface Snippet {
  text: string;
  place: SourceLine;
}

export function stageOf(definition: Definition): Stage | undefined {
  const { kind, name } = definition;
  return kind === 'function' && (name === 'vertex' || name === 'fragment' || name === 'light') ? name : undefined;
}

/** The value of a named constant. */
export function constantsOf(scope: ShaderScope): (name: string) => Constant | undefined {
  return (name) => {
    const number = MATH_CONSTANTS.get(name);
    return scope.find(name)?.constant ?? (number ? { numbers: [number], isInteger: false } : undefined);
  };
}

/** The length of an array whose size has to be known at conversion, or 0 for any other variable. */
export function lengthOf({ size, value, place }: Declarator, scope: ShaderScope): number {
  if (!size) return 0;
  const listed = value?.kind === 'array' ? value.items.length : 0;
  const length = size === 'unsized' ? listed : evaluate(size, constantsOf(scope)).numbers[0];
  if (Number.isInteger(length) && length > 0 && length <= LIMITS.shaderArray) return length;
  throw new ImportError(place, `an array's size must be a whole number from 1 to ${LIMITS.shaderArray}.`);
}

/** One of a shader's top-level definitions as GLSL. Making it adds the definition to the scope. */
export class EmittedDefinition {
  readonly definition: Definition;
  readonly snippets: Snippet[] = [];
  readonly #scope: ShaderScope;
  readonly #expressions: ExpressionEmitter;

  constructor(definition: Definition, scope: ShaderScope) {
    this.definition = definition;
    this.#scope = scope;
    this.#expressions = new ExpressionEmitter(scope, stageOf(definition));
    const { place, name } = definition;
    if (definition.kind === 'function') {
      this.#function(definition);
    } else if (definition.kind === 'struct') {
      const fields = definition.fields.map((field) => `${this.#declarator(field)};`);
      this.#write(place, `struct ${symbolOf(name)} { ${fields.join(' ')} };`);
      scope.structs.set(name, new Map(definition.fields.map((field) => [field.name, field.type])));
    } else if (definition.kind === 'constant') {
      this.#write(place, this.#variables([definition], true));
    } else {
      const length = lengthOf(definition, scope);
      const qualifier = definition.kind === 'uniform' ? 'uniform ' : '';
      const type = this.#expressions.typeName(definition.type);
      this.#write(place, `${qualifier}${type} ${symbolOf(name)}${length ? `[${length}]` : ''};`);
      scope.declare(definition);
      if (definition.kind === 'uniform' && definition.hints.includes('hint_screen_texture'))
        scope.screens.add(symbolOf(name));
    }
  }

  /** The built-ins that it uses, and the symbols of the other definitions. */
  get uses(): ReadonlySet<string> {
    return this.#expressions.uses;
  }

  #write(place: SourceLine, text: string): void {
    this.snippets.push({ place, text });
  }

  #size({ size }: Declarator): string {
    return size ? `[${size === 'unsized' ? '' : this.#expressions.text(size)}]` : '';
  }

  #declarator(declarator: Declarator): string {
    return `${this.#expressions.typeName(declarator.type)} ${symbolOf(declarator.name)}${this.#size(declarator)}`;
  }

  /** They are of one type. */
  #variables(variables: Declarator[], isConstant: boolean): string {
    const scope = this.#scope;
    const parts = variables.map((variable) => {
      const { name, type, value } = variable;
      const text = `${symbolOf(name)}${this.#size(variable)}${value ? ` = ${this.#expressions.text(value, type)}` : ''}`;
      const known = isConstant && value ? tryEvaluate(value, constantsOf(scope)) : undefined;
      const shape = shapeOf(type);
      scope.declare(variable, known && shape && construct(shape, known.numbers));
      return text;
    });
    return `${isConstant ? 'const ' : ''}${this.#expressions.typeName(variables[0].type)} ${parts.join(', ')};`;
  }

  #function(definition: FunctionDefinition): void {
    const { place, name, type, parameters, body } = definition;
    const scope = this.#scope;
    const overloads = [...(scope.functions.get(name) ?? []), definition];
    if (overloads.length > LIMITS.shaderOverloads) {
      throw new ImportError(place, `over ${LIMITS.shaderOverloads} functions are named ${name}.`);
    }
    const list = parameters.map((parameter) => `${parameter.direction} ${this.#declarator(parameter)}`);
    this.#write(
      place,
      `${this.#expressions.typeName(type)}${this.#size(definition)} ${symbolOf(name)}(${list.join(', ')})`,
    );
    scope.inBlock(() => {
      for (const parameter of parameters) scope.declare(parameter);
      this.#block(place, body, type);
    });
    scope.functions.set(name, overloads);
  }

  #block(place: SourceLine, body: Statement[], returns: string): void {
    this.#write(place, '{');
    this.#scope.inBlock(() => {
      for (const statement of body) this.#statement(statement, returns);
    });
    // Godot lets a `switch` end with a label, and GLSL does not.
    this.#write(this.snippets[this.snippets.length - 1].place, body.at(-1)?.kind === 'case' ? 'break; }' : '}');
  }

  #list(expressions: ShaderExpression[]): string {
    return expressions.map((expression) => this.#expressions.text(expression)).join(', ');
  }

  #statement(statement: Statement, returns: string): void {
    const { place } = statement;
    const write = (text: string): void => this.#write(place, text);
    const block = (inner: Statement): void =>
      this.#block(inner.place, inner.kind === 'block' ? inner.body : [inner], returns);
    switch (statement.kind) {
      case 'block':
        block(statement);
        break;
      case 'variables':
        write(this.#variables(statement.variables, statement.isConstant));
        break;
      case 'expressions':
        write(`${this.#list(statement.expressions)};`);
        break;
      case 'if':
      case 'while':
      case 'switch':
        write(`${statement.kind} (${this.#expressions.text(statement.condition)})`);
        block(statement.body);
        if (statement.kind !== 'if' || !statement.otherwise) break;
        this.#write(statement.otherwise.place, 'else');
        block(statement.otherwise);
        break;
      case 'do':
        write('do');
        block(statement.body);
        this.#write(statement.condition.place, `while (${this.#expressions.text(statement.condition)});`);
        break;
      case 'for':
        this.#scope.inBlock(() => {
          write('for (');
          this.#statement(statement.start, returns);
          write(`${this.#list(statement.conditions)}; ${this.#list(statement.steps)})`);
          block(statement.body);
        });
        break;
      case 'case':
        write(statement.value ? `case ${this.#expressions.text(statement.value)}:` : 'default:');
        break;
      case 'jump':
        write(`${statement.keyword}${statement.value ? ` ${this.#expressions.text(statement.value, returns)}` : ''};`);
    }
  }
}
