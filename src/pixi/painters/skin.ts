/** Linear-blend skinning of a Polygon2D by a Skeleton2D. */
import { copy, invert, multiply } from '../../behaviours/matrix.ts';
import { memoize } from '../../behaviours/properties.ts';
import { bonesOf } from '../../behaviours/skeleton.ts';
import type { Transforms } from '../../behaviours/transforms.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import { isNumbers, type Value } from '../../values/value.ts';

const MAX_INFLUENCES = 4;

/** What every copy of a skeleton shares, by bone. */
const restOf = memoize((skeleton: NodeData) => {
  const bones = bonesOf(skeleton);
  const nodes = Int32Array.from(bones, (bone) => bone.index);
  const parents = Int32Array.from(bones, (bone) => bones.indexOf(bone.parent as NodeData));
  const inverses = new Float64Array(bones.length * 6);
  for (const [i, bone] of bones.entries()) {
    const rest = bone.get('rest');
    if (isNumbers(rest) && rest.length === 6) inverses.set(rest, i * 6);
    if (parents[i] >= 0) multiply(inverses, i * 6, inverses, parents[i] * 6, inverses, i * 6);
  }
  for (let at = 0; at < inverses.length; at += 6) invert(inverses, at, inverses, at);
  return { nodes, parents, inverses };
});

let scratch = new Float64Array(0);

function scratchFor(boneCount: number): Float64Array {
  if (scratch.length < boneCount * 6) scratch = new Float64Array(boneCount * 6);
  return scratch;
}

/** How far each bone of one skeleton is from its rest, in the skeleton's space. */
export class SkeletonPose {
  readonly node: NodeData;
  readonly matrices: Float64Array;
  /** The transforms' clock when it last changed. */
  changedAt = 0;
  readonly #rest: ReturnType<typeof restOf>;
  #checkedAt = 0;

  constructor(node: NodeData) {
    this.node = node;
    this.#rest = restOf(node);
    this.matrices = new Float64Array(this.#rest.inverses.length);
  }

  update(transforms: Transforms): void {
    if (this.#checkedAt === transforms.clock) return;
    const { nodes, parents, inverses } = this.#rest;
    let still = 0;
    while (still < nodes.length && !transforms.movedLocally(nodes[still], this.#checkedAt)) still++;
    this.#checkedAt = transforms.clock;
    if (still === nodes.length) return;
    this.changedAt = transforms.clock;
    const posed = scratchFor(nodes.length);
    for (let i = 0; i < nodes.length; i++) {
      const local = transforms.local(nodes[i]);
      if (parents[i] < 0) copy(posed, i * 6, transforms.numbers, local);
      else multiply(posed, i * 6, posed, parents[i] * 6, transforms.numbers, local);
      multiply(this.matrices, i * 6, posed, i * 6, inverses, i * 6);
    }
  }
}

/** The skeletons of one view. */
export class Skeletons {
  readonly #poses: SkeletonPose[] = [];

  poseOf(node: NodeData): SkeletonPose {
    let pose = this.#poses.find((other) => other.node === node);
    if (!pose) {
      pose = new SkeletonPose(node);
      this.#poses.push(pose);
    }
    return pose;
  }
}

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

/** The skeleton's space from the polygon's, and back. */
const spaces = new Float64Array(12);

/** A polygon's weights, packed for `deform`. */
export class Skin {
  readonly skeleton: NodeData;
  readonly #polygon: NodeData;
  /** The skeleton's bones that have any weight. */
  readonly #bones: Int32Array;
  readonly #counts: Uint8Array;
  /** For each influence in turn, where its bone's matrix starts among those of `#bones`, and its weight. */
  readonly #matrices: Int32Array;
  readonly #weights: Float32Array;

  constructor(polygon: NodeData, skeleton: NodeData, stored: readonly Value[], vertexCount: number) {
    const influences = influencesOf(skeleton, stored, vertexCount);
    const flat = influences.flat();
    const used = [...new Set(flat.map(({ bone }) => bone))];
    this.skeleton = skeleton;
    this.#polygon = polygon;
    this.#bones = new Int32Array(used);
    this.#counts = Uint8Array.from(influences, ({ length }) => length);
    this.#matrices = Int32Array.from(flat, ({ bone }) => used.indexOf(bone) * 6);
    this.#weights = Float32Array.from(flat, ({ weight }) => weight);
  }

  /** Moves `points`, which are first shifted by `offset`, into `out`. Both are in the polygon's own space. */
  deform(
    out: Float32Array,
    points: Float32Array,
    offset: Float64Array,
    pose: SkeletonPose,
    transforms: Transforms,
  ): void {
    const m = this.#boneMatrices(pose, transforms);
    const counts = this.#counts;
    const matrices = this.#matrices;
    const weights = this.#weights;
    const offsetX = offset[0];
    const offsetY = offset[1];
    for (let vertex = 0, influence = 0; vertex < counts.length; vertex++) {
      const x = points[vertex * 2] + offsetX;
      const y = points[vertex * 2 + 1] + offsetY;
      const end = influence + counts[vertex];
      // Godot draws a vertex that has no weight at the skeleton's origin.
      let sumX = influence < end ? 0 : spaces[10];
      let sumY = influence < end ? 0 : spaces[11];
      for (; influence < end; influence++) {
        const at = matrices[influence];
        sumX += (m[at] * x + m[at + 2] * y + m[at + 4]) * weights[influence];
        sumY += (m[at + 1] * x + m[at + 3] * y + m[at + 5]) * weights[influence];
      }
      out[vertex * 2] = sumX;
      out[vertex * 2 + 1] = sumY;
    }
  }

  #boneMatrices(pose: SkeletonPose, transforms: Transforms): Float64Array {
    const bones = this.#bones;
    const out = scratchFor(bones.length);
    invert(spaces, 0, transforms.numbers, transforms.global(this.skeleton.index));
    multiply(spaces, 0, spaces, 0, transforms.numbers, transforms.global(this.#polygon.index));
    invert(spaces, 6, spaces, 0);
    for (let i = 0; i < bones.length; i++) {
      multiply(out, i * 6, pose.matrices, bones[i] * 6, spaces, 0);
      multiply(out, i * 6, spaces, 6, out, i * 6);
    }
    return out;
  }
}
