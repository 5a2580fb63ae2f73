import {
  type BLEND_MODES,
  ExtensionType,
  type InstructionSet,
  type Renderer,
  type RenderOptions,
  type RenderPipe,
  type WebGLRenderer,
} from 'pixi.js';
import type { Drawing } from './drawing.ts';

export const PIPE = 'animtree';

/** Pixi's own `subtract` is a filter, which costs a pass for each use. This one is a plain blend equation. */
export const SUBTRACT = 'animtree-subtract' as BLEND_MODES;

/** Counts the renders of every renderer. */
let renders = 0;

/** What the render that is under way was asked for. */
export function renderOptionsOf(renderer: Renderer): RenderOptions | undefined {
  return (renderer.renderPipes as { [PIPE]?: DrawingPipe })[PIPE]?.options;
}

/** Each of these runs before every render of any renderer, and may start renders of its own. */
export const beforeRender: Set<(renderer: Renderer, options: RenderOptions) => void> = new Set();

/** Pixi makes its table of blend modes anew with each context. An entry is the arguments of WebGL's two blend calls. */
export function addBlendMode(
  renderer: WebGLRenderer,
  mode: BLEND_MODES,
  entry: (gl: WebGL2RenderingContext) => number[],
): void {
  const { blendModesMap } = renderer.state as unknown as { blendModesMap: Record<string, number[]> };
  blendModesMap[mode] ??= entry(renderer.gl);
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
    if (beforeRender.size > 0) {
      for (const listener of beforeRender) {
        this.options = options;
        listener(this.#renderer, options);
      }
    }
    this.options = options;
    renders++;
  }

  postrender(): void {
    this.options = undefined;
  }

  /** Pixi keys its WebGPU pipelines by a closed list of blend modes, so there subtraction draws as `normal`. */
  contextChange(): void {
    const renderer = this.#renderer;
    if (!('gl' in renderer)) return;
    addBlendMode(renderer, SUBTRACT, (gl) => [gl.ONE, gl.ONE, gl.ZERO, gl.ONE, gl.FUNC_REVERSE_SUBTRACT, gl.FUNC_ADD]);
  }

  addRenderable(drawing: Drawing, instructions: InstructionSet): void {
    const { element, triangles, roundPixels } = drawing;
    element.reshape();
    element.builtIn = renders;
    this.#notePacked(drawing, true);
    if (element.indexSize === 0) return;
    element.texture = triangles.texture;
    element.roundPixels = roundPixels || this.#renderer.roundPixels ? 1 : 0;
    if (element.shading) drawing.deformer?.deform();
    element.isBatched = !element.shading?.add?.(drawing, instructions, this.#renderer);
    if (element.isBatched) this.#renderer.renderPipes.batch.addToBatch(element, instructions);
  }

  updateRenderable(drawing: Drawing): void {
    const { element, deformer } = drawing;
    const isWritten = deformer?.write(drawing, this.#renderer, renders);
    if (isWritten && element.isPacked && element.packedColor === (drawing.groupColorAlpha | 0)) return;
    if (element.indexSize === 0) return;
    this.#notePacked(drawing, false);
    if (element.isBatched) element._batcher?.updateElement(element);
    else element.shading?.update?.(drawing, this.#renderer);
  }

  validateRenderable({ element, triangles }: Drawing): boolean {
    if (element.isPacked) return false;
    if (element.reshape()) return true;
    if (element.indexSize === 0 || element.texture === triangles.texture) return false;
    if (!element.isBatched || !element._batch?.textures) return true;
    return !element._batcher.checkAndUpdateTexture(element, triangles.texture);
  }

  destroyRenderable(): void {}

  destroy(): void {}

  #notePacked({ element, deformer, groupColorAlpha }: Drawing, isRebuilt: boolean): void {
    element.isPacked = true;
    element.packedColor = groupColorAlpha | 0;
    deformer?.packed(isRebuilt);
  }
}
