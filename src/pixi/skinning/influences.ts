/** How many numbers describe a run. */
export const RUN = 3;

/** The pulls of bones on vertices, in runs of one bone, so that skinning loads a matrix once for many. */
export interface Influences {
  /** For each run: where its bone's matrix starts, where its influences end, and 1 if they add to what others have set. */
  readonly runs: Int32Array;
  /** For each influence, where its vertex starts. */
  readonly vertices: Int32Array;
  /** For each influence, the vertex in its bone's space as x, y and 1, times the weight. */
  readonly terms: Float64Array;
}

/** Writes each vertex's x and y. `pose` is in the space of `out`, as `Bones.pose` gives it. */
export function deform(out: Float32Array, start: number, influences: Influences, pose: Float64Array): void {
  const { runs, vertices, terms } = influences;
  for (let run = 0, i = 0; run < runs.length; run += RUN) {
    const m = runs[run];
    const a = pose[m];
    const b = pose[m + 1];
    const c = pose[m + 2];
    const d = pose[m + 3];
    const x = pose[m + 4];
    const y = pose[m + 5];
    const adds = runs[run + 2] > 0;
    for (const end = runs[run + 1]; i < end; i++) {
      const term = Math.imul(i, 3);
      const along = terms[term];
      const across = terms[term + 1];
      const weight = terms[term + 2];
      const at = (start + vertices[i]) | 0;
      const toX = a * along + c * across + x * weight;
      const toY = b * along + d * across + y * weight;
      out[at] = adds ? out[at] + toX : toX;
      out[at + 1] = adds ? out[at + 1] + toY : toY;
    }
  }
}
