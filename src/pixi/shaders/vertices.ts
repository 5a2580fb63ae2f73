import { Buffer, BufferUsage, Geometry, type GeometryDescriptor } from 'pixi.js';
import type { Drawing } from '../render/drawing.ts';
import type { Triangles } from '../render/triangles.ts';
import { ATTRIBUTES } from './program-source.ts';

const STRIDE = ATTRIBUTES.reduce((sum, [, size]) => sum + size, 0);
const [UV, COLOR, CUSTOM, SHARED] = [2, 4, 8, 12];

/**
 * The attributes that a quad's corners share: `REGION_RECT`, the directions in which the texture's x and y run, and the
 * transform from a particle's space to its emitter's.
 */
const shared = new Float32Array(STRIDE - SHARED);
const [REGION_ORIGIN, REGION_SIZE, TEXTURE_AXES, INSTANCE_AXES, INSTANCE_ORIGIN] = [0, 2, 4, 8, 12];

/** As in Godot, the region's width or height is negative where the picture is flipped. */
function measureQuad({ positions, uvs }: Triangles, first: number): void {
  const at = first * 2;
  for (let axis = 0; axis < 2; axis++) {
    // Of the two corners next to the first, this is the one that the texture's coordinate changes towards.
    const next =
      Math.abs(uvs[at + 2 + axis] - uvs[at + axis]) > Math.abs(uvs[at + 6 + axis] - uvs[at + axis]) ? at + 2 : at + 6;
    const span = uvs[next + axis] - uvs[at + axis];
    const x = positions[next] - positions[at];
    const y = positions[next + 1] - positions[at + 1];
    const scale = Math.sign(span) / (Math.sqrt(x * x + y * y) || 1);
    shared[TEXTURE_AXES + axis * 2] = x * scale;
    shared[TEXTURE_AXES + axis * 2 + 1] = y * scale;
    shared[REGION_ORIGIN + axis] = Math.min(uvs[at + axis], uvs[next + axis]);
    shared[REGION_SIZE + axis] = shared[TEXTURE_AXES + axis * 3] < 0 ? -Math.abs(span) : Math.abs(span);
  }
}

/** A particle's picture is centred on its origin, at its full size, so its quad tells its transform. */
function measureParticle({ positions }: Triangles, first: number, width: number, height: number): void {
  const at = first * 2;
  for (let axis = 0; axis < 2; axis++) {
    shared[INSTANCE_AXES + axis] = (positions[at + 2 + axis] - positions[at + axis]) / width;
    shared[INSTANCE_AXES + 2 + axis] = (positions[at + 6 + axis] - positions[at + axis]) / height;
    shared[INSTANCE_ORIGIN + axis] = (positions[at + axis] + positions[at + 4 + axis]) / 2;
  }
}

/** A drawing's triangles on the GPU. They are in its own space, so moving it uploads nothing. */
export class Vertices {
  readonly geometry: Geometry;
  readonly #buffer = new Buffer({
    data: new Float32Array(STRIDE * 4),
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
  });
  #version = -1;
  #indices: Uint32Array | undefined;
  #indexCount = 0;

  constructor() {
    const attributes: GeometryDescriptor['attributes'] = {};
    let offset = 0;
    for (const [name, size] of ATTRIBUTES) {
      attributes[name] = { buffer: this.#buffer, format: `float32x${size}`, stride: STRIDE * 4, offset };
      offset += size * 4;
    }
    this.geometry = new Geometry({ attributes, indexBuffer: new Uint32Array(6) });
  }

  update({ triangles, element, _didViewChangeTick: version }: Drawing): void {
    if (element.indices !== this.#indices || element.indexSize > this.#indexCount) {
      this.#indices = element.indices;
      this.#indexCount = element.indexSize;
      this.geometry.indexBuffer.data = element.indices.subarray(0, element.indexSize);
    }
    if (version === this.#version) return;
    this.#version = version;
    const length = triangles.vertexCount * STRIDE;
    if (this.#buffer.data.length < length) this.#buffer.data = new Float32Array(length);
    this.#pack(triangles, this.#buffer.data as Float32Array);
    this.#buffer.update();
  }

  destroy(): void {
    this.geometry.destroy(true);
  }

  #pack(triangles: Triangles, out: Float32Array): void {
    const { positions, uvs, colors, custom, indices, vertexCount, texture } = triangles;
    shared.fill(0);
    shared[REGION_SIZE] = texture.source.pixelWidth;
    shared[REGION_SIZE + 1] = texture.source.pixelHeight;
    shared[TEXTURE_AXES] = shared[TEXTURE_AXES + 3] = shared[INSTANCE_AXES] = shared[INSTANCE_AXES + 3] = 1;
    for (let i = 0, at = 0; i < vertexCount; i++, at += STRIDE) {
      if (!indices && i % 4 === 0) measureQuad(triangles, i);
      for (let axis = 0; axis < 2; axis++) {
        out[at + axis] = positions[i * 2 + axis];
        out[at + UV + axis] = uvs[i * 2 + axis];
      }
      for (let lane = 0; lane < 4; lane++) {
        out[at + COLOR + lane] = colors ? colors[i * 4 + lane] : 1;
        out[at + CUSTOM + lane] = custom ? custom[i * 4 + lane] : 0;
      }
      if (custom) {
        const width = Math.abs(shared[REGION_SIZE]) * texture.source.pixelWidth || 1;
        const height = Math.abs(shared[REGION_SIZE + 1]) * texture.source.pixelHeight || 1;
        if (i % 4 === 0) measureParticle(triangles, i, width, height);
        out[at] = (i % 4 === 1 || i % 4 === 2 ? width : -width) / 2;
        out[at + 1] = (i % 4 >= 2 ? height : -height) / 2;
      }
      out.set(shared, at + SHARED);
    }
  }
}
