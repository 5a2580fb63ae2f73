import type { Context } from '../convert/context.ts';
import type { LoadedResource } from '../loader.ts';
import { asNumber, asNumbers } from '../variant.ts';
import type { FlatMesh } from './flat-mesh.ts';

/** The `orientation` of a plane that faces the viewer. Any other is seen edge on. */
const FACE_Z = 2;

/** A grid around its centre. It is made for 3D, where y points up, so its picture is upside down on a canvas. */
export function planeMesh({ type, properties }: LoadedResource, context: Context): FlatMesh {
  const isQuad = type === 'QuadMesh';
  const mesh: FlatMesh = { points: [], uvs: [], colors: [], indices: [] };
  if ((asNumber(properties.get('orientation')) ?? (isQuad && FACE_Z)) !== FACE_Z) return mesh;
  const [width, height] = asNumbers(properties.get('size')) ?? (isQuad ? [1, 1] : [2, 2]);
  const [x, y] = asNumbers(properties.get('center_offset')) ?? [0, 0];
  const [columns, rows] = ['subdivide_width', 'subdivide_depth'].map(
    (name) => Math.max(Math.trunc(asNumber(properties.get(name)) ?? 0), 0) + 1,
  );
  context.spend(10 * (columns + 1) * (rows + 1));
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [u, v] = [column / columns, row / rows];
      const vertex = mesh.uvs.length / 2;
      const above = vertex - columns - 1;
      mesh.points.push(x + (u - 0.5) * width, y + (0.5 - v) * height);
      mesh.uvs.push(u, v);
      if (row > 0 && column > 0) mesh.indices.push(above - 1, above, vertex - 1, above, vertex, vertex - 1);
    }
  }
  return mesh;
}
