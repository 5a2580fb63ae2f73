import { Container, type DestroyOptions, type InstructionSet, type Renderer, ViewContainer } from 'pixi.js';
import { fail } from '../../base/errors.ts';
import { BatchElement } from './batch-element.ts';
import type { Triangles } from './triangles.ts';

export const PIPE = 'animtree';

/** Gives a container the transform at an offset in `numbers`. Taking it apart for Pixi to put together would be waste. */
export function place(container: NodeContainer | Drawing, numbers: Float64Array, at: number): void {
  const matrix = container.localTransform;
  matrix.a = numbers[at];
  matrix.b = numbers[at + 1];
  matrix.c = numbers[at + 2];
  matrix.d = numbers[at + 3];
  container.position._x = matrix.tx = numbers[at + 4];
  container.position._y = matrix.ty = numbers[at + 5];
  container._onUpdate();
}

/** Stands for a node that draws nothing by itself. */
export class NodeContainer extends Container {
  override updateLocalTransform(): void {}
}

/** Stands for a node that draws triangles. */
export class Drawing extends ViewContainer {
  override readonly renderPipeId: string = PIPE;
  override allowChildren = true;
  batched = true;
  /** Another drawing of the same triangles, which clips the node's children. */
  stencil: Drawing | undefined;
  readonly triangles: Triangles;
  readonly element: BatchElement = new BatchElement(this);

  constructor(triangles: Triangles, label: string) {
    super({ label });
    this.triangles = triangles;
  }

  /** Call this after any change to the triangles or the element. */
  changed(): void {
    this.onViewUpdate();
    this.stencil?.changed();
  }

  override updateLocalTransform(): void {}

  override collectRenderablesSimple(...args: Parameters<Container['collectRenderablesSimple']>): void {
    const [, renderer]: [InstructionSet, Renderer, unknown] = args;
    if (!(PIPE in renderer.renderPipes)) {
      fail("A SceneView needs a WebGL or WebGPU renderer that was made after 'animtree/pixi' was imported.");
    }
    super.collectRenderablesSimple(...args);
  }

  override destroy(options?: DestroyOptions): void {
    if (!this.destroyed) super.destroy(options);
  }

  protected updateBounds(): void {
    const { positions, vertexCount } = this.triangles;
    const bounds = this._bounds.clear();
    if (vertexCount === 0) bounds.set(0, 0, 0, 0);
    else bounds.addVertexData(positions, 0, vertexCount * 2);
  }
}
