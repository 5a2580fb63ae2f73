import type { Batch, Batcher, BLEND_MODES, DefaultBatchableMeshElement, Matrix, Texture } from 'pixi.js';
import type { Drawing } from './node-container.ts';
import { NO_INDICES } from './triangles.ts';

export const BRIGHT_BATCHER = 'animtree-bright';

/** A drawing as Pixi's batchers see it. Most go to the default one, and so share draw calls with the game's sprites. */
export class BatchElement implements DefaultBatchableMeshElement {
  readonly drawing: Drawing;
  /** The node's `self_modulate`, and what of its `modulate` is too bright for a tint. */
  readonly gain: Float64Array = Float64Array.of(1, 1, 1, 1);
  ownBlendMode: BLEND_MODES | undefined;
  /** Set for a node that only clips its children. */
  isHidden = false;
  isStencil = false;

  // As they were when the batch was built.
  batcherName = 'default';
  texture!: Texture;
  indices: Uint32Array = NO_INDICES;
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

  get transform(): Matrix {
    return this.drawing.groupTransform;
  }

  get positions(): Float32Array {
    return this.drawing.triangles.positions;
  }

  get uvs(): Float32Array {
    return this.drawing.triangles.uvs;
  }

  get indexSize(): number {
    return this.indices.length;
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
    const batcherName = isBright ? BRIGHT_BATCHER : 'default';
    const shown = this.isHidden ? NO_INDICES : indices;
    const isSame = batcherName === this.batcherName && shown === this.indices && vertexCount === this.attributeSize;
    this.batcherName = batcherName;
    this.indices = shown;
    this.attributeSize = vertexCount;
    return !isSame;
  }
}
