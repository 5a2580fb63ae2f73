/**
 * A StyleBoxFlat is a shadow, a middle and a border. Each is made of bands, whose colour runs from one outline to the
 * next. An antialiased edge is one more band, which fades out across the edge.
 */
import { BORDER_WIDTHS } from '../../controls/style-box.ts';
import type { Properties } from '../../nodes/properties.ts';
import type { Resource } from '../../values/value.ts';
import type { Triangles } from '../render/triangles.ts';
import { CORNER_SIDES, inward, NEIGHBORS, RoundedRect } from './rounded-rect.ts';

const RADII = ['top_left', 'top_right', 'bottom_right', 'bottom_left'].map((corner) => `corner_radius_${corner}`);

const quartet = (): Float64Array => new Float64Array(4);

class FlatBox {
  readonly #shape = new RoundedRect();
  /** The sides of the whole box, and of what its border encloses. */
  readonly #outer = quartet();
  readonly #inner = quartet();
  /** By side, half the width of the fading edge that the border has there, and of the one that the middle has. */
  readonly #borderFade = quartet();
  readonly #middleFade = quartet();
  readonly #fill = quartet();
  readonly #line = quartet();
  readonly #shadow = quartet();
  readonly #shadowOffset = new Float64Array(2);
  readonly #edges = quartet();
  // The outline that the last band ended at, and its colour. The spares hold the one before while a band is added.
  #points: number[] = [];
  #sparePoints: number[] = [];
  readonly #color = quartet();
  readonly #spareColor = quartet();
  #triangles!: Triangles;

  /** `rect` includes the expand margins. `pixel` is the size of one of the screen's. Returns whether that mattered. */
  draw(triangles: Triangles, properties: Properties, style: Resource, rect: Float64Array, pixel: number): boolean {
    if (!(rect[2] > 0 && rect[3] > 0)) return false;
    this.#triangles = triangles;
    this.#measure(properties, style, rect);
    const { radii, skew } = this.#shape;
    const isSmooth = (radii.some(Boolean) || skew.some(Boolean)) && properties.flag(style, 'anti_aliasing', true);
    const fade = isSmooth ? (properties.number(style, 'anti_aliasing_size', 1) * pixel) / 2 : 0;
    for (let side = 0; side < 4; side++) {
      this.#borderFade[side] = this.#width(side) > 0 ? fade : 0;
      this.#middleFade[side] = fade - this.#borderFade[side];
    }
    const hasMiddle = properties.flag(style, 'draw_center', true);
    const hasBorder = this.#inner.some((edge, side) => edge !== this.#outer[side]);
    properties.vector(this.#fill, style, 'bg_color', 1);
    properties.vector(this.#line, style, 'border_color', 1);
    properties.vector(this.#shadow, style, 'shadow_color');
    properties.vector(this.#shadowOffset, style, 'shadow_offset');

    this.#drawShadow(Math.trunc(properties.number(style, 'shadow_size')), hasMiddle);
    // The radii are those of the outline at which a fading border is solid.
    this.#shape.edges.set(this.#inset(this.#outer, this.#borderFade, 2));
    if (hasMiddle) this.#drawMiddle(isSmooth);
    if (hasBorder) this.#drawBorder(isSmooth, hasMiddle, properties.flag(style, 'border_blend'));
    return isSmooth;
  }

  /** Opposite borders, and neighbouring corners, shrink in proportion where the box is too small for both. */
  #measure(properties: Properties, style: Resource, rect: Float64Array): void {
    const shape = this.#shape;
    const whole = (name: string): number => Math.max(Math.trunc(properties.number(style, name)), 0);
    for (let side = 0; side < 4; side++) {
      const length = rect[2 + (side % 2)];
      const width = whole(BORDER_WIDTHS[side]);
      const fitting = Math.min(length / (width + whole(BORDER_WIDTHS[(side + 2) % 4])), 1);
      this.#outer[side] = rect[side % 2] + (side < 2 ? 0 : length);
      this.#inner[side] = this.#outer[side] + inward(side) * width * fitting;
    }
    for (let corner = 0; corner < 4; corner++) {
      const wanted = whole(RADII[corner]);
      let radius = wanted;
      for (let axis = 0; axis < 2 && wanted > 0; axis++) {
        const share = wanted / (wanted + whole(RADII[NEIGHBORS[axis][corner]]));
        const farBorder = this.#width((CORNER_SIDES[corner][axis] + 2) % 4);
        radius = Math.min(radius, rect[axis + 2] * share, rect[axis + 2] - farBorder);
      }
      shape.radii[corner] = radius;
    }
    shape.detail = shape.radii.some(Boolean) ? properties.number(style, 'corner_detail', 8) : 1;
    properties.vector(shape.skew, style, 'skew');
  }

  #width(side: number): number {
    return Math.abs(this.#inner[side] - this.#outer[side]);
  }

  #drawShadow(size: number, isFilled: boolean): void {
    if (!(size > 0)) return;
    const { edges } = this.#shape;
    for (let side = 0; side < 4; side++) {
      edges[side] = this.#outer[side] + this.#shadowOffset[side % 2];
      this.#edges[side] = edges[side] - inward(side) * size;
    }
    this.#start(this.#edges, this.#shadow, 0);
    this.#band(edges, this.#shadow);
    if (isFilled) this.#close();
  }

  #drawMiddle(isSmooth: boolean): void {
    this.#start(this.#inset(this.#inner, this.#middleFade, -1), this.#fill, Number(!isSmooth));
    if (isSmooth) this.#band(this.#inset(this.#inner, this.#middleFade, 1), this.#fill);
    this.#close();
  }

  /** Inwards, a border gives way to the middle's colour, or to nothing: over all its width if it blends. */
  #drawBorder(isSmooth: boolean, hasMiddle: boolean, blends: boolean): void {
    const fade = this.#borderFade;
    const line = this.#line;
    this.#start(this.#inset(this.#outer, fade, -1), line, Number(!isSmooth));
    if (isSmooth) this.#band(this.#inset(this.#outer, fade, 1), line);
    if (!blends) this.#band(this.#inset(this.#inner, fade, -1), line);
    if (!blends && !isSmooth) return;
    this.#band(this.#inset(this.#inner, fade, Number(!blends)), hasMiddle ? this.#fill : line, Number(hasMiddle));
  }

