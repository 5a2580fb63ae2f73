/** What every copy of a skinned Polygon2D shares: its weights, and its vertices as each bone sees them. */

import { bonesOf } from '../../behaviours/skeleton.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import { memoize } from '../../nodes/properties.ts';
import { invert, multiply } from '../../values/matrix.ts';
import { isNumbers, type Value } from '../../values/value.ts';

const MAX_INFLUENCES = 4;
/** A transform that is worked out anew differs by this much in its last digits. */
const NOISE = 1e-7;

/** By bone: its node, its parent among the bones or -1, and the inverse of its rest in the skeleton's space. */
export interface Rest {
  readonly bones: readonly NodeData[];
  readonly parents: Int32Array;
  readonly inverses: Float64Array;
}

export const restOf: (skeleton: NodeData) => Rest = memoize((skeleton) => {
  const bones = bonesOf(skeleton);
  const parents = Int32Array.from(bones, (bone) => bones.indexOf(bone.parent as NodeData));
  const inverses = new Float64Array(bones.length * 6);
  for (const [i, bone] of bones.entries()) {
    const rest = bone.get('rest');
    if (isNumbers(rest) && rest.length === 6) inverses.set(rest, i * 6);
    if (parents[i] >= 0) multiply(inverses, i * 6, inverses, parents[i] * 6, inverses, i * 6);
  }
  for (let at = 0; at < inverses.length; at += 6) invert(inverses, at, inverses, at);
  return { bones, parents, inverses };
});

/** Each vertex's four largest weights, scaled to add up to 1. `stored` has a path, then weights, for each bone. */
export function influencesOf(
  skeleton: NodeData,
  stored: readonly Value[],
  vertexCount: number,
): { bone: number; weight: number }[][] {
  const bones = bonesOf(skeleton);
  const painted = stored.flatMap((path, i) => {
    const weights = stored[i + 1];
    const bone = typeof path === 'string' ? bones.indexOf(skeleton.find(path) as NodeData) : -1;
    return bone >= 0 && isNumbers(weights) && weights.length === vertexCount ? { bone, weights } : [];
  });
  return Array.from({ length: vertexCount }, (_, vertex) => {
    const all = painted.map(({ bone, weights }) => ({ bone, weight: weights[vertex] }));
    const kept = all
      .filter(({ weight }) => weight > 0)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MAX_INFLUENCES);
    const total = kept.reduce((sum, { weight }) => sum + weight, 0);
    return kept.map(({ bone, weight }) => ({ bone, weight: weight / total }));
  });
}

/**
 * A polygon's points and weights. The influences lie in runs of one bone, so that skinning loads a matrix once for many.
 * Each vertex's heaviest influence is in the first runs, which set the vertices. The later runs add to them.
 */
export class Skin {
  readonly skeleton: NodeData;
  readonly points: Float32Array;
  /** For each run, where its bone's matrix starts and where its influences end. */
  readonly matrices: Int32Array;
  readonly ends: Int32Array;
  readonly firstRuns: number;
  /** For each influence, its vertex and its weight. */
  readonly vertices: Int32Array;
  readonly weights: Float64Array;
  /** The first that was made. Most copies never need another. */
  binding: SkinBinding | undefined;

  constructor(skeleton: NodeData, stored: readonly Value[], points: Float32Array) {
    // The skeleton's own matrix comes first. As in Godot, a vertex with no weight falls on its origin.
    const boneCount = bonesOf(skeleton).length + 1;
    const influences = influencesOf(skeleton, stored, points.length / 2)
      .map((ofVertex) => (ofVertex.length > 0 ? ofVertex : [{ bone: -1, weight: 1 }]))
      .flatMap((ofVertex, vertex) =>
        ofVertex.map(({ bone, weight }, rank) => ({ run: bone + 1 + (rank > 0 ? boneCount : 0), weight, vertex })),
      )
      .sort((a, b) => a.run - b.run);
    const endByRun = new Map(influences.map(({ run }, i) => [run, i + 1]));
    this.skeleton = skeleton;
    this.points = points;
    this.matrices = Int32Array.from(endByRun.keys(), (run) => (run % boneCount) * 6);
    this.ends = Int32Array.from(endByRun.values());
    this.firstRuns = [...endByRun.keys()].filter((run) => run < boneCount).length;
    this.vertices = Int32Array.from(influences, ({ vertex }) => vertex);
    this.weights = Float64Array.from(influences, ({ weight }) => weight);
  }
}

