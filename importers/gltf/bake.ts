/** Turns a glTF animation into a clip as Godot does: by sampling it at the import's frame rate. */

import { type Key, keyBefore, sampleKeys } from '../keys.ts';
import { LIMITS } from '../limits.ts';
import type { GltfAccessor } from './accessors.ts';
import type { GltfAnimation, GltfChannel, GltfNode } from './document.ts';
import type { ModelNode } from './model-node.ts';
import type { GltfTarget, NodeTree } from './node-tree.ts';

export const POSE_PARTS = ['position', 'rotation', 'scale'] as const;
export type PosePart = (typeof POSE_PARTS)[number];

export type GltfTrack = { keys: Key[]; isStepped: boolean } & (
  | { part: PosePart; target: GltfTarget }
  | { part: 'blend_shape'; target: { node: ModelNode; shape: string } }
);

export interface GltfClip {
  name: string;
  length: number;
  loopMode: number;
  tracks: GltfTrack[];
  /** The file that the import saves the clip to. */
  savedAt?: string | undefined;
}

/** One channel, or one blend shape of a channel. A cubic one has `slopes`: each key's incoming and outgoing. */
interface GltfCurve {
  keys: Key[];
  isStepped: boolean;
  slopes?: [number[], number[]][];
}

const GLTF_PATHS = { position: 'translation', rotation: 'rotation', scale: 'scale' } as const;

export class Baker {
  readonly #tree: NodeTree;
  readonly #fps: number;
  readonly #trims: boolean;
  readonly #fail: (cause: string) => never;
  #keysLeft: number = LIMITS.unpackedKeys;

  constructor(tree: NodeTree, options: { fps: number; trims: boolean }, fail: (cause: string) => never) {
    this.#tree = tree;
    this.#fps = options.fps;
    this.#trims = options.trims;
    this.#fail = fail;
  }

  bake(animation: GltfAnimation, name: string): GltfClip {
    const byNode = new Map<GltfNode, Map<string, GltfCurve[]>>();
    let [start, end] = [this.#trims ? Infinity : 0, 0];
    for (const channel of animation.channels) {
      const { node } = channel;
      const curves = this.#readCurves(channel, this.#tree.meshes.get(node)?.blendShapes.length ?? 0);
      byNode.set(node, (byNode.get(node) ?? new Map()).set(channel.path, curves));
      for (const { time } of curves[0]?.keys ?? []) [start, end] = [Math.min(start, time), Math.max(end, time)];
    }
    start = Math.min(start, end);
    if (end - start > LIMITS.bakedSeconds) this.#fail(`the clip "${name}" lasts over ${LIMITS.bakedSeconds} seconds.`);

    const tracks: GltfTrack[] = [];
    for (const [node, curves] of byNode) {
      const target = this.#tree.targets.get(node);
      for (const part of POSE_PARTS) {
        const [curve] = curves.get(GLTF_PATHS[part]) ?? [];
        if (!target || !curve) continue;
        const keys = this.#resample(curve, start, end);
        if (part === 'position') for (const key of keys) key.value = key.value.map((axis) => axis * this.#tree.unit);
        tracks.push({ part, target, keys, isStepped: curve.isStepped });
      }
      const mesh = this.#tree.meshes.get(node);
      for (const [index, curve] of (curves.get('weights') ?? []).entries()) {
        if (!mesh) continue;
        // Straight blend-shape curves keep their keys, and Godot does not trim those.
        const keys = curve.slopes ? this.#resample(curve, start, end) : curve.keys;
        const target = { node: mesh.node, shape: mesh.blendShapes[index] };
        tracks.push({ part: 'blend_shape', target, keys, isStepped: curve.isStepped });
      }
    }
    return { name, length: Math.max(end - start, 0.001), loopMode: 0, tracks };
  }

  /** Counts keys against the limit, before they are made. */
  spend(keys: number): void {
    this.#keysLeft -= keys;
    if (!(this.#keysLeft >= 0)) this.#fail(`its animations come to more than ${LIMITS.unpackedKeys} keys.`);
  }

  #readCurves({ node, path, interpolation, input, output }: GltfChannel, blendShapes: number): GltfCurve[] {
    const count = path === 'weights' ? blendShapes : 1;
    const width = path === 'weights' ? 1 : path === 'rotation' ? 4 : 3;
    const perKey = interpolation === 'CUBICSPLINE' ? 3 : 1;
    const keyCount = input.count;
    if (count === 0 || keyCount === 0) return [];
    if (input.width !== 1 || output.width !== width || output.count !== keyCount * count * perKey) {
      return this.#fail(`an animation of "${node.name}" lacks a value for each of its times.`);
    }
    this.spend(keyCount * count);
    return Array.from({ length: count }, (_, shape) => {
      const valueAt = (key: number, slot: number): number[] => element(output, (key * perKey + slot) * count + shape);
      const keys = Array.from({ length: keyCount }, (_, key) => ({
        time: input.numbers[key],
        value: valueAt(key, perKey >> 1),
      }));
      const curve: GltfCurve = { keys, isStepped: interpolation === 'STEP' };
      if (perKey === 3) curve.slopes = keys.map((_, key) => [valueAt(key, 0), valueAt(key, 2)]);
      return curve;
    });
  }

  #resample(curve: GltfCurve, start: number, end: number): Key[] {
    this.spend((end - start) * this.#fps + 2);
    const times: number[] = [];
    // A time within rounding of the end would make a second key there.
    for (let time = start; time < end - 1e-5 * Math.max(end, 1); time += 1 / this.#fps) times.push(time);
    return [...times, end].map((time) => ({ time: time - start, value: sample(curve, Math.fround(time)) }));
  }
}

function element({ numbers, width }: GltfAccessor, index: number): number[] {
  return Array.from(numbers.subarray(index * width, (index + 1) * width));
}

function sample({ keys, isStepped, slopes }: GltfCurve, time: number): number[] {
  const index = keyBefore(keys, time);
  if (isStepped) return keys[Math.max(index, 0)].value;
  const [from, to] = [keys[index], keys[index + 1]];
  // Godot ignores the slopes of a rotation.
  if (!slopes || !from || !to || from.value.length === 4) return sampleKeys(keys, time);
  const span = to.time - from.time;
  const t = (time - from.time) / span;
  return from.value.map((start, axis) => {
    const [leaving, arriving] = [slopes[index][1][axis], slopes[index + 1][0][axis]];
    return (
      start + (to.value[axis] - start) * t * t * (3 - 2 * t) + span * t * (t - 1) * (leaving * (t - 1) + arriving * t)
    );
  });
}
