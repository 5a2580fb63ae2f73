import { Container, Matrix, Sprite, Texture } from 'pixi.js';
import type { Viewport } from '../../behaviours/viewport.ts';
import type { Canvas } from '../canvas.ts';
import type { NodeItem } from '../node-item.ts';
import { NodeContainer } from '../render/drawing.ts';
import type { Screen } from '../screen.ts';
import { Style } from '../style.ts';
import { CanvasLayerView } from './layer-view.ts';

const matrix = new Matrix();

/**
 * Shows what is in the window or in a SubViewport. Each canvas layer has a container of its own, which the camera moves on
 * the GPU, so scrolling touches none of the nodes' vertices.
 */
export class ViewportView extends NodeContainer {
  readonly viewport: Viewport;
  /** Shows the clear colour. */
  readonly backdrop: Sprite = this.addChild(new Sprite({ texture: Texture.WHITE, zIndex: -Infinity }));
  /** What the nodes at the top inherit. */
  readonly defaults: Style;
  /** Is set if it is rendered to a texture of its own. */
  readonly screen?: Screen;
  protected readonly canvas: Canvas;
  /** Pixi would take a bare sprite for an alpha mask, which costs a pass. */
  readonly #stencil = this.addChild(new Container({ children: [new Sprite(Texture.WHITE)], visible: false }));
  /** The CanvasLayers, with `undefined` for the scene's own canvas, and a container for each. */
  readonly #layers: (NodeItem | undefined)[] = [];
  readonly #hosts: CanvasLayerView[] = [];

  constructor(canvas: Canvas, viewport: Viewport, defaults: Style = new Style()) {
    super();
    this.defaults = defaults;
    this.canvas = canvas;
    this.viewport = viewport;
  }

  hostOf(layer: NodeItem | undefined): Container {
    const key = layer?.ownViewport ? undefined : layer;
    if (!this.#layers.includes(key)) {
      this.#layers.push(key);
      this.#hosts.push(this.addChild(new CanvasLayerView({ label: `${key?.data.path ?? '.'} (layer)` })));
      this.#place(this.#hosts.length - 1);
    }
    return this.#hosts[this.#layers.indexOf(key)];
  }

  /** Takes in the viewport's size, its camera and its layers. */
  refresh(isClipped: boolean): void {
    const { size } = this.viewport;
    this.backdrop.setSize(size[0], size[1]);
    (this.#stencil.children[0] as Sprite).setSize(size[0], size[1]);
    if (this.#stencil.visible !== isClipped) this.mask = isClipped ? this.#stencil : null;
    this.#stencil.visible = isClipped;
    for (let i = this.#layers.length - 1; i >= 0; i--) {
      if (!this.#layers[i]?.isDestroyed) this.#place(i);
      else {
        this.#layers.splice(i, 1);
        this.#hosts.splice(i, 1)[0].destroy();
      }
    }
  }

  override destroy(): void {
    if (this.destroyed) return;
    this.mask = null;
    super.destroy({ children: true });
  }

  /** A layer that follows the camera is also scaled about the middle of the viewport. */
  #place(index: number): void {
    const layer = this.#layers[index];
    const host = this.#hosts[index];
    const { canvasTransform: m, size, snaps } = this.viewport;
    const properties = layer?.scene.properties;
    matrix.identity();
    if (!layer || properties?.flag(layer.data, 'follow_viewport_enabled')) {
      const scale = (layer && properties?.number(layer.data, 'follow_viewport_scale', 1)) ?? 1;
      matrix.set(m[0], m[1], m[2], m[3], m[4] - size[0] / 2, m[5] - size[1] / 2).scale(scale, scale);
      matrix.translate(size[0] / 2, size[1] / 2);
      // A centred camera puts a viewport of odd size half a pixel off.
      if (snaps) matrix.tx = Math.ceil(matrix.tx - (size[0] % 2 === 1 ? 0 : 0.5));
      if (snaps) matrix.ty = Math.ceil(matrix.ty - (size[1] % 2 === 1 ? 0 : 0.5));
    }
    host.setTransform(matrix);
    host.zIndex = layer?.layerNumber ?? 0;
    // A render group lists every change until it is rendered, so a view that never is must not have one.
    host.isRenderGroup = !!this.canvas.screen.renderer;
    if (host.isRenderGroup) host.balance();
  }
}
