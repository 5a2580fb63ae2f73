import type { Emitter } from '../base/emitter.ts';
import type { Tape } from '../base/tape.ts';
import { AUDIO, type AudioKey, METHOD, type MethodKey, PLAYBACK, VALUE } from '../clip/track-data.ts';
import type { Stage } from '../nodes/stage.ts';
import type { Store } from '../nodes/store.ts';
import { isNegative } from '../values/approx.ts';
import type { Value } from '../values/value.ts';
import { Capture } from './capture.ts';
import type { Cue } from './cues.ts';
import type { MixerExtension } from './extension.ts';
import { NestedPlayers } from './nested-players.ts';
import { NO_MARKS, Pose } from './pose.ts';
import type { Program } from './program.ts';
import { RootMotion } from './root-motion.ts';
import type { MixerSignals } from './signals.ts';
import type { Step } from './step.ts';

/** What a blender needs of its mixer. */
export interface BlenderOwner extends Emitter<MixerSignals> {
  readonly deterministic: boolean;
  readonly callbackModeDiscrete: number;
  readonly callbackModeMethod: number;
  readonly rootMotionLocal: boolean;
}

const NO_EXTENSIONS: readonly MixerExtension[] = [];

const markNames = /* @__PURE__ */ new WeakMap<Program, string[]>();

/** Turns the weighted clips of a step into events, values and root motion. */
export class Blender {
  program!: Program;
  extensions: readonly MixerExtension[] = NO_EXTENSIONS;
  // Each of these is made when it is first needed.
  rootMotion: RootMotion | undefined;
  capture: Capture | undefined;
  nested: NestedPlayers | undefined;
  readonly #stage: Stage;
  readonly #store: Store;
  readonly #mixer: BlenderOwner;
  #marks: Uint8Array = NO_MARKS;
  /** Goes up at each step and each reset, which shows a step that a listener has overtaken it. */
  #turn = 0;

  constructor(stage: Stage, mixer: BlenderOwner, program: Program) {
    this.#stage = stage;
    this.#store = stage.store;
    this.#mixer = mixer;
    this.load(program);
  }

  load(program: Program): void {
    if (this.program !== program) {
      this.#marks = program.key.forcesContinuous ? NO_MARKS : new Uint8Array(program.targets.all.length);
    }
    this.program = program;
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
    program.poses[step.depth] ??= new Pose(program);
    const pose = program.poses[step.depth];
    this.capture?.blend(program, clips, step);
    pose.begin(clips, this.#marks, mixer.deterministic);
    if (clips.haveCues()) this.#fireCues(step, pose);
    if (turn !== this.#turn) return;
    rootMotion?.measure(clips, pose, mixer.rootMotionLocal);
    if (step.poses === true) {
      pose.blend(clips);
      pose.write(this.#store, mixer.callbackModeDiscrete === 0, rootMotion?.isEngaged === false);
      rootMotion?.readPose(pose);
    }
    for (let i = 0; i < extensions.length; i++) extensions[i].stepped?.(clips, pose, step.poses);
    this.#store.notify();
  }

  transfer(tape: Tape): void {
    const { program } = this;
    const marks = this.#marks;
    this.#turn += Number(tape.restores);
    if (marks.length > 0) {
      if (!markNames.has(program))
        markNames.set(
          program,
          program.targets.all.map(({ kind, path }) => `${kind} ${path}`),
        );
      tape.open('tracks');
      tape.numbers(markNames.get(program) as string[], marks);
      tape.close();
    }
    this.rootMotion?.transfer(tape);
    this.capture ??= new Capture();
    this.capture.transfer(tape);
    this.nested ??= new NestedPlayers(this.#stage);
    this.nested.transfer(tape);
    for (let i = 0; i < this.extensions.length; i++) this.extensions[i].transfer?.(tape);
  }

  #fireCues(step: Step, pose: Pose): void {
    const { clips, cues } = step;
    cues.collect(clips, pose.weights, isNegative(step.delta), step.updateOnly);
    for (let i = 0; i < cues.count && !this.#stage.dispatcher.closed; i++) this.#fire(cues.items[i], step, pose);
  }

  #fire(cue: Cue, step: Step, pose: Pose): void {
    const { type, target, values } = cue.track;
    if (type === VALUE) {
      pose.markKeyed(target.index);
      target.bindings[VALUE]?.channel?.outlet.writeValue(this.#store, values[cue.key] as Value);
      this.#store.notify();
    } else if (type === PLAYBACK) {
      this.nested ??= new NestedPlayers(this.#stage);
      this.nested.fire(cue, step.updateOnly);
    } else {
      for (const extension of this.extensions) if (extension.allows?.(cue, step.clips, pose) === false) return;
      if (type === METHOD || this.#mixer.isHeard('audio_key')) this.#announce(cue);
    }
  }

  #announce({ track, key, item, weight }: Cue): void {
    const time = track.keys.times[key];
    const node = this.#stage.node(track.target.node);
    const origin = { node, clip: item.clip.name, weight, time };
    if (track.type === AUDIO) {
      const { stream, startOffset, endOffset } = track.values[key] as AudioKey;
      const late = item.seeked ? item.time - time : 0;
      if (stream) this.#mixer.emit('audio_key', { ...origin, stream, startOffset: startOffset + late, endOffset });
      return;
    }
    const event = { ...origin, ...(track.values[key] as MethodKey), handled: false };
    const call = (): void => {
      this.#mixer.emit('method_key', event);
      if (!event.handled) node.receive(event.method, event.args);
    };
    if (this.#mixer.callbackModeMethod === 0) this.#stage.dispatcher.defer(call);
    else call();
  }
}
