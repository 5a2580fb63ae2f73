import {
  type BLEND_MODES,
  ExtensionType,
  type InstructionSet,
  type Renderer,
  type RenderOptions,
  type RenderPipe,
} from 'pixi.js';
import type { Drawing } from './drawing.ts';

export const PIPE = 'animtree';

/** Pixi's own `subtract` is a filter, which costs a pass for each use. This one is a plain blend equation. */
export const SUBTRACT = 'animtree-subtract' as BLEND_MODES;

/** What the render that is under way was asked for. */
export function renderOptionsOf(renderer: Renderer): RenderOptions | undefined {
  return (renderer.renderPipes as { [PIPE]?: DrawingPipe })[PIPE]?.options;
}

/** Hands drawings to the renderer's batches. */
export class DrawingPipe implements RenderPipe<Drawing> {
  static readonly extension = { type: [ExtensionType.WebGLPipes, ExtensionType.WebGPUPipes], name: PIPE };

  options: RenderOptions | undefined;
  readonly #renderer: Renderer;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
    renderer.runners.prerender.add(this);
    renderer.runners.postrender.add(this);
    renderer.runners.contextChange.add(this);
  }

  prerender(options: RenderOptions): void {
    this.options = options;
  }

  postrender(): void {
    this.options = undefined;
  }

  /**
   * Pixi makes its table of WebGL blend modes anew with each context. It keys its WebGPU pipelines by a closed list of
   * modes, so there subtraction stays unknown, which draws as `normal`.
   */
  contextChange(): void {
    const renderer = this.#renderer;
    if (!('gl' in renderer)) return;
    const { gl } = renderer;
    const { blendModesMap } = renderer.state as unknown as { blendModesMap: Record<string, number[]> };
    blendModesMap[SUBTRACT] = [gl.ONE, gl.ONE, gl.ZERO, gl.ONE, gl.FUNC_REVERSE_SUBTRACT, gl.FUNC_ADD];
  }

  addRenderable(drawing: Drawing, instructions: InstructionSet): void {
    const { element, triangles, roundPixels } = drawing;
    element.reshape();
    if (element.indexSize === 0) return;
    element.texture = triangles.texture;
    element.roundPixels = roundPixels || this.#renderer.roundPixels ? 1 : 0;
    element.isBatched = !element.shading?.add?.(drawing, instructions, this.#renderer);
    if (element.isBatched) this.#renderer.renderPipes.batch.addToBatch(element, instructions);
  }

  updateRenderable(drawing: Drawing): void {
    const { element } = drawing;
    if (element.indexSize === 0) return;
    if (element.isBatched) element._batcher?.updateElement(element);
    else element.shading?.update?.(drawing, this.#renderer);
  }

  validateRenderable({ element, triangles }: Drawing): boolean {
    if (element.reshape()) return true;
    if (element.indexSize === 0 || element.texture === triangles.texture) return false;
    if (!element.isBatched || !element._batch?.textures) return true;
    return !element._batcher.checkAndUpdateTexture(element, triangles.texture);
  }

  destroyRenderable(): void {}

  destroy(): void {}
}
