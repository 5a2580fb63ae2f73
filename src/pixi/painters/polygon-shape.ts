import { type Corner, clipEars, signedArea } from '../../values/ear-clipping.ts';
import { isNumbers, type Value } from '../../values/value.ts';

/** The properties that decide a Polygon2D's triangles. */
export const SHAPE_PROPERTIES = [
  'polygon',
  'polygons',
  'internal_vertex_count',
  'invert_enabled',
  'invert_border',
  'uv',
  'vertex_colors',
] as const;

/** The members of a packed array that are vectors of that size. */
export function vectorsOf(list: Value | undefined, size: number): Corner[] {
  const vectors = Array.isArray(list) ? list.filter((item) => isNumbers(item) && item.length === size) : [];
  return vectors.map((vector: Corner) => vector.map(Math.fround));
}

/** The polygon as a hole in a frame, joined to that by a slit from its lowest point. */
function inverted(points: Corner[], border: number): Corner[] {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]).sort((a, b) => a - b);
    return [values[0] - border, values[values.length - 1] + border];
  });
  const lowest = points.reduce((best, point, i) => (point[1] > points[best][1] ? i : best), 0);
  const slit = [points[lowest][0], bottom];
  const corners = [
    [right, bottom],
    [right, top],
    [left, top],
    [left, bottom],
  ];
  const frame = signedArea(points) > 0 ? corners : corners.reverse();
  return [...points.slice(0, lowest + 1), slit, ...frame, slit, ...points.slice(lowest)];
}

function cutFaces(points: Corner[], faces: readonly Value[]): number[] {
  return faces
    .filter(isNumbers)
    .filter((face) => face.every((index) => index in points))
    .flatMap((face) => clipEars(face.map((index) => points[index])).map((corner) => face[corner]));
}

/** A Polygon2D's vertices and triangles. Copies of a scene share it for as long as their properties agree. */
export class PolygonShape {
  /** The values of `SHAPE_PROPERTIES` that it was made from. */
  readonly inputs: readonly (Value | undefined)[];
  readonly points: Float32Array;
  readonly indices: Uint32Array;
  /** In pixels. Both are left out unless there is one for each point. */
  readonly uvs: Float32Array | undefined;
  readonly colors: Float32Array | undefined;

  constructor(inputs: readonly (Value | undefined)[]) {
    const [polygon, faces, internalCount, isInverted, border, uv, colors] = inputs;
    const all = vectorsOf(polygon, 2);
    const hasFaces = !isInverted && Array.isArray(faces) && faces.length > 0;
    const outline = hasFaces ? all : all.slice(0, Math.max(all.length - Number(internalCount ?? 0), 0));
    const points = isInverted && outline.length > 2 ? inverted(outline, Number(border)) : outline;
    const perPoint = (vectors: Corner[]): Float32Array | undefined =>
      vectors.length === points.length ? new Float32Array(vectors.flat()) : undefined;
    this.inputs = inputs;
    this.points = new Float32Array(points.flat());
    this.indices = new Uint32Array(hasFaces ? cutFaces(points, faces) : clipEars(points));
    this.uvs = perPoint(vectorsOf(uv, 2));
    this.colors = perPoint(vectorsOf(colors, 4));
  }
}
