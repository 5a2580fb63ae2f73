/** A bone's pose is relative to its rest in Godot 3, and to its parent in Godot 4. */
import { multiply } from '../../src/values/quaternion.ts';
import { multiplyTransforms } from '../../src/values/transform.ts';
import { chunks } from '../convert/values.ts';
import { bonePoseProperties, decompose, fromTransform, type Matrix } from '../pose.ts';
import type { StoredProperties } from '../resource.ts';
import { asNumbers, asText } from '../variant.ts';
import type { ReportDifference } from './clips.ts';

interface Godot3Bone {
  index: number;
  rest: Matrix;
}

/** By name. `skeleton` is a Skeleton3D's properties. */
export function bonesOf(skeleton: StoredProperties): Map<string, Godot3Bone> {
  const bones = new Map<string, Godot3Bone>();
  for (let index = 0; skeleton.has(`bones/${index}/name`); index++) {
    const rest = fromTransform(skeleton.get(`bones/${index}/rest`));
    bones.set(asText(skeleton.get(`bones/${index}/name`)) ?? '', { index, rest });
  }
  return bones;
}

/** The poses that Godot 4 would store. */
export function bonePoses(skeleton: StoredProperties): StoredProperties {
  return new Map(
    [...bonesOf(skeleton).values()].flatMap(({ index, rest }) =>
      bonePoseProperties(
        index,
        decompose(multiplyTransforms(rest, fromTransform(skeleton.get(`bones/${index}/pose`)))),
      ),
    ),
  );
}

/** Makes the keys of a track that is marked `from_rest` absolute, and leaves the rest that it used in the mark. */
export function applyRest(track: StoredProperties, rest: Matrix, differs: ReportDifference): void {
  const path = asText(track.get('path'));
  const mark = track.get('from_rest');
  if (mark !== true) {
    if (String(mark) !== String(rest))
      differs(`skeletons with different rests share the track "${path}", and the first one's is used.`);
    return;
  }
  const { rotation, scale } = decompose(rest);
  if (scale.some((axis) => Math.abs(axis - scale[0]) > 1e-3 * Math.abs(scale[0]))) {
    differs(`the rest of "${path}" is scaled unevenly, and Godot 4's poses cannot hold the skew that follows.`);
  }
  const type = asText(track.get('type'));
  const absolute = (value: number[]): number[] => {
    if (type === 'scale_3d') return value.map((axis, index) => axis * scale[index]);
    if (type === 'position_3d') return multiplyTransforms(rest, [1, 0, 0, 0, 1, 0, 0, 0, 1, ...value]).slice(9);
    const turned = [0, 0, 0, 1];
    multiply(turned, rotation, value);
    return turned;
  };
  const keys = chunks(asNumbers(track.get('keys')) ?? [], type === 'rotation_3d' ? 6 : 5);
  const numbers = keys.flatMap(([time, easing, ...value]) => [time, easing, ...absolute(value)]);
  track.set('keys', { type: 'PackedFloat32Array', numbers }).set('from_rest', rest);
}
