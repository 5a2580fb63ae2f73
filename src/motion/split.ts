import { quat, vec3 } from 'gl-matrix';
import { fail } from '../base/errors.ts';
import { POSITION_3D, ROTATION_3D } from '../clip/track-data.ts';
import type { MixerExtension } from '../mixer/extension.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { PoseBlender } from '../mixer/pose-blender.ts';
import type { Step } from '../mixer/step.ts';
import { Axes, type RootAxis } from './axes.ts';
import { RootPlacement } from './placement.ts';
import { Root } from './root.ts';

const before = /* @__PURE__ */ new RootPlacement();
const after = /* @__PURE__ */ new RootPlacement();
const inverse = /* @__PURE__ */ new Float64Array(4);

class Splitter implements MixerExtension {
  readonly #mixer: AnimationMixer;
  readonly #root: Root;
  readonly #axes: Axes;
  /** Where the clips last put the root. A step that skips the pose goes by it. */
  readonly #blended: RootPlacement;

  constructor(mixer: AnimationMixer, root: Root, axes: Axes) {
    this.#mixer = mixer;
    this.#root = root;
    this.#axes = axes;
    this.#blended = new RootPlacement().copy(root.rest);
  }

  stepped(_clips: unknown, { program, weights }: PoseBlender, { poses }: Step): void {
    const { rootMotion } = this.#mixer.blender;
    if (!rootMotion?.isEngaged) return;
    const { parts } = rootMotion;
    const blended = this.#blended;
    for (let i = 0; poses && i < program.rootBindings.length; i++) {
      const { rootPart, rootLane, target } = program.rootBindings[i];
      if (weights.skips(target.index)) continue;
      if (rootPart === ROTATION_3D) quat.copy(blended.rotation, parts[4]);
      else if (rootLane >= 0) blended.position[rootLane] = parts[3][rootLane];
      else if (rootPart === POSITION_3D) vec3.copy(blended.position, parts[3]);
    }
    blended.angle = 2 * Math.atan2(blended.rotation[2], blended.rotation[3]);
    this.#narrow(parts[0], parts[1]);
    if (!poses) return;
    vec3.copy(parts[3], after.position);
    quat.copy(parts[4], after.rotation);
    this.#root.write(this.#axes.keepRemainder(after.copy(blended), this.#root));
  }

  /** Takes the other axes out of the step's motion, and leaves the travel so far in `after`. */
  #narrow(move: Float64Array, turn: Float64Array): void {
    const { rootMotionLocal } = this.#mixer;
    const { rotation } = this.#blended;
    quat.multiply(before.rotation, rotation, quat.conjugate(inverse, turn));
    this.#axes.keepTravel(before, this.#root);
    this.#axes.keepTravel(after.copy(this.#blended), this.#root);
    quat.multiply(turn, quat.conjugate(inverse, before.rotation), after.rotation);
    if (rootMotionLocal) vec3.transformQuat(move, move, rotation);
    for (let i = 0; i < 3; i++) if (!this.#axes.lanes[i]) move[i] = 0;
    if (rootMotionLocal) vec3.transformQuat(move, move, quat.conjugate(inverse, after.rotation));
  }
}

/**
 * Makes a player, a tree or an actor report root motion on some axes only, and leave the rest in the pose. Returns a
 * function that undoes this.
 *
 *     tree.rootMotionTrack = 'Skeleton3D:Hips';
 *     splitRootMotion(tree, { axes: ['x', 'z', 'yaw'] });
 */
export function splitRootMotion(
  mixer: AnimationMixer,
  options: { readonly axes: readonly RootAxis[]; readonly up?: readonly number[] },
): () => void {
  if (!mixer.rootMotionTrack) fail(`Set the rootMotionTrack of "${mixer.node.path}" before splitting its motion.`);
  const root = new Root(mixer, mixer.rootMotionTrack, options.up);
  return mixer.extend(new Splitter(mixer, root, new Axes(options.axes)));
}
