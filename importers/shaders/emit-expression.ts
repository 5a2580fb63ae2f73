/**
 * Expressions as GLSL. Godot takes a whole number where a function wants a float, and GLSL ES does not, so each
 * expression's result says what it is made of. The GPU's compiler checks the rest of the types.
 */
import { shapeOf } from '../../src/shaders/shapes.ts';
import { ImportError } from '../errors.ts';
import {
  BUILT_IN_FUNCTIONS,
  type BuiltInFunction,
  MATH_CONSTANTS,
  STAGE_VARIABLES,
  type Stage,
  UNSUPPORTED_FUNCTIONS,
  VARIABLE_SCALARS,
} from './built-ins.ts';
import { OLD_VARIABLES } from './godot3.ts';
import { ASSIGNMENTS } from './parse-expression.ts';
import { elementOf, type ShaderScope, symbolOf } from './scope.ts';
import type { ShaderExpression } from './syntax.ts';

type Of<Kind> = Extract<ShaderExpression, { kind: Kind }>;

interface Emitted {
  text: string;
  /** `float`, `int`, `uint`, `bool`, or the name of a struct or a sampler. */
  element: string;
  /** Set for a literal whole number, which can take another type. */
  integer?: number;
}

const COMPARISONS = ['==', '!=', '<', '>', '<=', '>=', '&&', '||'];

function literal(value: number, element: string): Emitted {
  const digits = `${Math.abs(value)}`;
  const suffix = element === 'uint' ? 'u' : element === 'float' && /^\d+$/.test(digits) ? '.0' : '';
  const text = element === 'bool' ? `${value !== 0}` : value < 0 ? `(-${digits}${suffix})` : digits + suffix;
  return { text, element, integer: element.endsWith('int') ? value : undefined };
}

function converted(emitted: Emitted, element: string | undefined): Emitted {
  const isNumeric = element === 'float' || element === 'int' || element === 'uint';
  return emitted.integer !== undefined && isNumeric ? literal(emitted.integer, element) : emitted;
}

/** Gives the literals among some values the type of the others. */
function alike(values: Emitted[]): Emitted[] {
  const element = values.find(({ integer }) => integer === undefined)?.element;
  return values.map((value) => converted(value, element));
}

const commas = (values: Emitted[]): string => values.map(({ text }) => text).join(', ');

/** Writes the expressions of one definition. */
export class ExpressionEmitter {
  /** The built-ins and the shader's own global names that they refer to. Those of the shader are given as symbols. */
  readonly uses = new Set<string>();
  readonly #scope: ShaderScope;
  readonly #stage: Stage | undefined;

  constructor(scope: ShaderScope, stage?: Stage) {
    this.#scope = scope;
    this.#stage = stage;
  }

