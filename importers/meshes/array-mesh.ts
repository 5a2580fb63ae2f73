/** Reads the surfaces of an ArrayMesh, which Godot saves as the buffers that it hands to the graphics card. */
import type { Context } from '../convert/context.ts';
import { ImportError } from '../errors.ts';
import type { LoadedResource } from '../loader.ts';
import type { Variant } from '../resource.ts';
import { asArray, asBytes, asMap, asNumber } from '../variant.ts';
import type { FlatMesh } from './flat-mesh.ts';

const PRIMITIVE_TRIANGLES = 3;
/** Bits of a surface's `format`. */
const HAS_COLORS = 1 << 3;
const HAS_UVS = 1 << 4;
const IS_2D = 1 << 25;
const MOST_VERTICES_OF_SHORT_INDICES = 65536;

type Surface = Map<string, Variant>;

const numberOf = (surface: Surface, name: string): number => asNumber(surface.get(name)) ?? 0;

function bufferOf(surface: Surface, name: string): DataView {
  const bytes = asBytes(surface.get(name)) ?? new Uint8Array();
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

function isFlat(surface: Surface): boolean {
  return numberOf(surface, 'primitive') === PRIMITIVE_TRIANGLES && (numberOf(surface, 'format') & IS_2D) !== 0;
}

/** Returns false if the buffers do not hold what the surface says that they do. */
function addSurface({ points, uvs, colors, indices }: FlatMesh, surface: Surface): boolean {
  const [format, count, indexCount] = ['format', 'vertex_count', 'index_count'].map((name) => numberOf(surface, name));
  const [vertices, attributes, order] = ['vertex', 'attribute', 'index'].map((name) =>
    bufferOf(surface, `${name}_data`),
  );
  // A vertex's attributes lie together: its colour first, then its UV, then those that a canvas has no use for.
  const stride = Math.floor(attributes.byteLength / count);
  const [colorSize, uvSize] = [format & HAS_COLORS ? 4 : 0, format & HAS_UVS ? 8 : 0];
  const indexSize = count > MOST_VERTICES_OF_SHORT_INDICES ? 4 : 2;
  if (vertices.byteLength < count * 8 || stride < colorSize + uvSize || order.byteLength < indexCount * indexSize)
    return false;

  const first = points.length / 2;
  for (let i = 0; i < count; i++) {
    for (const at of [0, 4]) {
      points.push(vertices.getFloat32(i * 8 + at, true));
      uvs.push(uvSize ? attributes.getFloat32(i * stride + colorSize + at, true) : 0);
    }
    for (let part = 0; part < 4; part++) colors.push(colorSize ? attributes.getUint8(i * stride + part) / 255 : 1);
  }
  const indexAt = (i: number): number =>
    indexSize === 4 ? order.getUint32(i * 4, true) : order.getUint16(i * 2, true);
  const corners = indexCount || count;
  for (let i = 0; i < corners - (corners % 3); i++) indices.push(first + (indexCount ? indexAt(i) : i));
  return true;
}

function isSound({ points, uvs, indices }: FlatMesh): boolean {
  return (
    points.every(Number.isFinite) && uvs.every(Number.isFinite) && indices.every((index) => index * 2 < points.length)
  );
}

/** `undefined` unless all its surfaces are 2D triangles, as the editor's "Convert to MeshInstance2D" makes them. */
export function arrayMesh({ properties, place }: LoadedResource, context: Context): FlatMesh | undefined {
  const surfaces = (asArray(properties.get('_surfaces')) ?? []).map((surface) => asMap(surface) ?? new Map());
  if (surfaces.length === 0 || !surfaces.every(isFlat)) return undefined;
  const mesh: FlatMesh = { points: [], uvs: [], colors: [], indices: [] };
  if (!surfaces.every((surface) => addSurface(mesh, surface)) || !isSound(mesh)) {
    throw new ImportError(place, 'the vertices of this ArrayMesh are damaged.');
  }
  context.spend(mesh.points.length * 4 + mesh.indices.length);
  return mesh;
}
