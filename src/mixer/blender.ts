import type { Emitter } from '../base/emitter.ts';
import type { Tape } from '../base/tape.ts';
import { AUDIO, type AudioKey, METHOD, type MethodKey, PLAYBACK, VALUE } from '../clip/track-data.ts';
import type { Stage } from '../nodes/stage.ts';
import { isNegative } from '../values/approx.ts';
import type { Value } from '../values/value.ts';
import { Capture } from './capture.ts';
import { type Cue, Cues } from './cues.ts';
import type { MixerExtension } from './extension.ts';
import { NestedPlayers } from './nested-players.ts';
import { Pose } from './pose.ts';
import type { Program } from './program.ts';
import { RootMotion } from './root-motion.ts';
import type { MixerSignals } from './signals.ts';
import { WeightedClips } from './weighted-clips.ts';

/** The scratch of one step. A listener may advance another mixer in mid-step, so there is one for each depth. */
export class Step {
  readonly clips: WeightedClips = new WeightedClips();
  readonly cues: Cues = new Cues();
  delta = 0.5;
  /** How far a capture moves on, which a player's speed scales. */
  captureDelta = 0.5;
  /** Whether methods and sounds stay silent. */
  updateOnly = false;
  /** Whether values are blended and written. */
  poses = true;
  // The mixer's settings.
  deterministic = false;
  discreteIsDominant = false;
  methodsAreDeferred = true;
  rootMotionLocal = false;
}

const markNames = /* @__PURE__ */ new WeakMap<Program, string[]>();

/** Turns the weighted clips of a step into events, values and root motion. */
export class Blender {
  pose: Pose;
  extensions: readonly MixerExtension[] = [];
  // Each of these is made when it is first needed.
  rootMotion: RootMotion | undefined;
  capture: Capture | undefined;
  nested: NestedPlayers | undefined;
  readonly #stage: Stage;
  readonly #signals: Emitter<MixerSignals>;
  /** Goes up at each step and each reset, which shows a step that a listener has overtaken it. */
  #turn = 0;

  constructor(stage: Stage, signals: Emitter<MixerSignals>, program: Program) {
    this.#stage = stage;
    this.#signals = signals;
    this.pose = new Pose(program);
    this.load(program);
  }

  load(program: Program): void {
    if (this.pose.program !== program) this.pose = new Pose(program);
    this.rootMotion = program.rootBindings.length > 0 ? new RootMotion() : undefined;
    this.capture = undefined;
    this.#turn++;
    this.#stage.store.grow();
  }

  /** Forgets what the tracks have done so far, as Godot does when it clears its caches. */
  reset(): void {
    this.#turn++;
    this.pose.marks.fill(0);
    this.capture?.stop();
    if (this.rootMotion) this.rootMotion = new RootMotion();
    for (const extension of this.extensions) extension.reset?.();
    this.nested?.stopAll();
  }

  run(step: Step): void {
    const { clips, cues } = step;
    const { pose, rootMotion, extensions } = this;
    const { store } = this.#stage;
    const turn = ++this.#turn;
    this.capture?.blend(pose.program, clips, step);
    pose.weigh(clips, step.deterministic);
    cues.collect(clips, pose.weights, isNegative(step.delta), step.updateOnly);
    for (let i = 0; i < cues.count && !this.#stage.dispatcher.closed; i++) this.#fire(cues.items[i], step, pose);
    if (turn !== this.#turn) return;

    rootMotion?.measure(clips, pose, step.rootMotionLocal);
    if (step.poses) {
      pose.blend(clips);
      pose.write(store, step.discreteIsDominant, rootMotion !== undefined && !rootMotion.isEngaged);
      rootMotion?.readPose(pose);
    }
    for (let i = 0; i < extensions.length; i++) extensions[i].stepped?.(clips, pose, step.poses);
    store.notify();
  }

  transfer(tape: Tape): void {
    const { program, marks } = this.pose;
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

  #fire(cue: Cue, step: Step, pose: Pose): void {
    const { type, target, values } = cue.track;
    if (type === VALUE) {
      pose.markKeyed(target.index);
      target.bindings[VALUE]?.channel?.outlet.writeValue(this.#stage.store, values[cue.key] as Value);
      this.#stage.store.notify();
    } else if (type === PLAYBACK) {
      this.nested ??= new NestedPlayers(this.#stage);
      this.nested.fire(cue, step.updateOnly);
    } else {
      for (const extension of this.extensions) if (extension.allows?.(cue, step.clips, pose) === false) return;
      if (type === METHOD || this.#signals.isHeard('audio_key')) this.#announce(cue, step.methodsAreDeferred);
    }
  }

  #announce({ track, key, item, weight }: Cue, isDeferred: boolean): void {
    const time = track.keys.times[key];
    const node = this.#stage.node(track.target.node);
    const origin = { node, clip: item.clip.name, weight, time };
    if (track.type === AUDIO) {
      const { stream, startOffset, endOffset } = track.values[key] as AudioKey;
      const late = item.seeked ? item.time - time : 0;
      if (stream) this.#signals.emit('audio_key', { ...origin, stream, startOffset: startOffset + late, endOffset });
      return;
    }
    const event = { ...origin, ...(track.values[key] as MethodKey), handled: false };
    const call = (): void => {
      this.#signals.emit('method_key', event);
      if (!event.handled) node.receive(event.method, event.args);
    };
    if (isDeferred) this.#stage.dispatcher.defer(call);
    else call();
  }
}