  /** `type` is what the value is for, if that is known. */
  text(expression: ShaderExpression, type?: string): string {
    return converted(this.#emit(expression, type), type).text;
  }

  typeName(type: string): string {
    return this.#scope.structs.has(type) ? symbolOf(type) : type;
  }

  #emit(expression: ShaderExpression, type?: string): Emitted {
    switch (expression.kind) {
      case 'literal':
        return literal(expression.value, expression.type);
      case 'name':
        return this.#name(expression);
      case 'call':
        return this.#call(expression);
      case 'array':
        return this.#array(expression, expression.type ?? type);
      case 'member': {
        const { text, element } = this.#emit(expression.object);
        const field = this.#scope.structs.get(element)?.get(expression.name);
        if (field) return { text: `${text}.${symbolOf(expression.name)}`, element: elementOf(field) };
        return { text: `${text}.${expression.name}`, element };
      }
      case 'length':
        return { text: `${this.text(expression.object)}.length()`, element: 'int' };
      case 'index': {
        const { text, element } = this.#emit(expression.object);
        return { text: `${text}[${this.text(expression.index)}]`, element };
      }
      case 'prefix':
      case 'postfix': {
        const { text, element } = this.#emit(expression.operand);
        const { kind, operator } = expression;
        return { text: kind === 'prefix' ? `(${operator}${text})` : `(${text}${operator})`, element };
      }
      case 'binary':
        return this.#binary(expression);
      case 'choice': {
        const [ifTrue, ifFalse] = alike([this.#emit(expression.ifTrue), this.#emit(expression.ifFalse)]);
        return {
          text: `(${this.text(expression.condition)} ? ${ifTrue.text} : ${ifFalse.text})`,
          element: ifTrue.element,
        };
      }
    }
  }

  #name({ name, place }: Of<'name'>): Emitted {
    const variable = this.#scope.find(name);
    if (variable) {
      if (this.#scope.isGlobal(name)) this.uses.add(symbolOf(name));
      return { text: symbolOf(name), element: elementOf(variable.type) };
    }
    const constant = MATH_CONSTANTS.get(name);
    if (constant) return literal(constant, 'float');
    // Godot 3 kept the transform of a particle or a bone in this, and here those are already in the vertices.
    if (name === 'EXTRA_MATRIX') return { text: 'mat4(1.0)', element: 'float' };
    const builtIn = OLD_VARIABLES.get(name) ?? name;
    if (builtIn !== 'TIME' && !(this.#stage && STAGE_VARIABLES[this.#stage].includes(builtIn))) {
      throw new ImportError(place, `"${name}" is not defined here.`);
    }
    this.uses.add(builtIn);
    return { text: builtIn, element: VARIABLE_SCALARS.get(builtIn) ?? 'float' };
  }

  #array({ items, place }: Of<'array'>, type: string | undefined): Emitted {
    if (!type) throw new ImportError(place, 'a list in braces can only be the first value of an array.');
    const values = items.map((item) => this.text(item, type));
    return { text: `${this.typeName(type)}[${items.length}](${values.join(', ')})`, element: elementOf(type) };
  }

  #binary({ operator, left, right }: Of<'binary'>): Emitted {
    const first = this.#emit(left);
    const isAssignment = ASSIGNMENTS.includes(operator);
    // The element tells a list in braces its type only where the array is of scalars or structs.
    const declared = isAssignment && left.kind === 'name' ? this.#scope.find(left.name)?.type : undefined;
    const [a, b] = alike([first, this.#emit(right, declared ?? first.element)]);
    return { text: `(${a.text} ${operator} ${b.text})`, element: COMPARISONS.includes(operator) ? 'bool' : a.element };
  }

  #call(call: Of<'call'>): Emitted {
    const { name, place } = call;
    const { structs, functions } = this.#scope;
    const fields = structs.get(name);
    if (fields) {
      const types = [...fields.values()];
      return {
        text: `${symbolOf(name)}(${call.args.map((arg, i) => this.text(arg, types[i])).join(', ')})`,
        element: name,
      };
    }
    const args = call.args.map((arg) => this.#emit(arg));
    if (shapeOf(name)) return { text: `${name}(${commas(args)})`, element: elementOf(name) };
    if (functions.has(name)) return this.#ownCall(name, args);
    const builtIn = BUILT_IN_FUNCTIONS.get(name);
    if (builtIn) return this.#builtInCall(name, builtIn, args);
    const fault = UNSUPPORTED_FUNCTIONS.includes(name) ? 'is not supported' : 'is not defined';
    throw new ImportError(place, `the function ${name}() ${fault}.`);
  }

  /** An overload that takes the arguments as they are comes before one for which literals have to change. */
  #ownCall(name: string, args: Emitted[]): Emitted {
    const overloads = this.#scope.functions.get(name) ?? [];
    const fitting = (adapt: (arg: Emitted, type: string) => Emitted): (typeof overloads)[number] | undefined =>
      overloads.find(
        ({ parameters }) =>
          parameters.length === args.length &&
          parameters.every(({ type }, i) => adapt(args[i], type).element === elementOf(type)),
      );
    const { parameters, type } = fitting((arg) => arg) ?? fitting(converted) ?? overloads[0];
    this.uses.add(symbolOf(name));
    const given = args.map((arg, i) => converted(arg, parameters[i]?.type));
    return { text: `${symbolOf(name)}(${commas(given)})`, element: elementOf(type) };
  }

  #builtInCall(name: string, { takes, gives }: BuiltInFunction, args: Emitted[]): Emitted {
    const areAllLiteral = args.every(({ integer }) => integer !== undefined);
    const given =
      takes === 'alike' && !areAllLiteral
        ? alike(args)
        : args.map((arg) => converted(arg, takes === 'alike' ? 'float' : takes));
    const element = gives === 'alike' ? (given[0]?.element ?? 'float') : gives;
    const text = `${name.replace(/Coarse|Fine/, '')}(${commas(given)})`;
    this.uses.add(name);
    // The renderer's textures have their colour multiplied by alpha, which in Godot only the screen has.
    const readsPicture = name.startsWith('tex') && name !== 'textureSize' && !this.#scope.screens.has(given[0]?.text);
    if (readsPicture) return { text: `unpremultiply(${text})`, element };
    // The renderer's y axis may point up.
    return { text: name.startsWith('dFdy') ? `(${text} * uDownward)` : text, element };
  }
}
