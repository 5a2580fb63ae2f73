import { memoize } from '../../base/memoize.ts';
import { readCurve } from '../../values/curve.ts';
import { Gradient } from '../../values/gradient.ts';
import type { Resource } from '../../values/value.ts';
import { Painter } from '../painter.ts';
import { vectorsOf } from './polygon-shape.ts';
import { Stroke } from './stroke.ts';

const [TEXTURE_TILE, TEXTURE_STRETCH] = [1, 2];

const gradientOf = memoize((resource: Resource) => new Gradient(resource));

const curveOf = memoize(readCurve);

export class LinePainter extends Painter {
  paint(): void {
    const drawing = this.item.drawing();
    const { triangles } = drawing;
    const width = this.number('width', 10);
    const { vertices, indices, length } = this.#stroke(width);
    const gradient = this.resource('gradient');
    const mode = this.number('texture_mode');
    const picture = drawing.setTexture(this.resource('texture'));
    const texelsAlong = mode === TEXTURE_TILE ? picture.height / width : picture.width / length;
    const isTextured = mode === TEXTURE_TILE || mode === TEXTURE_STRETCH;
    triangles.resize(vertices.length);
    for (const [i, { point, along, across }] of vertices.entries()) {
      triangles.positions.set(point, i * 2);
      triangles.uvs.set(isTextured ? [along * texelsAlong, across * picture.height] : [0, 0], i * 2);
    }
    picture.mapUvs(triangles.uvs, vertices.length);
    // New indices make Pixi build its batches again.
    if (indices.length !== triangles.indices?.length || indices.some((index, i) => index !== triangles.indices?.[i])) {
      triangles.indices = new Uint32Array(indices);
    }
    triangles.colors =
      gradient && new Float32Array(vertices.flatMap(({ fraction }) => gradientOf(gradient).at(fraction)));
    if (gradient) triangles.color.fill(1);
    else this.vector(triangles.color, 'default_color', 1);
  }

  #stroke(width: number): Stroke {
    const curve = this.resource('width_curve');
    return new Stroke(vectorsOf(this.properties.value(this.data, 'points'), 2), {
      isClosed: this.flag('closed'),
      isStretched: this.number('texture_mode') === TEXTURE_STRETCH,
      joint: this.number('joint_mode'),
      beginCap: this.number('begin_cap_mode'),
      endCap: this.number('end_cap_mode'),
      sharpLimit: this.number('sharp_limit', 2),
      roundPrecision: this.number('round_precision', 8),
      radiusAt: (fraction) => (width / 2) * (curve ? curveOf(curve).sample(fraction) : 1),
    });
  }
}
