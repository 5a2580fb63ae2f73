/** A MeshInstance2D's triangles are stored on the node, so that the meshes of 3D scenes stay out of assets. */
import type { ClassConverter } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { shortestFloat32 } from '../convert/float32.ts';
import type { Variant } from '../resource.ts';
import { asReference } from '../variant.ts';
import { arrayMesh } from './array-mesh.ts';
import type { FlatMesh } from './flat-mesh.ts';
import { planeMesh } from './plane-mesh.ts';

const READERS = new Map([
  ['ArrayMesh', arrayMesh],
  ['PlaneMesh', planeMesh],
  ['QuadMesh', planeMesh],
]);

function readMesh(value: Variant | undefined, context: Context): FlatMesh | undefined {
  const reference = asReference(value);
  const mesh = reference && context.follow(value);
  return mesh && READERS.get(mesh.type)?.(mesh, context);
}

export const meshInstances: ClassConverter = {
  classes: ['MeshInstance2D'],
  node({ properties }, context) {
    const mesh = context.tolerate(() => readMesh(properties.get('mesh'), context));
    if (!mesh) return undefined;
    return {
      mesh_points: mesh.points.map(shortestFloat32),
      mesh_uvs: mesh.uvs.map(shortestFloat32),
      mesh_indices: mesh.indices,
      ...(mesh.colors.some((part) => part !== 1) && { mesh_colors: mesh.colors.map(shortestFloat32) }),
    };
  },
};
