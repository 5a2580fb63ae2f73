/** Renders a SubViewport into a texture, for a ViewportTexture or for a shader on its container. */
import {
  type BLEND_MODES,
  type ColorSource,
  type Container,
  type Renderer,
  type RenderOptions,
  RenderTexture,
  Sprite,
  Texture,
} from 'pixi.js';
import type { Viewport } from '../../behaviours/viewport.ts';
import { clamp } from '../../values/approx.ts';
import type { Canvas, CanvasPlugin } from '../canvas.ts';
import type { NodeItem } from '../node-item.ts';
import { addBlendMode, beforeRender } from '../render/pipe.ts';
import { adjustableSources } from '../render/sampling.ts';
import type { SceneView } from '../scene-view.ts';
import { Screen } from '../screen.ts';
import { ViewportView } from './viewport-view.ts';

/** The most pixels that a side of the texture has. What lies beyond is cut off. */
const MAX_SIDE = 4096;

const TIMES_ALPHA = 'animtree-times-alpha' as BLEND_MODES;

export class OffscreenView extends ViewportView {
  override readonly screen: Screen = new Screen();
  readonly texture: RenderTexture = RenderTexture.create({ width: 1, height: 1, dynamic: true });
  isUpdated = true;
  /** Without one, each frame is drawn over the last. */
  clearColor: ColorSource | undefined;
  /**
   * Godot takes a viewport's colours, which blending has multiplied by alpha, for plain ones. So what is translucent in
   * it comes out darker, and shaders count on that. This sheet does the second multiplication.
   */
  readonly #darkener = this.addChild(new Sprite({ texture: Texture.WHITE, zIndex: Infinity, blendMode: TIMES_ALPHA }));

  constructor(canvas: Canvas, viewport: Viewport) {
    super(canvas, viewport);
    this.backdrop.visible = false;
    adjustableSources.add(this.texture.source);
    this.fitTexture();
  }

  /** Returns whether the texture's size has changed. */
  fitTexture(): boolean {
    const { screen, texture } = this;
    const { size } = this.viewport;
    screen.width = clamp(Math.trunc(size[0]) || 1, 1, MAX_SIDE);
    screen.height = clamp(Math.trunc(size[1]) || 1, 1, MAX_SIDE);
    if (texture.width === screen.width && texture.height === screen.height) return false;
    texture.resize(screen.width, screen.height);
    return true;
  }

  render(renderer: Renderer): void {
    const { clearColor, screen } = this;
    if (!this.isUpdated) return;
    // WebGPU's blend modes cannot be added to.
    this.#darkener.visible = clearColor !== undefined && 'gl' in renderer;
    this.#darkener.setSize(screen.width, screen.height);
    if ('gl' in renderer) addBlendMode(renderer, TIMES_ALPHA, (gl) => [gl.ZERO, gl.DST_ALPHA, gl.ZERO, gl.ONE]);
    renderer.render({ container: this, target: this.texture, clear: clearColor !== undefined, clearColor });
  }

  override destroy(): void {
    super.destroy();
    if (!this.texture.destroyed) this.texture.destroy(true);
  }
}

function isShownIn(view: Container | null, root: Container): boolean {
  return !!view?.visible && (view === root || isShownIn(view.parent, root));
}

/** Pixi cannot start one render within another, so a view's textures are rendered just before the render that shows it. */
export class OffscreenViews implements CanvasPlugin {
  /** In the order of rendering, which has a viewport before the one that it is in. */
  #views: OffscreenView[] = [];
  readonly #canvas: Canvas;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
    beforeRender.add(this.#render);
  }

  /** `item` is the SubViewport's. */
  add(view: OffscreenView, item: NodeItem): void {
    let outer = item.parent;
    while (outer && !(outer.ownViewport instanceof OffscreenView)) outer = outer.parent;
    const at = this.#views.indexOf(outer?.ownViewport as OffscreenView);
    this.#views.splice(at < 0 ? this.#views.length : at, 0, view);
    view.once('destroyed', () => {
      this.#views = this.#views.filter((other) => other !== view);
    });
  }

  destroy(): void {
    beforeRender.delete(this.#render);
  }

  readonly #render = (renderer: Renderer, { container }: RenderOptions): void => {
    const view = this.#canvas.view as SceneView;
    if (this.#views.length === 0 || !isShownIn(view, container)) return;
    view.sync(renderer);
    for (const offscreen of this.#views) offscreen.render(renderer);
  };
}
