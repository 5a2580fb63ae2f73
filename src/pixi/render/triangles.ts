import { Texture } from 'pixi.js';

export const NO_INDICES: Uint32Array = new Uint32Array();

/** What one node draws, in its own space. */
export class Triangles {
  texture: Texture = Texture.WHITE;
  vertexCount = 0;
  /** Two numbers for each vertex. The UVs span the texture's whole source. Both may have room to spare. */
  positions: Float32Array = new Float32Array(8);
  uvs: Float32Array = new Float32Array(8);
  /** Four numbers for each vertex, where they differ in colour. */
  colors: Float32Array | undefined;
  /** Replaced, never changed, and often shared. */
  indices: Uint32Array = NO_INDICES;
  /** Multiplies the whole. Unlike a tint, it may go above 1. */
  readonly color: Float64Array = Float64Array.of(1, 1, 1, 1);

  /** Keeps the vertices that there are. */
  resize(vertexCount: number): void {
    this.vertexCount = vertexCount;
    if (this.positions.length >= vertexCount * 2) return;
    const { positions, uvs } = this;
    const room = Math.max(vertexCount * 2, positions.length * 2);
    this.positions = new Float32Array(room);
    this.uvs = new Float32Array(room);
    this.positions.set(positions);
    this.uvs.set(uvs);
  }

  clear(): void {
    this.vertexCount = 0;
    this.indices = NO_INDICES;
  }
}
