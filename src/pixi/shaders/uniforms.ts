/** Gives a program the values of a shader's own uniforms. */
import type { TextureSource } from 'pixi.js';
import { memoize } from '../../base/memoize.ts';
import { boxedParameter, readParameter } from '../../shaders/parameters.ts';
import { PARAMETER_PREFIXES, type ShaderCode, type ShaderUniform } from '../../shaders/shader-code.ts';
import { type NumberShape, shapeOf } from '../../shaders/shapes.ts';
import { type ObjectData, Resource } from '../../values/value.ts';
import { LINEAR, NEAREST, NO_REPEAT, REPEAT, type Sampling } from '../render/sampling.ts';
import type { SceneItems } from '../scene-items.ts';
import { gpuOf } from './gpu.ts';
import type { ShaderProgram } from './program.ts';
import { WITH_MIPMAPS } from './screen-copy.ts';
import { HINTED_DEFAULTS, textureOf, WHITE } from './textures.ts';

export interface UniformBinding {
  /** Whether the value is the node's own, and not its material's. */
  readonly isOfInstance: boolean;
  apply(program: ShaderProgram, scene: SceneItems, owner: ObjectData): void;
  /** Undoes what Pixi would not expect, once the draw is done. */
  release?(program: ShaderProgram): void;
}

type Upload = (location: WebGLUniformLocation, numbers: ArrayBufferView) => void;
type MatrixUpload = (location: WebGLUniformLocation, transposes: boolean, numbers: ArrayBufferView) => void;

class NumberBinding implements UniformBinding {
  readonly isOfInstance: boolean;
  readonly #uniform: ShaderUniform;
  readonly #shape: NumberShape;
  readonly #numbers: Float32Array | Int32Array | Uint32Array;
  /** The name of WebGL's method for the type. */
  readonly #method: string;

  constructor(uniform: ShaderUniform, shape: NumberShape) {
    const { scalar, rows, columns } = shape;
    const [Numbers, suffix] =
      scalar === 'float' ? [Float32Array, 'fv'] : scalar === 'uint' ? [Uint32Array, 'uiv'] : [Int32Array, 'iv'];
    this.isOfInstance = uniform.property.startsWith(PARAMETER_PREFIXES.instance);
    this.#uniform = uniform;
    this.#shape = shape;
    this.#numbers = new Numbers(rows * columns * Math.max(uniform.length, 1));
    this.#method = `uniform${columns > 1 ? 'Matrix' : ''}${rows}${suffix}`;
  }

  apply(program: ShaderProgram, scene: SceneItems, owner: ObjectData): void {
    const location = program.location(this.#uniform.symbol);
    if (!location) return;
    readParameter(this.#numbers, scene.properties.store, owner, this.#uniform, this.#shape);
    const gl = program.renderer.gl as unknown as Record<string, Upload & MatrixUpload>;
    if (this.#shape.columns > 1) gl[this.#method](location, false, this.#numbers);
    else gl[this.#method](location, this.#numbers);
  }
}

export function samplingOf({ hints }: ShaderUniform): Sampling {
  const hint = hints.find((name) => name.startsWith('filter_')) ?? '';
  const filter = (hint.includes('nearest') ? NEAREST : LINEAR) + (hint.includes('mipmap') ? WITH_MIPMAPS : 0);
  return { filter, repeat: hints.includes('repeat_enable') ? REPEAT : NO_REPEAT };
}

class TextureBinding implements UniformBinding {
  readonly isOfInstance = false;
  readonly #uniform: ShaderUniform;
  readonly #sampling: Sampling;
  readonly #fallback: TextureSource;
  /** One for each element of an array. */
  readonly #symbols: string[];

  constructor(uniform: ShaderUniform) {
    const { symbol, length, hints } = uniform;
    this.#uniform = uniform;
    this.#sampling = samplingOf(uniform);
    this.#fallback = hints.map((hint) => HINTED_DEFAULTS.get(hint)).find(Boolean) ?? WHITE;
    this.#symbols = length > 0 ? Array.from({ length }, (_, i) => `${symbol}[${i}]`) : [symbol];
  }

  apply(program: ShaderProgram, scene: SceneItems, owner: ObjectData): void {
    const value = boxedParameter(scene.properties.store, owner, this.#uniform);
    for (let i = 0; i < this.#symbols.length; i++) {
      const item: unknown = Array.isArray(value) ? value[i] : value;
      const texture = item instanceof Resource ? textureOf(item, scene, this.#sampling) : undefined;
      program.setTexture(this.#symbols[i], texture ?? this.#fallback);
    }
  }
}

class ScreenBinding implements UniformBinding {
  readonly isOfInstance = false;
  readonly #symbol: string;
  readonly #sampling: Sampling;
  #unit = -1;

  constructor(uniform: ShaderUniform) {
    this.#symbol = uniform.symbol;
    this.#sampling = samplingOf(uniform);
  }

  apply(program: ShaderProgram): void {
    const { screenCopy } = gpuOf(program.renderer);
    this.#unit = program.setTexture(this.#symbol, screenCopy.texture);
    if (this.#unit >= 0) program.renderer.gl.bindSampler(this.#unit, screenCopy.sampler(this.#sampling));
  }

  release(program: ShaderProgram): void {
    if (this.#unit >= 0) program.renderer.gl.bindSampler(this.#unit, null);
  }
}

export function readsScreen({ hints }: ShaderUniform): boolean {
  return hints.includes('hint_screen_texture');
}

export const bindingsOf: (code: ShaderCode) => readonly UniformBinding[] = memoize(({ uniforms }) =>
  uniforms.map((uniform) => {
    const shape = shapeOf(uniform.type);
    if (shape) return new NumberBinding(uniform, shape);
    return readsScreen(uniform) ? new ScreenBinding(uniform) : new TextureBinding(uniform);
  }),
);
