import { Matrix, type WebGLRenderer } from 'pixi.js';
import { Painter } from '../painter.ts';
import type { Shading } from '../render/batch-element.ts';
import type { Drawing } from '../render/drawing.ts';
import { screenToClip } from './draw-uniforms.ts';
import { CustomStep } from './shaded-drawing.ts';
import type { Shadings } from './shadings.ts';

const DISABLED = 0;

const toClip = new Matrix();

export class CopyStep extends CustomStep {
  readonly #shadings: Shadings;
  readonly #drawing: Drawing;

  constructor(shadings: Shadings, drawing: Drawing) {
    super();
    this.#shadings = shadings;
    this.#drawing = drawing;
  }

  render(renderer: WebGLRenderer): void {
    const { item } = this.#drawing;
    if (renderer.gl.isContextLost() || !Number.isFinite(screenToClip(toClip, this.#drawing, renderer).tx)) return;
    this.#shadings.copyScreen(renderer, item, toClip);
  }
}

/**
 * Copies the screen at the node's turn in the order of drawing, which a quad of no size holds for it. It copies all
 * even where Godot copies only `rect`, outside which a shader must not read.
 */
export class BackBufferCopyPainter extends Painter {
  step: Shading | undefined;

  paint(): void {
    this.item
      .drawing()
      .clear()
      .triangles.resize(this.number('copy_mode', 1) === DISABLED ? 0 : 4);
  }
}
