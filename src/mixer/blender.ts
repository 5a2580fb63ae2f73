import type { Archive } from '../base/archive.ts';
import type { Emitter } from '../base/emitter.ts';
import { memoize } from '../base/memoize.ts';
import { AUDIO, type AudioKey, METHOD, type MethodKey, PLAYBACK, VALUE } from '../clip/track-data.ts';
import { write } from '../nodes/accessors.ts';
import { deliver } from '../nodes/calls.ts';
import type { ClassTable } from '../nodes/class-table.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { Store } from '../nodes/store.ts';
import { isNegative } from '../values/approx.ts';
import type { Value } from '../values/value.ts';
import { DISCRETE_DOMINANT, METHOD_DEFERRED } from './callback-modes.ts';
import { Capture } from './capture.ts';
import type { DueKey } from './due-keys.ts';
import type { MixerExtension } from './extension.ts';
import { NestedPlayers } from './nested-players.ts';
import { NO_MARKS, PoseBlender } from './pose-blender.ts';
import type { Program } from './program.ts';
import { RootMotion } from './root-motion.ts';
import { type ChannelSetters, settersOf } from './setters.ts';
import type { MixerSignals } from './signals.ts';
import type { Step } from './step.ts';
import type { WeightedClips } from './weighted-clips.ts';

/** What a blender needs of its mixer. */
export interface BlenderOwner extends Emitter<MixerSignals> {
  readonly deterministic: boolean;
  readonly callbackModeDiscrete: number;
  readonly callbackModeMethod: number;
  readonly rootMotionLocal: boolean;
}

const NO_EXTENSIONS: readonly MixerExtension[] = [];

const markNamesOf = /* @__PURE__ */ memoize(({ targets }: Program) =>
  targets.all.map(({ kind, path }) => `${kind} ${path}`),
);

/** Turns the weighted clips of a step into events, values and root motion. */
export class Blender {
  program!: Program;
  extensions: readonly MixerExtension[] = NO_EXTENSIONS;
  // Each of these is made when it is first needed.
  rootMotion: RootMotion | undefined;
  capture: Capture | undefined;
  nested: NestedPlayers | undefined;
  readonly #instance: SceneInstance;
  readonly #store: Store;
  readonly #mixer: BlenderOwner;
  #marks: Uint8Array = NO_MARKS;
  /** Goes up at each step and each reset, which shows a step that a listener has overtaken it. */
  #turn = 0;
  /** The setters that the program's tracks have among these classes. */
  #classes: ClassTable | undefined;
  #setters: ChannelSetters | undefined;
  /** Whether any of these watched slots belongs to an object that the program writes. */
  #watched: Store['watched'] | undefined;
  #isWatched = false;

  constructor(instance: SceneInstance, mixer: BlenderOwner, program: Program) {
    this.#instance = instance;
    this.#store = instance.store;
    this.#mixer = mixer;
    this.load(program);
  }

  load(program: Program): void {
    if (this.program !== program) {
      this.#marks = program.key.forcesContinuous ? NO_MARKS : new Uint8Array(program.targets.all.length);
    }
    this.program = program;
    this.#classes = this.#watched = undefined;
    this.rootMotion = program.rootBindings.length > 0 ? new RootMotion() : undefined;
    this.capture = undefined;
    this.#turn++;
    this.#store.grow();
  }

  /** Forgets what the tracks have done so far, as Godot does when it clears its caches. */
  reset(): void {
    this.#turn++;
    this.#marks.fill(0);
    this.capture?.stop();
    if (this.rootMotion) this.rootMotion = new RootMotion();
    for (const extension of this.extensions) extension.reset?.();
    this.nested?.stopAll();
  }

