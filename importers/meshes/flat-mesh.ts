/** Triangles on the canvas. A vertex has two numbers in `points` and `uvs`, and four in `colors`, unless that is empty. */
export interface FlatMesh {
  points: number[];
  uvs: number[];
  colors: number[];
  indices: number[];
}
