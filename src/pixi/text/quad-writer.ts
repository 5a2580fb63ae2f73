import type { Texture } from 'pixi.js';
import type { Resource } from '../../values/value.ts';
import type { NodeItem } from '../node-item.ts';
import type { Drawing } from '../render/drawing.ts';

/** A rectangle as x, y, width and height. */
type Rect = ArrayLike<number>;

const clippedTo = new Float64Array(4);
const clippedFrom = new Float64Array(4);

/** Adds coloured quads to a node's drawings, and moves on to the next drawing whenever the texture changes. */
export class QuadWriter {
  /** If set, what lies outside is left out. */
  clip: Rect | undefined;
  readonly #item: NodeItem;
  #next = 0;
  #drawing: Drawing | undefined;
  #texture: Resource | Texture | undefined;

  constructor(item: NodeItem) {
    this.#item = item;
  }

  begin(firstDrawing: number): void {
    this.#next = firstDrawing;
    this.#drawing = undefined;
  }

  /** Empties the drawings that were not needed, and gives the index of the first of them. */
  end(): number {
    this.#item.clear(this.#next);
    return this.#next;
  }

  /** With no texture the quad is plain, and with no `from` it shows all of the texture. Returns its drawing. */
  add(texture: Resource | Texture | undefined, to: Rect, from: Rect | undefined, color: ArrayLike<number>): Drawing {
    if (!this.#drawing || texture !== this.#texture) {
      this.#drawing = this.#item.drawing(this.#next++).clear();
      this.#drawing.triangles.color.fill(1);
      this.#texture = texture;
    }
    const { triangles } = this.#drawing;
    const picture = this.#drawing.setTexture(texture);
    const first = triangles.vertexCount;
    if (texture && picture.isBlank) return this.#drawing;
    if (this.#cut(to, from ?? [0, 0, picture.width, picture.height]))
      triangles.addQuad(picture, clippedTo, clippedFrom);
    for (let vertex = first; vertex < triangles.vertexCount; vertex++) triangles.setColor(vertex, color);
    return this.#drawing;
  }

  #cut(to: Rect, from: Rect): boolean {
    const { clip } = this;
    for (let axis = 0; axis < 2; axis++) {
      const start = clip ? Math.max(to[axis], clip[axis]) : to[axis];
      const end = Math.min(to[axis] + to[axis + 2], clip ? clip[axis] + clip[axis + 2] : Infinity);
      if (!(end > start)) return false;
      const texels = from[axis + 2] / to[axis + 2];
      clippedTo[axis] = start;
      clippedTo[axis + 2] = end - start;
      clippedFrom[axis] = from[axis] + (start - to[axis]) * texels;
      clippedFrom[axis + 2] = (end - start) * texels;
    }
    return true;
  }
}
