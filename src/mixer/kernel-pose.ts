import type { Animation } from '../clip/animation.ts';
import type { Samplers } from '../clip/samplers.ts';
import type { TrackData } from '../clip/track-data.ts';
import { heap } from '../kernel/heap.ts';
import { STRIDE } from '../kernel/kernel.ts';
import { PoseBuffer } from '../kernel/pose-buffer.ts';
import { linkSimd } from '../kernel/simd.ts';
import type { Layout } from '../nodes/layout.ts';
import { type Store, WRITTEN } from '../nodes/store.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import type { ValueType } from '../values/value-type.ts';
import { type BakedTracks, bakeTracks, sharedBakers } from './baked-tracks.ts';
import { KernelChannel } from './kernel-channel.ts';
import { kernelLinks, type Program } from './program.ts';
import type { Binding } from './targets.ts';
import type { WeightedClips } from './weighted-clips.ts';

function suitsKernel({ type }: Binding): boolean {
  return type?.rounds === 'no' && type.form !== 'list' && type.zero.length <= STRIDE;
}

/** The part of a program's pose that the kernel blends: its floats, vectors, colours and rotations. */
export class KernelPose {
  declare readonly buffer: PoseBuffer;
  /** The buffer's first values lie in the store as they do in the kernel, so that they are written by one copy. */
  readonly batched: Set<Binding> = new Set();
  #offset = 0;
  #slotId = 0;
  /** `WRITTEN` for each of those. Copying is quicker than filling. */
  readonly #flags: Uint8Array;

  constructor(program: Program) {
    this.#claimBatch(program.bindings, program.key.template.layout);
    const bindings = [...new Set([...this.batched, ...program.bindings.filter(suitsKernel)])];
    this.#flags = new Uint8Array(this.batched.size).fill(WRITTEN);
    this.buffer = new PoseBuffer(bindings, this.batched.size, program.targets.all.length);
    for (const [index, binding] of bindings.entries()) {
      const { type, rest } = binding;
      binding.channel = new KernelChannel(program.propertyOf(binding), type as ValueType, rest, this.buffer, index);
    }
  }

  bake(tracks: readonly (readonly [TrackData, Binding])[], samplers: Samplers, animation: Animation): BakedTracks {
    const placed = tracks.map(([track, { type, rest, scale, isAngle, target, channel }]) => ({
      track,
      type: type as ValueType,
      isRotation: type?.form === 'quaternion',
      isAngle: isAngle && rest.length === 1,
      rest,
      scale,
      sum: (channel as KernelChannel).index,
      target: target.index,
    }));
    return (sharedBakers.get(placed[0]?.track.values) ?? bakeTracks)(placed, samplers, this.buffer, animation);
  }

  /** Brings the clips' keys into the heap, and sets every sum to its rest value. */
  begin(clips: WeightedClips): void {
    // Placing one block can evict the others.
    for (let epoch = -1; epoch !== heap.epoch; ) {
      epoch = heap.epoch;
      heap.place(this.buffer);
      for (let i = 0; i < clips.count; i++) {
        const { baked } = clips.items[i].clip.tracks;
        if (baked !== undefined) heap.place(baked);
      }
    }
    this.buffer.begin();
  }

  writeBatch(store: Store): void {
    if (this.#flags.length === 0) return;
    this.buffer.finish(store.numbers, this.#offset);
    store.flags.set(this.#flags, this.#slotId);
  }

  /** Gives adjoining slots to the vectors, and then the floats, that have a whole property to themselves. */
  #claimBatch(bindings: readonly Binding[], layout: Layout): void {
    const address = ({ owner, names }: Binding): string => `${owner.path}:${names[0]}`;
    const writers = new Map<string, number>();
    for (const binding of bindings) writers.set(address(binding), (writers.get(address(binding)) ?? 0) + 1);
    const { batched } = this;
    const isFloat = ({ rest }: Binding): number => Number(rest.length === 1);
    for (const binding of bindings.filter(suitsKernel).sort((a, b) => isFloat(a) - isFloat(b))) {
      const { owner, names, rest } = binding;
      if (binding.rootPart || names.length !== 1 || writers.get(address(binding)) !== 1) continue;
      const slot = layout.slot(owner, names[0], isFloat(binding) ? 0 : rest);
      if (batched.size === 0) [this.#offset, this.#slotId] = [slot.offset, slot.id];
      if (slot.id === this.#slotId + batched.size && slot.size === rest.length && !slot.isFlag) batched.add(binding);
    }
  }
}

/** Has the kernel blend an asset's clips. A module with few tracks does without, and each channel then keeps its own sum. */
export function linkKernel(template: SceneTemplate): void {
  linkSimd();
  kernelLinks.set(template, (program) => (program.bindings.some(suitsKernel) ? new KernelPose(program) : undefined));
}
