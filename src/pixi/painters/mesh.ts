import '../index.ts';
import { innerTexture } from '../../behaviours/texture-size.ts';
import { Painter } from '../painter.ts';
import type { ViewExtra } from '../view-extra.ts';

/** Draws the triangles that conversion has made of a MeshInstance2D's mesh. */
class MeshPainter extends Painter {
  readonly #points = this.#list('mesh_points');
  readonly #uvs = this.#list('mesh_uvs');
  readonly #colors = Float32Array.from(this.#list('mesh_colors'));
  readonly #indices = Uint32Array.from(this.#list('mesh_indices'));

  paint(): void {
    const drawing = this.item.drawing().clear();
    if (this.#indices.length === 0 || !this.resource('mesh')) return;
    const { triangles } = drawing;
    const texture = this.resource('texture');
    // A mesh's UVs span the whole of an AtlasTexture's atlas.
    const picture = drawing.setTexture(
      texture?.type === 'AtlasTexture' ? innerTexture(texture, this.properties) : texture,
    );
    triangles.resize(this.#points.length / 2);
    triangles.positions.set(this.#points);
    triangles.indices = this.#indices;
    triangles.colors = this.#colors.length > 0 ? this.#colors : undefined;
    for (let i = 0; i < this.#points.length; i++)
      triangles.uvs[i] = this.#uvs[i] * (i % 2 ? picture.height : picture.width);
    picture.mapUvs(triangles.uvs, triangles.vertexCount);
  }

  #list(name: string): ArrayLike<number> {
    return (this.properties.value(this.data, name) ?? []) as ArrayLike<number>;
  }
}

export const meshes: ViewExtra = { name: 'meshes', painters: { MeshInstance2D: MeshPainter } };
