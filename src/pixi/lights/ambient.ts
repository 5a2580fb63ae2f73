import type { Canvas, CanvasPlugin } from '../canvas.ts';
import type { CanvasItem } from '../canvas-item.ts';
import type { NodeItem } from '../node-item.ts';
import { Painter } from '../painter.ts';

/** Which CanvasModulate tints each canvas layer. As in Godot, it is the visible one that has been so the longest. */
export class Ambient implements CanvasPlugin {
  /** The visible ones, in the order in which they became so. */
  readonly #shown: CanvasModulatePainter[] = [];
  readonly #canvas: Canvas;
  #hasChanged = false;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
  }

  colorOf({ layer }: CanvasItem): Float64Array | undefined {
    const shown = this.#shown;
    for (let i = 0; i < shown.length; i++) if (shown[i].layer === layer) return shown[i].color;
    return undefined;
  }

  has(painter: CanvasModulatePainter): boolean {
    return this.#shown.includes(painter);
  }

  show(painter: CanvasModulatePainter): void {
    if (!this.has(painter)) this.#shown.push(painter);
    this.#hasChanged = true;
  }

  hide(painter: CanvasModulatePainter): void {
    const at = this.#shown.indexOf(painter);
    if (at >= 0) this.#shown.splice(at, 1);
    this.#hasChanged = true;
  }

  update(): void {
    const shown = this.#shown;
    for (let i = shown.length - 1; i >= 0; i--) if (!shown[i].item.style.visible) this.hide(shown[i]);
    if (this.#hasChanged) this.#canvas.reshade();
    this.#hasChanged = false;
  }
}

export class CanvasModulatePainter extends Painter {
  readonly color: Float64Array = new Float64Array(4);
  /** The canvas layer that it tints. */
  layer: NodeItem | undefined;
  readonly #ambient = this.item.canvas.plugin(Ambient);

  paint(): void {
    this.vector(this.color, 'color', 1);
    this.layer = this.item.layer;
    this.#ambient.show(this);
  }

  override update(): void {
    if (this.layer !== this.item.layer || !this.#ambient.has(this)) this.paint();
  }

  override destroy(): void {
    this.#ambient.hide(this);
  }
}
