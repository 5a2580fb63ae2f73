import { shapeOf } from '../../src/shaders/shapes.ts';
import type { Constant } from './evaluate.ts';
import type { Declarator, FunctionDefinition } from './syntax.ts';

export interface Variable {
  type: string;
  /** Set for a constant whose value we could work out. */
  constant?: Constant;
}

/** A shader's name in GLSL, which reserves words such as `input` and `filter`, and any name with `__` in it. */
export function symbolOf(name: string): string {
  return /^_|__/.test(name) ? `n_0${name.replaceAll('_', '_0')}` : `m_${name}`;
}

/** What a type is made of: `float` for a `vec3`. A struct or a sampler stands for itself. */
export function elementOf(type: string): string {
  return shapeOf(type)?.scalar ?? type;
}

/** The names that a shader has defined so far. */
export class ShaderScope {
  /** The type of each field, by its name, for each struct. */
  readonly structs = new Map<string, Map<string, string>>();
  /** Functions of one name are overloads. */
  readonly functions = new Map<string, FunctionDefinition[]>();
  /** The symbols of the uniforms that read the screen. */
  readonly screens = new Set<string>();
  readonly #blocks = [new Map<string, Variable>()];

  declare({ name, type }: Declarator, constant?: Constant): void {
    this.#blocks[this.#blocks.length - 1].set(name, { type, constant });
  }

  find(name: string): Variable | undefined {
    return this.#blocks.findLast((block) => block.has(name))?.get(name);
  }

  isGlobal(name: string): boolean {
    return this.#blocks.findLastIndex((block) => block.has(name)) === 0;
  }

  inBlock(step: () => void): void {
    this.#blocks.push(new Map());
    step();
    this.#blocks.pop();
  }
}