const toBone = new Float64Array(6);

/** A skin, for one placing of its polygon against the skeleton. */
export class SkinBinding {
  readonly skin: Skin;
  /** From the polygon's points to the skeleton's space, then from that to the polygon's. They differ by its `offset`. */
  readonly #spaces = new Float64Array(12);
  readonly toPolygon: Float64Array = this.#spaces.subarray(6);
  /** Whether the polygon or the skeleton has been scaled to nothing. */
  isFlat = false;
  /** How far the furthest vertex is from a bone that moves it. */
  reach = 0.5;
  /** For each influence, the vertex in its bone's space as x, y and 1, times the weight. */
  readonly #terms: Float64Array;

  constructor(skin: Skin) {
    this.skin = skin;
    this.#terms = new Float64Array(skin.weights.length * 3);
  }

  fits(spaces: Float64Array): boolean {
    for (let i = 0; i < spaces.length; i++) if (!(Math.abs(spaces[i] - this.#spaces[i]) < NOISE)) return false;
    return true;
  }

  bind(spaces: Float64Array): this {
    const { points, matrices, ends, vertices, weights, skeleton } = this.skin;
    const terms = this.#terms;
    this.#spaces.set(spaces);
    this.isFlat = spaces[6] === 0 && spaces[7] === 0;
    this.reach = 0;
    for (let run = 0, i = 0; run < ends.length; run++) {
      if (matrices[run] === 0) toBone.fill(0);
      else multiply(toBone, 0, restOf(skeleton).inverses, matrices[run] - 6, spaces, 0);
      for (; i < ends[run]; i++) {
        const x = points[vertices[i] * 2];
        const y = points[vertices[i] * 2 + 1];
        terms[i * 3] = (toBone[0] * x + toBone[2] * y + toBone[4]) * weights[i];
        terms[i * 3 + 1] = (toBone[1] * x + toBone[3] * y + toBone[5]) * weights[i];
        terms[i * 3 + 2] = weights[i];
        this.reach = Math.max(this.reach, (Math.abs(terms[i * 3]) + Math.abs(terms[i * 3 + 1])) / weights[i] || 0);
      }
    }
    return this;
  }

  /** Writes each vertex's x and y, `stride` numbers apart. `pose` is in the space of `out`, as `Bones.pose` gives it. */
  deform(out: Float32Array, start: number, stride: number, pose: Float64Array): void {
    const { matrices, ends, firstRuns, vertices } = this.skin;
    const terms = this.#terms;
    for (let run = 0, i = 0; run < ends.length; run++) {
      const m = matrices[run];
      const a = pose[m];
      const b = pose[m + 1];
      const c = pose[m + 2];
      const d = pose[m + 3];
      const x = pose[m + 4];
      const y = pose[m + 5];
      const adds = run >= firstRuns;
      for (const end = ends[run]; i < end; i++) {
        const term = Math.imul(i, 3);
        const along = terms[term];
        const across = terms[term + 1];
        const weight = terms[term + 2];
        const at = (start + Math.imul(vertices[i], stride)) | 0;
        const toX = a * along + c * across + x * weight;
        const toY = b * along + d * across + y * weight;
        out[at] = adds ? out[at] + toX : toX;
        out[at + 1] = adds ? out[at + 1] + toY : toY;
      }
    }
  }
}
