import type { Renderer, WebGLRenderer } from 'pixi.js';
import { memoize } from '../../base/memoize.ts';
import type { ShaderCode } from '../../shaders/shader-code.ts';
import { ShaderProgram } from './program.ts';
import { fragmentSource, vertexSource } from './program-source.ts';
import { ScreenCopy } from './screen-copy.ts';

export function isWebGl2(renderer: Renderer): renderer is WebGLRenderer {
  return 'gl' in renderer && renderer.context.webGLVersion === 2;
}

/** Stands for having no shader, as a key. */
const NO_CODE = {};

/** What the views of one renderer share on the GPU. All of it is made anew once a lost context is restored. */
export class Gpu {
  /** How often the context has been restored. */
  restorations = 0;
  readonly #renderer: WebGLRenderer;
  /** The same shader comes once with each asset that has it, so programs are known by their source. */
  readonly #bySource = new Map<string, ShaderProgram>();
  /** For each shader, its programs by their lighting code. */
  #byCode = new WeakMap<object, Map<string | undefined, ShaderProgram>>();
  #screenCopy: ScreenCopy | undefined;

  constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    renderer.runners.contextChange.add(this);
  }

  get screenCopy(): ScreenCopy {
    this.#screenCopy ??= new ScreenCopy(this.#renderer);
    return this.#screenCopy;
  }

  program(code: ShaderCode | undefined, lighting: string | undefined): ShaderProgram {
    const variants = this.#byCode.get(code ?? NO_CODE);
    const known = variants?.get(lighting);
    if (known) return known;
    const [vertex, fragment] = [vertexSource(code), fragmentSource(code, lighting)];
    const program = this.#bySource.get(vertex + fragment) ?? new ShaderProgram(this.#renderer, vertex, fragment);
    this.#bySource.set(vertex + fragment, program);
    this.#byCode.set(code ?? NO_CODE, (variants ?? new Map()).set(lighting, program));
    return program;
  }

  contextChange(): void {
    this.restorations++;
    this.#bySource.clear();
    this.#byCode = new WeakMap();
    this.#screenCopy?.texture.destroy();
    this.#screenCopy = undefined;
  }
}

export const gpuOf: (renderer: WebGLRenderer) => Gpu = memoize((renderer) => new Gpu(renderer));