  #inset(edges: Float64Array, distances: Float64Array, times: number): Float64Array {
    for (let side = 0; side < 4; side++) this.#edges[side] = edges[side] + inward(side) * distances[side] * times;
    return this.#edges;
  }

  #start(edges: Float64Array, color: Float64Array, opacity: number): void {
    this.#shape.trace(this.#points, edges);
    this.#color.set(color);
    this.#color[3] *= opacity;
  }

  /** Goes on from the last outline to another. */
  #band(edges: Float64Array, color: Float64Array, opacity = 1): void {
    const from = this.#points;
    const fromColor = this.#spareColor;
    fromColor.set(this.#color);
    this.#points = this.#sparePoints;
    this.#sparePoints = from;
    this.#start(edges, color, opacity);
    for (let i = 0, count = this.#shape.pointCount; i < count; i++) {
      this.#addVertex(from, i, fromColor);
      this.#addVertex(from, (i + 1) % count, fromColor);
      this.#addVertex(this.#points, (i + 1) % count, this.#color);
      this.#addVertex(this.#points, i, this.#color);
    }
  }

  /** Fills the last outline, with strips from its upper half to its lower one. */
  #close(): void {
    for (let i = 0, last = this.#shape.pointCount - 1; i + 1 < last - i; i++) {
      this.#addVertex(this.#points, i, this.#color);
      this.#addVertex(this.#points, i + 1, this.#color);
      this.#addVertex(this.#points, last - i - 1, this.#color);
      this.#addVertex(this.#points, last - i, this.#color);
    }
  }

  /** A shader sees UVs that run across the box. */
  #addVertex(points: readonly number[], point: number, color: Float64Array): void {
    const triangles = this.#triangles;
    const outer = this.#outer;
    const vertex = triangles.vertexCount;
    triangles.resize(vertex + 1);
    for (let axis = 0; axis < 2; axis++) {
      const along = points[point * 2 + axis];
      triangles.positions[vertex * 2 + axis] = along;
      triangles.uvs[vertex * 2 + axis] = (along - outer[axis]) / (outer[axis + 2] - outer[axis]);
    }
    triangles.setColor(vertex, color);
  }
}

export const flatBox: Pick<FlatBox, 'draw'> = new FlatBox();
