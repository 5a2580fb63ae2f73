import type { Triangles } from '../render/triangles.ts';
import { picture } from './painter.ts';

/** A rectangle to fill, and the part of `picture` to fill it with, each as x, y, width and height. */
export const quad = { to: new Float64Array(4), from: new Float64Array(4), flipsX: false, flipsY: false };

const CORNERS = [0, 1, 2, 0, 2, 3];
const indicesByCount: Uint32Array[] = [];
/** For each axis, the two ends of the quad, then those of its part of the picture. */
const ends = new Float64Array(8);

function clip(axis: number, isFlipped: boolean): boolean {
  const { to, from } = quad;
  // A region of negative size is the same region, mirrored.
  const size = Math.abs(from[axis + 2]);
  const start = Math.max(from[axis], axis === 0 ? picture.left : picture.top);
  const end = Math.min(from[axis] + size, axis === 0 ? picture.right : picture.bottom);
  const isReversed = isFlipped !== from[axis + 2] < 0;
  for (let side = 0; side < 2; side++) {
    const texel = side === 0 ? start : end;
    const fraction = (texel - from[axis]) / size;
    ends[axis * 4 + side] = to[axis] + (isReversed ? 1 - fraction : fraction) * Math.abs(to[axis + 2]);
    ends[axis * 4 + side + 2] = texel;
  }
  return end > start;
}

/** Appends `quad`, less any of it for which the picture has no pixels. */
export function addQuad(triangles: Triangles): void {
  if (!clip(0, quad.flipsX) || !clip(1, quad.flipsY)) return;
  const first = triangles.vertexCount;
  triangles.resize(first + 4);
  const { positions, uvs } = triangles;
  for (let corner = 0; corner < 4; corner++) {
    const at = (first + corner) * 2;
    const column = corner === 1 || corner === 2 ? 1 : 0;
    const row = 4 + (corner >> 1);
    positions[at] = ends[column];
    positions[at + 1] = ends[row];
    uvs[at] = ends[column + 2];
    uvs[at + 1] = ends[row + 2];
  }
}

/** Call this once, after the last `addQuad`. */
export function finishQuads(triangles: Triangles): void {
  const count = triangles.vertexCount / 4;
  indicesByCount[count] ??= createIndices(count);
  triangles.indices = indicesByCount[count];
  picture.mapUvs(triangles.uvs, triangles.vertexCount);
}

function createIndices(count: number): Uint32Array {
  return Uint32Array.from({ length: count * 6 }, (_, i) => Math.floor(i / 6) * 4 + CORNERS[i % 6]);
}

/** Sets `quad.from` to all of the picture. */
export function takeWholePicture(): void {
  quad.from[0] = quad.from[1] = 0;
  quad.from[2] = picture.width;
  quad.from[3] = picture.height;
}
