/** What every copy of a skinned Polygon2D shares: its weights, and its vertices as each bone sees them. */

import { memoize } from '../../base/memoize.ts';
import { bonesOf } from '../../behaviours/skeleton.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import { invert, multiply } from '../../values/matrix.ts';
import { isNumbers, type Value } from '../../values/value.ts';
import { type Influences, RUN } from './influences.ts';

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
  /** These two are as `deform` takes them, for vertices of two numbers each. */
  readonly runs: Int32Array;
  readonly vertices: Int32Array;
  /** For each influence. */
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
    this.runs = Int32Array.from(
      [...endByRun].flatMap(([run, end]) => [(run % boneCount) * 6, end, +(run >= boneCount)]),
    );
    this.vertices = Int32Array.from(influences, ({ vertex }) => vertex * 2);
    this.weights = Float64Array.from(influences, ({ weight }) => weight);
  }
}

const toBone = new Float64Array(6);

/** A skin, for one placing of its polygon against the skeleton. */
export class SkinBinding implements Influences {
  readonly skin: Skin;
  /** From the polygon's points to the skeleton's space, then from that to the polygon's. They differ by its `offset`. */
  readonly #spaces = new Float64Array(12);
  readonly toPolygon: Float64Array = this.#spaces.subarray(6);
  /** Whether the polygon or the skeleton has been scaled to nothing. */
  isFlat = false;
  /** How far the furthest vertex is from a bone that moves it. */
  reach = 0.5;
  /** Counts how often it has been bound. */
  revision = 0;
  readonly runs: Int32Array;
  readonly vertices: Int32Array;
  readonly terms: Float64Array;

  constructor(skin: Skin) {
    this.skin = skin;
    this.runs = skin.runs;
    this.vertices = skin.vertices;
    this.terms = new Float64Array(skin.weights.length * 3);
  }

  fits(spaces: Float64Array): boolean {
    for (let i = 0; i < spaces.length; i++) if (!(Math.abs(spaces[i] - this.#spaces[i]) < NOISE)) return false;
    return true;
  }

  bind(spaces: Float64Array): this {
    const { points, runs, vertices, weights, skeleton } = this.skin;
    const { terms } = this;
    this.revision++;
    this.#spaces.set(spaces);
    this.isFlat = spaces[6] === 0 && spaces[7] === 0;
    this.reach = 0;
    for (let run = 0, i = 0; run < runs.length; run += RUN) {
      if (runs[run] === 0) toBone.fill(0);
      else multiply(toBone, 0, restOf(skeleton).inverses, runs[run] - 6, spaces, 0);
      for (; i < runs[run + 1]; i++) {
        const x = points[vertices[i]];
        const y = points[vertices[i] + 1];
        terms[i * 3] = (toBone[0] * x + toBone[2] * y + toBone[4]) * weights[i];
        terms[i * 3 + 1] = (toBone[1] * x + toBone[3] * y + toBone[5]) * weights[i];
        terms[i * 3 + 2] = weights[i];
        this.reach = Math.max(this.reach, (Math.abs(terms[i * 3]) + Math.abs(terms[i * 3 + 1])) / weights[i] || 0);
      }
    }
    return this;
  }
}
