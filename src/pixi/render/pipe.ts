import { type BLEND_MODES, ExtensionType, type InstructionSet, type Renderer, type RenderPipe } from 'pixi.js';
import { type Drawing, PIPE } from './node-container.ts';

/** Pixi's own `subtract` is a filter, which costs a pass for each use. This one is a plain blend equation. */
export const SUBTRACT = 'animtree-subtract' as BLEND_MODES;

/** Pixi keys its WebGPU pipelines by a closed list of modes, so there it stays unknown, which draws as `normal`. */
function teachSubtraction(renderer: Renderer): void {
  if (!('gl' in renderer)) return;
  const { gl } = renderer;
  const { blendModesMap } = renderer.state as unknown as { blendModesMap: Record<string, number[]> };
  blendModesMap[SUBTRACT] ??= [gl.ONE, gl.ONE, gl.ZERO, gl.ONE, gl.FUNC_REVERSE_SUBTRACT, gl.FUNC_ADD];
}

/** Hands drawings to the renderer's batches. */
export class DrawingPipe implements RenderPipe<Drawing> {
  static readonly extension = { type: [ExtensionType.WebGLPipes, ExtensionType.WebGPUPipes], name: PIPE };

  readonly #renderer: Renderer;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  addRenderable({ element, triangles, roundPixels }: Drawing, instructions: InstructionSet): void {
    element.reshape();
    if (element.indexSize === 0) return;
    if (element.ownBlendMode === SUBTRACT) teachSubtraction(this.#renderer);
    element.texture = triangles.texture;
    element.roundPixels = roundPixels || this.#renderer.roundPixels ? 1 : 0;
    this.#renderer.renderPipes.batch.addToBatch(element, instructions);
  }

  updateRenderable({ element }: Drawing): void {
    if (element.indexSize > 0) element._batcher?.updateElement(element);
  }

  validateRenderable({ element, triangles }: Drawing): boolean {
    if (element.reshape()) return true;
    if (element.indexSize === 0 || element.texture === triangles.texture) return false;
    return !element._batch?.textures || !element._batcher.checkAndUpdateTexture(element, triangles.texture);
  }

  destroyRenderable(): void {}

  destroy(): void {}
}
