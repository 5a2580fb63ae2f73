import { STRETCH_MARGINS } from '../../controls/minimum-sizes.ts';
import { ratioOf } from '../../controls/range.ts';
import { clamp } from '../../values/approx.ts';
import { Painter } from '../painter.ts';
import { ninePatch } from '../painters/nine-patch.ts';
import type { Picture } from '../picture.ts';
import type { Triangles } from '../render/triangles.ts';

/** By `fill_mode`: the axis that it fills along, or else round, and the share of the empty part that comes first. */
const FILLS: readonly (readonly [axis: 0 | 1 | 'round', emptyFirst: number])[] = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
  ['round', 0],
  ['round', 1],
  [0, 0.5],
  [1, 0.5],
  ['round', 0.5],
];
const LAYERS = ['under', 'progress', 'over'].map((layer) => ({ texture: `texture_${layer}`, tint: `tint_${layer}` }));
const PROGRESS = 1;
const TURN = 2 * Math.PI;

const pair = new Float64Array(2);
const center = new Float64Array(2);
const shown = new Float64Array(4);

export class TextureProgressBarPainter extends Painter {
  paint(): void {
    const { bounds } = ninePatch;
    for (let layer = 0; layer < LAYERS.length; layer++) {
      const drawing = this.item.drawing(layer).clear();
      const { triangles } = drawing;
      const picture = drawing.setTexture(this.resource(LAYERS[layer].texture));
      if (picture.isBlank) continue;
      this.vector(triangles.color, LAYERS[layer].tint, 1);
      ninePatch.read(this.properties, this.data, STRETCH_MARGINS);
      bounds.set([0, 0, picture.width, picture.height]);
      if (this.flag('nine_patch_stretch')) bounds.set(this.vector(pair, 'size'), 2);
      if (layer === PROGRESS) this.#addProgress(triangles, picture);
      else ninePatch.addTo(triangles, picture);
    }
  }

  #addProgress(triangles: Triangles, picture: Picture): void {
    const { bounds } = ninePatch;
    const [axis, emptyFirst] = FILLS[this.number('fill_mode')] ?? FILLS[0];
    const ratio = ratioOf(this.node);
    bounds.set(this.vector(pair, 'texture_progress_offset'));
    if (axis === 'round') {
      const turns = (ratio * this.number('radial_fill_degrees', 360)) / 360;
      this.#addSector(triangles, picture, this.number('radial_initial_angle') / 360 - turns * emptyFirst, turns);
      return;
    }
    shown.set(bounds);
    shown[axis] += bounds[axis + 2] * (1 - ratio) * emptyFirst;
    shown[axis + 2] *= ratio;
    ninePatch.addTo(triangles, picture, shown);
  }

  /** Angles are in turns, clockwise from straight up, and are measured as if the picture were square. */
  #addSector(triangles: Triangles, picture: Picture, start: number, turns: number): void {
    if (!Number.isFinite(start + turns) || turns <= 0) return;
    this.vector(center, 'radial_center_offset');
    center[0] = clamp(0.5 + center[0] / picture.width, 0, 1);
    center[1] = clamp(0.5 + center[1] / picture.height, 0, 1);
    const corners = [0, 1, 2, 3].map((corner) => {
      const angle = Math.atan2((corner % 2) - center[0], center[1] - (corner >> 1)) / TURN - start;
      return angle - Math.floor(angle);
    });
    const stops = [0, ...corners.filter((angle) => angle < turns).sort((a, b) => a - b), Math.min(turns, 1)];
    // Each wedge is a quad that has the centre twice.
    triangles.resize(4 * (stops.length - 1));
    for (let vertex = 0; vertex < triangles.vertexCount; vertex++) {
      const point = vertex % 4 < 2 ? rimAt(start + stops[(vertex >> 2) + (vertex % 4)]) : center;
      for (let axis = 0; axis < 2; axis++) {
        triangles.positions[vertex * 2 + axis] = ninePatch.bounds[axis] + point[axis] * ninePatch.bounds[axis + 2];
        triangles.uvs[vertex * 2 + axis] = point[axis] * (axis ? picture.height : picture.width);
      }
    }
    picture.mapUvs(triangles.uvs, triangles.vertexCount);
  }
}

/** Where a ray from `center` leaves the unit square. */
function rimAt(turns: number): Float64Array {
  pair[0] = Math.sin(turns * TURN);
  pair[1] = -Math.cos(turns * TURN);
  let reach = Infinity;
  for (let axis = 0; axis < 2; axis++) {
    if (Math.abs(pair[axis]) > 1e-9) reach = Math.min(reach, (Number(pair[axis] > 0) - center[axis]) / pair[axis]);
  }
  for (let axis = 0; axis < 2; axis++) pair[axis] = center[axis] + pair[axis] * reach;
  return pair;
}
