import { Texture } from 'pixi.js';
import type { Picture } from '../picture.ts';

/** For each axis, the two ends of a quad, then those of its part of the picture. */
const ends = new Float64Array(8);

/** Fills one axis of `ends`, leaving out what the picture has no pixels for. Returns whether anything is left. */
function clip(
  axis: number,
  picture: Picture,
  to: ArrayLike<number>,
  from: ArrayLike<number> | undefined,
  isFlipped: boolean,
): boolean {
  const origin = from ? from[axis] : 0;
  const extent = from ? from[axis + 2] : axis === 0 ? picture.width : picture.height;
  // A region of negative size is the same region, mirrored.
  const size = Math.abs(extent);
  const start = Math.max(origin, axis === 0 ? picture.left : picture.top);
  const end = Math.min(origin + size, axis === 0 ? picture.right : picture.bottom);
  const isReversed = isFlipped !== extent < 0;
  for (let side = 0; side < 2; side++) {
    const texel = side === 0 ? start : end;
    const fraction = (texel - origin) / size;
    ends[axis * 4 + side] = to[axis] + (isReversed ? 1 - fraction : fraction) * Math.abs(to[axis + 2]);
    ends[axis * 4 + side + 2] = texel;
  }
  return end > start;
}

/** What a drawing shows, in its item's space. */
export class Triangles {
  /** Is set by the drawing's `setTexture`. */
  texture: Texture = Texture.WHITE;
  vertexCount = 0;
  /** Two numbers for each vertex. The UVs span the texture's whole source. Both may have room to spare. */
  positions: Float32Array = new Float32Array(8);
  uvs: Float32Array = new Float32Array(8);
  /** Four numbers for each vertex, where they differ in colour. */
  colors: Float32Array | undefined;
  /** Only for quads that are particles: four numbers for each vertex, which a shader reads as `INSTANCE_CUSTOM`. */
  custom: Float32Array | undefined;
  /**
   * Three vertices for each triangle. Replace the array to change it, which makes Pixi build its batches again, as a
   * new `vertexCount` does. Without one, every four vertices are the corners of a quad, in order around it.
   */
  indices: Uint32Array | undefined;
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

  /** Gives one vertex a colour of its own. All the others then need one too. */
  setColor(vertex: number, color: ArrayLike<number>): void {
    const old = this.colors;
    const room = this.positions.length * 2;
    const colors = old && old.length >= room ? old : new Float32Array(room);
    if (old && old !== colors) colors.set(old);
    colors.set(color, vertex * 4);
    this.colors = colors;
  }

  clear(): void {
    this.vertexCount = 0;
    this.indices = undefined;
  }

  /**
   * Fills the rectangle `to` with the part `from` of a picture, by default all of it. Each is an x, a y, a width and a
   * height, in pixels. A flip mirrors the picture within `to`.
   */
  addQuad(picture: Picture, to: ArrayLike<number>, from?: ArrayLike<number>, flipsX = false, flipsY = false): void {
    if (!clip(0, picture, to, from, flipsX) || !clip(1, picture, to, from, flipsY)) return;
    const first = this.vertexCount;
    this.resize(first + 4);
    const { positions, uvs } = this;
    for (let corner = 0; corner < 4; corner++) {
      const at = (first + corner) * 2;
      const column = corner === 1 || corner === 2 ? 1 : 0;
      const row = 4 + (corner >> 1);
      positions[at] = ends[column];
      positions[at + 1] = ends[row];
      uvs[at] = ends[column + 2];
      uvs[at + 1] = ends[row + 2];
    }
    picture.mapUvs(uvs, first + 4, first);
  }
}
