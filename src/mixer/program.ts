import { Sources } from '../base/editable.ts';
import type { Animation } from '../clip/animation.ts';
import type { AnimationLibrary } from '../clip/library.ts';
import { STRIDE } from '../kernel/kernel.ts';
import { PoseBuffer } from '../kernel/pose-buffer.ts';
import type { Layout, Property } from '../nodes/layout.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { WRITTEN } from '../nodes/store.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import { type Channel, IntegerChannel, KernelChannel, LanesChannel, SteppedChannel } from './channels.ts';
import type { PoseBlender } from './pose-blender.ts';
import { type Binding, Targets } from './targets.ts';
import { Clip } from './weighted-clips.ts';

export type Libraries = ReadonlyMap<string, AnimationLibrary>;

/** Everything that a program depends on. Mixers that agree on it share one. */
export interface ProgramKey {
  readonly template: SceneTemplate;
  readonly root: NodeData | undefined;
  readonly libraries: Libraries;
  readonly rootMotionTrack: string;
  /** Whether discrete tracks blend like any other, instead of writing at their keys. */
  readonly forcesContinuous: boolean;
}

function suitsKernel({ type }: Binding): boolean {
  return type?.rounds === 'no' && type.form !== 'list' && type.zero.length <= STRIDE;
}

/** A mixer's clips, compiled against a scene's nodes: every path is resolved to a channel, once for all copies. */
export class Program {
  readonly key: ProgramKey;
  readonly sources: Sources = new Sources();
  /** By whole name, as in `moves/run`. */
  readonly clips: Map<string, Clip> = new Map();
  readonly targets: Targets;
  readonly buffer: PoseBuffer;
  /** In the order in which Godot writes them, which matters where `position` and `position:x` are both animated. */
  readonly bindings: readonly Required<Binding>[];
  readonly rootBindings: readonly Required<Binding>[];
  readonly integerChannels: IntegerChannel[] = [];
  readonly otherChannels: (LanesChannel | SteppedChannel)[] = [];
  /** The buffer's first values lie in the store as they do in the kernel, so that they are written by one copy. */
  readonly batch: { offset: number; slotId: number; count: number } = { offset: 0, slotId: 0, count: 0 };
  /** `WRITTEN` for each of those. Copying is quicker than filling. */
  readonly batchFlags: Uint8Array;
  /** The rest, but for root motion. */
  readonly unbatched: readonly Channel[];
  /** Scratch, by the depth of the step that uses it. */
  readonly poses: PoseBlender[] = [];

  constructor(key: ProgramKey) {
    this.key = key;
    const animations = this.#collectAnimations();
    this.targets = new Targets(key.template, key.root, animations.get('RESET'));
    for (const name of [...animations.keys()].sort()) {
      const animation = animations.get(name) as Animation;
      this.sources.add(animation);
      this.clips.set(name, new Clip(this, name, animation));
      for (const track of animation.tracks) this.targets.add(track);
    }
    if (key.rootMotionTrack) this.targets.markRootMotion(key.rootMotionTrack);

    const bindings = this.targets.all.flatMap((target) => target.bindings.filter((binding) => binding !== undefined));
    const batched = this.#claimBatch(bindings, key.template.layout);
    this.batchFlags = new Uint8Array(batched.size).fill(WRITTEN);
    const inKernel = [...new Set([...batched, ...bindings.filter(suitsKernel)])];
    this.buffer = new PoseBuffer(inKernel, batched.size, this.targets.all.length);
    for (const [index, binding] of inKernel.entries()) binding.channel = this.#createChannel(binding, index);
    for (const binding of bindings) binding.channel ??= this.#createChannel(binding, -1);
    this.bindings = bindings as Required<Binding>[];
    this.rootBindings = this.bindings.filter((binding) => binding.rootPart);
    this.unbatched = this.bindings.filter((one) => !one.rootPart && !batched.has(one)).map((one) => one.channel);
  }

  #collectAnimations(): Map<string, Animation> {
    const animations = new Map<string, Animation>();
    for (const [prefix, library] of this.key.libraries) {
      this.sources.add(library);
      for (const name of library.getAnimationList()) {
        animations.set(prefix ? `${prefix}/${name}` : name, library.getAnimation(name));
      }
    }
    return animations;
  }

  /** Gives adjoining slots to the vectors, and then the floats, that have a whole property to themselves. */
  #claimBatch(bindings: readonly Binding[], layout: Layout): Set<Binding> {
    const address = ({ owner, names }: Binding): string => `${owner.path}:${names[0]}`;
    const writers = new Map<string, number>();
    for (const binding of bindings) writers.set(address(binding), (writers.get(address(binding)) ?? 0) + 1);
    const { batch } = this;
    const batched = new Set<Binding>();
    const isFloat = ({ rest }: Binding): number => Number(rest.length === 1);
    for (const binding of [...bindings].sort((a, b) => isFloat(a) - isFloat(b))) {
      const { owner, names, rest } = binding;
      if (!suitsKernel(binding) || binding.rootPart || names.length !== 1 || writers.get(address(binding)) !== 1)
        continue;
      const slot = layout.slot(owner, names[0], isFloat(binding) ? 0 : rest);
      if (batch.count === 0) [batch.offset, batch.slotId] = [slot.offset, slot.id];
      const adjoins = slot.id === batch.slotId + batch.count && slot.size === rest.length && !slot.isFlag;
      if (adjoins) batch.count = batched.add(binding).size;
    }
    return batched;
  }

  #createChannel(binding: Binding, kernelIndex: number): Channel {
    const { type, rest } = binding;
    const property = this.#findProperty(binding);
    if (type && kernelIndex >= 0) return new KernelChannel(property, type, rest, this.buffer, kernelIndex);
    if (type?.form === 'number') {
      const channel = new IntegerChannel(property, type, rest);
      this.integerChannels.push(channel);
      return channel;
    }
    const channel = type ? new LanesChannel(property, type, rest) : new SteppedChannel(property, binding.restValue);
    this.otherChannels.push(channel);
    return channel;
  }

  #findProperty({ owner, names, type, rest, target }: Binding): Property | undefined {
    if (names.length === 0) return undefined;
    const number = type?.rounds === 'bool' ? false : 0;
    const like = type && (type.form === 'list' || type.form === 'text' ? null : type.form === 'number' ? number : rest);
    const property = this.key.template.layout.property(owner, names, like);
    if (!property) this.targets.warn(target.path, `"${names[0]}" has no such part`);
    return property;
  }
}

// Kept under the newest of their libraries, so that the programs of a library that is dropped go with it.
const programs = /* @__PURE__ */ new WeakMap<SceneTemplate, WeakMap<object, Program[]>>();

function sameKey(a: ProgramKey, b: ProgramKey): boolean {
  return (
    a.root === b.root &&
    a.rootMotionTrack === b.rootMotionTrack &&
    a.forcesContinuous === b.forcesContinuous &&
    a.libraries.size === b.libraries.size &&
    [...a.libraries].every(([name, library]) => b.libraries.get(name) === library)
  );
}

export function programFor(key: ProgramKey): Program {
  const byLibrary = programs.get(key.template) ?? new WeakMap<object, Program[]>();
  const newest = [...key.libraries.values()].sort((a, b) => b.serial - a.serial)[0] ?? key.template;
  const fresh = byLibrary.get(newest)?.filter((program) => !program.sources.stale) ?? [];
  let program = fresh.find((other) => sameKey(other.key, key));
  if (!program) {
    program = new Program(key);
    programs.set(key.template, byLibrary.set(newest, [...fresh, program]));
  }
  return program;
}
