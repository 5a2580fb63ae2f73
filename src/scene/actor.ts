import { checkFinite } from '../base/errors.ts';
import type { Tape } from '../base/tape.ts';
import { AnimationMixer } from '../mixer/mixer.ts';
import type { Program } from '../mixer/program.ts';
import type { Step } from '../mixer/step.ts';
import type { Clip, WeightedClip } from '../mixer/weighted-clips.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp, isAbove } from '../values/approx.ts';
import { LOOP_NONE } from '../values/wrap.ts';
import type { Actor, ActorTrack, ClipControl } from '../weights/actor.ts';
import { checkSeconds } from '../weights/seconds.ts';
import { tracksIn } from './actor-tracks.ts';
import { ENDED, IDLE, RUNNING, STARTING, Voice } from './voice.ts';

/** How long a clip that is restarted takes to leave the pose that it had. */
const ECHO_SECONDS = 0.1;

export interface BlendToOptions {
  /** Overrides the clip's own loop mode. */
  readonly loop?: boolean;
  /** The clip's playback speed, 1 by default. It applies even if the clip is current, so it can follow a velocity. */
  readonly speed?: number;
}

/**
 * Plays a scene's clips at weights that the game chooses, through `applyWeights` or `blendTo`. It blends as an
 * AnimationTree does, and advances after the scene's players and trees.
 */
export class SceneActor extends AnimationMixer implements Actor {
  override deterministic = true;
  override callbackModeDiscrete = 2;
  /** In the order in which they blend. */
  readonly #voices: Voice[] = [];
  #current = '';
  /** Set during the step of no time in which new clips fire the keys at their start. */
  #isOpening = false;

  /** @internal */
  constructor(node: SceneNode, source: AnimationMixer) {
    super(node);
    this.source = source;
    this.rootMotionTrack = source.rootMotionTrack;
  }

  /** The clip that `blendTo` last named, or an empty name. */
  get current(): string {
    return this.#current;
  }

  get tracks(): readonly ActorTrack[] {
    return tracksIn(this.program).tracks;
  }

  play(clip: string): void {
    const voice = this.#voice(clip);
    if (voice.phase > STARTING) {
      voice.echo = 1;
      voice.echoAt = voice.position;
    }
    voice.position = 0;
    voice.speed = 1;
    voice.phase = STARTING;
  }

