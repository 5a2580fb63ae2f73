import { Sources } from '../base/editable.ts';
import type { Animation } from '../clip/animation.ts';
import type { AnimationLibrary } from '../clip/library.ts';
import type { Property } from '../nodes/layout.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import { type Channel, IntegerChannel, LanesChannel, SteppedChannel } from './channels.ts';
import type { KernelPose } from './kernel-pose.ts';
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

/** The targets that a clip weighs on, and where their bindings are among the program's. */
export interface Coverage {
  readonly targets: Int32Array;
  readonly bindings: readonly number[];
}

/** For each asset that links the kernel, what hands a program's floats, vectors and rotations over to it. */
export const kernelLinks: WeakMap<SceneTemplate, (program: Program) => KernelPose | undefined> = new WeakMap();

/** A mixer's clips, compiled against a scene's nodes: every path is resolved to a channel, once for all copies. */
export class Program {
  declare readonly key: ProgramKey;
  readonly sources: Sources = new Sources();
  /** By whole name, as in `moves/run`. */
  readonly clips: Map<string, Clip> = new Map();
  declare readonly targets: Targets;
  declare readonly kernelPose: KernelPose | undefined;
  /** In the order in which Godot writes them, which matters where `position` and `position:x` are both animated. */
  declare readonly bindings: readonly Required<Binding>[];
  declare readonly rootBindings: readonly Required<Binding>[];
  readonly integerChannels: IntegerChannel[] = [];
  readonly otherChannels: (LanesChannel | SteppedChannel)[] = [];
  /** The channels that the kernel does not write in one copy, but for root motion. */
  declare readonly unbatched: readonly Channel[];
  /** Scratch, by the depth of the step that uses it. */
  readonly poses: PoseBlender[] = [];
  readonly #coverages = new Map<string, Coverage>();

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
    this.bindings = bindings as Required<Binding>[];
    this.kernelPose = kernelLinks.get(key.template)?.(this);
    for (const binding of bindings) binding.channel ??= this.#createChannel(binding);
    this.rootBindings = this.bindings.filter((binding) => binding.rootPart);
    this.unbatched = this.bindings.flatMap((one) =>
      one.rootPart || this.kernelPose?.batched.has(one) ? [] : one.channel,
    );
  }

  /** Clips with the same targets get the same object. */
  coverageOf(indexes: ReadonlySet<number>): Coverage {
    const targets = Int32Array.from(indexes).sort();
    const coverage = this.#coverages.get(`${targets}`) ?? {
      targets,
      bindings: this.bindings.flatMap(({ target }, i) => (indexes.has(target.index) ? i : [])),
    };
    this.#coverages.set(`${targets}`, coverage);
    return coverage;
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

  #createChannel(binding: Binding): Channel {
    const { type, rest } = binding;
    const property = this.propertyOf(binding);
    if (type?.form === 'number' && type.rounds !== 'no') {
      const channel = new IntegerChannel(property, type, rest);
      this.integerChannels.push(channel);
      return channel;
    }
    const channel = type
      ? new LanesChannel(property, type, rest, binding.isAngle)
      : new SteppedChannel(property, binding.restValue);
    this.otherChannels.push(channel);
    return channel;
  }

  propertyOf({ owner, names, type, rest, target }: Binding): Property | undefined {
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