  run(step: Step): void {
    const { clips } = step;
    const { program, rootMotion, extensions } = this;
    const mixer = this.#mixer;
    const turn = ++this.#turn;
    program.poses[step.depth] ??= new PoseBlender(program);
    const pose = program.poses[step.depth];
    this.capture?.blend(program, clips, step);
    pose.begin(clips, this.#marks, mixer.deterministic);
    if (clips.haveEvents()) this.#fireKeys(step, pose);
    if (turn !== this.#turn) return;
    rootMotion?.measure(clips, pose, mixer.rootMotionLocal);
    if (step.poses === true) {
      pose.blend(clips);
      this.#write(pose, clips);
      rootMotion?.readPose(pose);
    }
    for (let i = 0; i < extensions.length; i++) extensions[i].stepped?.(clips, pose, step);
    this.#notify();
  }

  /** In a level, most mixers write nothing that is watched, and need not each look through all that is. */
  #notify(): void {
    const store = this.#store;
    if (this.#watched !== store.watched) this.#compareWatched();
    if (store.heard === store.revision++ && this.#isWatched === false) store.heard++;
    else store.notify();
  }

  #compareWatched(): void {
    this.#watched = this.#store.watched;
    this.#isWatched = this.#watched.some(({ slot }) => this.program.bindings.some(({ owner }) => owner === slot.owner));
  }

  serialize(archive: Archive): void {
    const { program } = this;
    const marks = this.#marks;
    this.#turn += Number(archive.restores);
    if (marks.length > 0) {
      archive.open('tracks');
      archive.numbers(markNamesOf(program), marks);
      archive.close();
    }
    this.rootMotion?.serialize(archive);
    this.capture ??= new Capture();
    this.capture.serialize(archive);
    this.nested ??= new NestedPlayers(this.#instance);
    this.nested.serialize(archive);
    for (let i = 0; i < this.extensions.length; i++) this.extensions[i].serialize?.(archive);
  }

  #write(pose: PoseBlender, clips: WeightedClips): void {
    const instance = this.#instance;
    if (this.#classes !== instance.classes) {
      this.#classes = instance.classes;
      this.#setters = settersOf(this.program)(instance.classes);
      this.#store.grow();
    }
    const dominant = this.#mixer.callbackModeDiscrete === DISCRETE_DOMINANT;
    const writesRoot = this.rootMotion?.isEngaged === false;
    pose.write(instance, this.#setters, clips, dominant, writesRoot);
  }

  #fireKeys(step: Step, pose: PoseBlender): void {
    const { clips, dueKeys } = step;
    dueKeys.collect(clips, pose.weights, isNegative(step.delta), step.updateOnly);
    for (let i = 0; i < dueKeys.count && !this.#instance.dispatcher.closed; i++)
      this.#fire(dueKeys.items[i], step, pose);
  }

  #fire(due: DueKey, step: Step, pose: PoseBlender): void {
    const { type, target, values } = due.track;
    if (this.#instance.freed?.has(target.node)) return;
    if (type === VALUE) {
      pose.markKeyed(target.index);
      const property = target.bindings[VALUE]?.channel?.writer.property;
      if (property) write(this.#instance, property, values[due.key] as Value);
      this.#store.notify();
    } else if (type === PLAYBACK) {
      this.nested ??= new NestedPlayers(this.#instance);
      this.nested.fire(due, step.updateOnly);
    } else {
      for (const extension of this.extensions) if (extension.allows?.(due, step.clips, pose) === false) return;
      if (type === METHOD || this.#mixer.isHeard('audio_key') || this.#instance.isStarting) this.#announce(due);
    }
  }

  #announce({ track, key, item, weight }: DueKey): void {
    const time = track.keys.times[key];
    const node = this.#instance.node(track.target.node);
    const origin = { node, clip: item.clip.name, weight, time };
    if (track.type === AUDIO) {
      const { stream, startOffset, endOffset } = track.values[key] as AudioKey;
      const late = item.seeked ? item.time - time : 0;
      if (!stream) return;
      const sound = (): void =>
        this.#mixer.emit('audio_key', { ...origin, stream, startOffset: startOffset + late, endOffset });
      // Nothing listens to a scene that is yet to be added to its view, so an autoplay's first sounds wait for that.
      if (this.#mixer.isHeard('audio_key')) sound();
      else this.#instance.dispatcher.defer(sound);
      return;
    }
    const event = { ...origin, ...(track.values[key] as MethodKey), handled: false };
    const call = (): void => {
      this.#mixer.emit('method_key', event);
      if (!event.handled) deliver(node, event.method, event.args);
    };
    if (this.#mixer.callbackModeMethod === METHOD_DEFERRED || this.#instance.isStarting)
      this.#instance.dispatcher.defer(call);
    else call();
  }
}
