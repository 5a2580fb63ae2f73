import {
  type Bounds,
  Container,
  type DestroyOptions,
  type InstructionSet,
  type Matrix,
  type Renderer,
  Texture,
  ViewContainer,
} from 'pixi.js';
import { fail } from '../../base/errors.ts';
import type { Resource } from '../../values/value.ts';
import type { CanvasItem } from '../canvas-item.ts';
import { COLOR } from '../changes.ts';
import { Picture } from '../picture.ts';
import { BatchElement } from './batch-element.ts';
import { PIPE } from './pipe.ts';
import { PLAIN, type Sampling, sampled } from './sampling.ts';
import { Triangles } from './triangles.ts';

const picture = new Picture();

/** Gives a container an item's transform. Taking that apart for Pixi to put together again would be waste. */
export function place(container: Container, item: CanvasItem): void {
  if (container.destroyed) return;
  const matrix = item.globalTransform(container.localTransform);
  container.position._x = matrix.tx;
  container.position._y = matrix.ty;
  container._onUpdate();
}

/** Stands for a node that draws nothing by itself. */
export class NodeContainer extends Container {
  setTransform(matrix: Matrix): void {
    const { a, b, c, d, tx, ty } = this.localTransform;
    if (a === matrix.a && b === matrix.b && c === matrix.c && d === matrix.d && tx === matrix.tx && ty === matrix.ty)
      return;
    this.localTransform.copyFrom(matrix);
    this._onUpdate();
  }

  override updateLocalTransform(): void {}
}

/** Moves the vertices of drawings, and puts that off until they are needed. */
export interface Deformer {
  /** Brings the `positions` of its drawings up to date. */
  deform(): void;
  /** Pixi has packed one of them into a batch, in a new place if it has rebuilt that. */
  packed(isRebuilt: boolean): void;
  /** May write their vertices straight into the batch, in the render of that number. Returns whether it has. */
  write(drawing: Drawing, renderer: Renderer, frame: number): boolean;
}

/** Triangles of one texture, in Pixi's scene. */
export class Drawing extends ViewContainer {
  /** @internal */
  override readonly renderPipeId: string = PIPE;
  override allowChildren = true;
  batched = true;
  readonly item: CanvasItem;
  readonly triangles: Triangles;
  /** @internal The texture that it shows, as Godot has it. A CanvasTexture's normal map is found through this. */
  resource: Resource | undefined;
  /** @internal Another drawing of the same triangles, which clips the node's children. */
  stencil: Drawing | undefined;
  /** @internal */
  deformer: Deformer | undefined;
  /** @internal */
  readonly element: BatchElement = new BatchElement(this);

  /** @internal */
  constructor(item: CanvasItem, triangles: Triangles = new Triangles()) {
    super({});
    this.item = item;
    this.triangles = triangles;
  }

  override get bounds(): Bounds {
    this.deformer?.deform();
    this._boundsDirty ||= !!this.deformer;
    return super.bounds;
  }

  override getLocalBounds(): Bounds {
    if (this.deformer) this._didViewChangeTick++;
    return super.getLocalBounds();
  }

  /** Takes away its triangles. */
  clear(): this {
    this.triangles.clear();
    this.changed();
    return this;
  }

  /**
   * Has it show a texture of Godot's or of Pixi's, or plain white if there is none. By default it is sampled as the
   * item's style says. What is returned holds only until the next call on any drawing.
   */
  setTexture(texture: Resource | Texture | undefined, sampling: Sampling = this.item.style): Picture {
    const { media, properties } = this.item.scene;
    const resource = texture instanceof Texture ? undefined : texture;
    picture.load(texture, media, properties);
    this.triangles.texture = sampled(picture, picture.isBlank ? PLAIN : sampling);
    if (resource !== this.resource) this.item.invalidate(COLOR);
    this.resource = resource;
    this.changed();
    return picture;
  }

  /** Call this after changing the triangles, unless that is in `paint` or goes with a `clear` or `setTexture`. */
  changed(): void {
    this.element.isPacked = false;
    this.onViewUpdate();
    this.stencil?.changed();
  }

  /** @internal Has Pixi come to it in the next render, which gives its deformer the chance to write. */
  requestUpdate(): void {
    this.onViewUpdate();
  }

  override updateLocalTransform(): void {}

  /** @internal */
  override collectRenderablesSimple(...args: Parameters<Container['collectRenderablesSimple']>): void {
    const [, renderer]: [InstructionSet, Renderer, unknown] = args;
    if (!(PIPE in renderer.renderPipes)) {
      fail("A SceneView needs a WebGL or WebGPU renderer that was made after 'animtree/pixi' was imported.");
    }
    super.collectRenderablesSimple(...args);
  }

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.element.shading?.release?.(this);
    super.destroy(options);
  }

  protected updateBounds(): void {
    const { positions, vertexCount } = this.triangles;
    const bounds = this._bounds.clear();
    if (vertexCount === 0) bounds.set(0, 0, 0, 0);
    else bounds.addVertexData(positions, 0, vertexCount * 2);
  }
}
