import type {
  Batch,
  Batcher,
  BLEND_MODES,
  DefaultBatchableMeshElement,
  InstructionSet,
  Matrix,
  Renderer,
  Texture,
} from 'pixi.js';
import type { Drawing } from './drawing.ts';

export const BRIGHT_BATCHER = 'animtree-bright';

/** Draws with a shader of its own. When a drawing is given another one of these, Pixi builds its batches again. */
export interface Shading {
  /** The name of a batcher that is registered with Pixi, to take the drawing's element instead of ours. */
  readonly batcherName?: string;
  /** Runs when Pixi builds its instructions. It returns true if it has added its own, or false for the batcher. */
  add?(drawing: Drawing, instructions: InstructionSet, renderer: Renderer): boolean;
  /** Runs when a drawing that `add` took has moved, or its colour or vertices have changed. */
  update?(drawing: Drawing, renderer: Renderer): void;
  /** Runs when a drawing that has this shading is destroyed. */
  release?(drawing: Drawing): void;
}

const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];
let quadIndices = new Uint32Array();

/** Every drawing of quads shares one list, which may be longer than it needs. */
function indicesOfQuads(indexCount: number): Uint32Array {
  if (quadIndices.length >= indexCount) return quadIndices;
  quadIndices = Uint32Array.from({ length: indexCount * 2 }, (_, i) => Math.floor(i / 6) * 4 + QUAD_CORNERS[i % 6]);
  return quadIndices;
}

/** A drawing as Pixi's batchers see it. Most go to the default one, and so share draw calls with the game's sprites. */
export class BatchElement implements DefaultBatchableMeshElement {
  readonly drawing: Drawing;
  /** The node's `self_modulate`, and what of its `modulate` is too bright for a tint. */
  readonly gain: Float64Array = Float64Array.of(1, 1, 1, 1);
  ownBlendMode: BLEND_MODES | undefined;
  /** Set for a node that only clips its children. */
  isHidden = false;
  isStencil = false;
  shading: Shading | undefined;

  /** Whether the batch has all of it, but perhaps for the positions, and the colour that it had inherited then. */
  isPacked = false;
  packedColor = 0;

  // As they were when the batch was built.
  /** The number of the render. */
  builtIn = -1;
  batcherName = 'default';
  texture!: Texture;
  indices: Uint32Array = quadIndices;
  indexSize = 0;
  isBatched = true;
  #builtShading: Shading | undefined;
  #builtIndices: Uint32Array | undefined;
  attributeSize = 0;
  roundPixels: 0 | 1 = 0;

  readonly topology = 'triangle-list';
  readonly packAsQuad = false;
  readonly indexOffset = 0;
  readonly attributeOffset = 0;
  _textureId = 0;
  _attributeStart = 0;
  _indexStart = 0;
  _batcher!: Batcher;
  _batch!: Batch;

  constructor(drawing: Drawing) {
    this.drawing = drawing;
  }

  /** Whether it is in one of Pixi's own batches. */
  get isPlain(): boolean {
    return this.isBatched && this.indexSize > 0 && this.batcherName === 'default';
  }

  get transform(): Matrix {
    return this.drawing.groupTransform;
  }

  get positions(): Float32Array {
    this.drawing.deformer?.deform();
    return this.drawing.triangles.positions;
  }

  get uvs(): Float32Array {
    return this.drawing.triangles.uvs;
  }

  get blendMode(): BLEND_MODES {
    return this.ownBlendMode ?? this.drawing.groupBlendMode;
  }

  /** One byte for each channel, red lowest. */
  get color(): number {
    const { groupColorAlpha, triangles } = this.drawing;
    let packed = 0;
    for (let channel = 0; channel < 4; channel++) {
      const inherited = (groupColorAlpha >>> (channel * 8)) & 255;
      packed |= (inherited * Math.max(this.gain[channel] * triangles.color[channel], 0) + 0.5) << (channel * 8);
    }
    return packed;
  }

  /** Takes on the drawing's present shape. Returns whether the batch has to be built again for that. */
  reshape(): boolean {
    const { vertexCount, indices, colors, color } = this.drawing.triangles;
    let isBright = this.isStencil || colors !== undefined;
    for (let channel = 0; channel < 4; channel++) isBright ||= this.gain[channel] * color[channel] > 1;
    const batcherName = this.shading?.batcherName ?? (isBright ? BRIGHT_BATCHER : 'default');
    const indexSize = this.isHidden ? 0 : (indices?.length ?? (vertexCount >> 2) * 6);
    const isSame =
      batcherName === this.batcherName &&
      this.shading === this.#builtShading &&
      indices === this.#builtIndices &&
      indexSize === this.indexSize &&
      vertexCount === this.attributeSize;
    if (isSame) return false;
    this.batcherName = batcherName;
    this.#builtShading = this.shading;
    this.#builtIndices = indices;
    this.indices = indices ?? indicesOfQuads(indexSize);
    this.indexSize = indexSize;
    this.attributeSize = vertexCount;
    return true;
  }
}