  stop(clip: string): void {
    if (clip === this.#current) this.#current = '';
    this.#drop(this.#voice(clip));
  }

  /** Takes over from any fade of `blendTo`. */
  setWeight(clip: string, weight: number, shares?: Float32Array): void {
    checkFinite('A weight', weight);
    const voice = this.#voice(clip);
    voice.weight = weight;
    voice.shares = shares ? [...shares] : null;
    this.#voices.push(...this.#voices.splice(this.#voices.indexOf(voice), 1));
    this.#current = '';
  }

  /** Once it is posed, the clip no longer runs by itself, until it is stopped. */
  control(clip: string): ClipControl {
    const { length } = this.clip(clip);
    const pose = (time: number): void => {
      checkFinite("A clip's time", time);
      this.#voice(clip).posedAt = clamp(time, 0, length);
    };
    return { length, pose };
  }

  /** Cross-fades from the present mix. Naming the current clip again does not restart it. */
  blendTo(clip: string, seconds: number, { loop, speed = 1 }: BlendToOptions = {}): void {
    checkSeconds('A fade', seconds);
    checkFinite('A speed', speed);
    const voice = this.#voice(clip);
    voice.speedScale = speed;
    voice.loop = loop ?? null;
    if (clip === this.#current) return;
    const isFirst = this.#voices.every((other) => other.phase === IDLE);
    if (voice.phase === IDLE || voice.clipIn(this.program)?.loopMode === LOOP_NONE) this.play(clip);
    this.#current = clip;
    for (const other of [...this.#voices]) {
      other.fadeLeft = isFirst ? 0 : seconds;
      other.delta = 0;
      this.#fade(other);
    }
  }

  /** 0 for a clip that is not playing. */
  timeOf(clip: string): number {
    const voice = this.#find(clip);
    return voice ? (voice.posedAt < 0 ? voice.position : voice.posedAt) : 0;
  }

  weightOf(clip: string): number {
    return this.#find(clip)?.weight ?? 0;
  }

  /** @internal */
  override get isRunning(): boolean {
    return this.#voices.length > 0 && super.isRunning;
  }

  /** @internal */
  override advanceByDelta(): void {
    const { dispatcher, delta } = this;
    const voices = this.#voices;
    dispatcher.enter();
    try {
      for (let i = voices.length - 1; i >= 0; i--) {
        const voice = voices[i];
        voice.delta = delta;
        voice.echo = Math.max(voice.echo - Math.abs(delta) / ECHO_SECONDS, 0);
        this.#isOpening ||= voice.phase === STARTING;
        if (this.#current) this.#fade(voice);
      }
      if (this.#isOpening) this.step(false, false);
      this.#isOpening = false;
      this.step(false, false);
    } finally {
      dispatcher.leave(true);
    }
  }

  /** @internal */
  override transfer(tape: Tape): void {
    super.transfer(tape);
    const voices = this.#voices;
    this.#current = tape.value('current', this.#current);
    voices.length = tape.value('count', voices.length);
    for (let i = 0; i < voices.length; i++) {
      voices[i] ??= new Voice();
      voices[i].transfer(tape, i);
    }
  }

  /** @internal Goes back to before it was first used, and says nothing. */
  forget(): void {
    this.#voices.length = 0;
    this.#current = '';
  }

  /** @internal */
  protected override drive(step: Step, program: Program): boolean {
    for (let i = 0; i < this.#voices.length; i++) {
      const voice = this.#voices[i];
      const clip = voice.phase !== IDLE && voice.clipIn(program);
      if (!clip) continue;
      if (voice.echo > 0) {
        const echo = this.#add(step, voice, clip);
        echo.time = voice.echoAt;
        echo.weight *= voice.echo;
      }
      const item = this.#add(step, voice, clip);
      item.weight *= 1 - voice.echo;
      if (voice.phase === STARTING) {
        voice.begin(item);
        this.#announce('animation_started', clip);
      } else if (!this.#isOpening) {
        voice.run(item);
        if (voice.phase === RUNNING && voice.arrives(item)) {
          voice.phase = ENDED;
          this.#announce('animation_finished', clip);
        }
      }
    }
    return step.clips.count > 0;
  }

  #add(step: Step, { position, weight, shares }: Voice, clip: Clip): WeightedClip {
    const item = step.clips.add(clip);
    item.time = position;
    item.weight = weight;
    if (shares) item.filter(tracksIn(this.program).groups, shares);
    return item;
  }

  #announce(signal: 'animation_started' | 'animation_finished', { name }: Clip): void {
    this.dispatcher.defer(() => this.emit(signal, name));
  }

  /** Every weight moves in a straight line to where it will be when the fade is over. */
  #fade(voice: Voice): void {
    const goal = Number(voice.name === this.#current);
    const seconds = Math.abs(voice.delta);
    if (isAbove(voice.fadeLeft, seconds)) voice.weight += ((goal - voice.weight) * seconds) / voice.fadeLeft;
    else if (goal) voice.weight = goal;
    else if (voice.phase !== IDLE) this.#drop(voice);
    voice.fadeLeft -= seconds;
  }

  /** Throws if there is no such clip, unless it was removed while it played. */
  #find(name: string): Voice | undefined {
    const voice = this.#voices.find((other) => other.name === name);
    if (!voice) this.clip(name);
    return voice;
  }

  #voice(name: string): Voice {
    return this.#find(name) ?? this.#voices[this.#voices.push(Object.assign(new Voice(), { name })) - 1];
  }

  #drop(voice: Voice): void {
    this.#voices.splice(this.#voices.indexOf(voice), 1);
    if (voice.phase !== ENDED) this.waits?.abandon(voice.name);
  }
}
