/** What conversion stores in the properties of a Shader resource, and how the runtime reads it back. */
import { memoize } from '../base/memoize.ts';
import type { Resource, Value } from '../values/value.ts';
import { GLOBAL_PREFIX } from './globals.ts';

/** Where a uniform's value is kept: the prefix of a material's property, of a node's, or of a project setting. */
export const PARAMETER_PREFIXES = {
  material: 'shader_parameter/',
  instance: 'instance_shader_parameters/',
  global: GLOBAL_PREFIX,
} as const;

export interface ShaderUniform<Initial = Value> {
  /** The name with one of the `PARAMETER_PREFIXES`. */
  property: string;
  /** Its name in the GLSL. */
  symbol: string;
  /** For an array, the type of one element. */
  type: string;
  /** The length of an array, or else 0. */
  length: number;
  /** As in `filter_nearest`, in Godot 4's spelling. */
  hints: string[];
  initial: Initial;
}

export interface ShaderCode<Initial = Value> {
  /** GLSL ES 3.00 that defines `shadeVertex()`. The renderer declares the built-ins, under Godot's names. */
  vertex: string;
  /** The same for `shadeFragment()`, and for `shadeLight()` if `uses` has `light`. */
  fragment: string;
  /** The render modes, the built-ins and the stage functions that the shader has. */
  uses: string[];
  /** The files that the GLSL's `#line` directives count from 1. The first is the shader's own. */
  files: string[];
  uniforms: ShaderUniform<Initial>[];
}

const listOf = (value: Value | undefined): readonly Value[] => (Array.isArray(value) ? value : []);

/** `undefined` for a shader that was not translated. */
export const shaderCodeOf: (shader: Resource) => ShaderCode | undefined = memoize((shader) => {
  const [vertex, fragment] = [shader.get('vertex'), shader.get('fragment')];
  if (typeof vertex !== 'string' || typeof fragment !== 'string') return undefined;
  const uniforms = listOf(shader.get('uniforms')).map((entry) => {
    const [property, symbol, type, length, hints, initial = null] = listOf(entry);
    const names = { property: String(property), symbol: String(symbol), type: String(type) };
    return { ...names, length: Number(length) || 0, hints: listOf(hints).map(String), initial };
  });
  const [uses, files] = ['uses', 'files'].map((name) => listOf(shader.get(name)).map(String));
  return { vertex, fragment, uses, files, uniforms };
});
