import { type Archive, isCount } from '../base/archive.ts';
import { checkFinite } from '../base/errors.ts';
import type { Actor, ActorTrack, ClipControl } from '../kit/actor.ts';
import { checkSeconds } from '../kit/seconds.ts';
import { DISCRETE_FORCE_CONTINUOUS } from '../mixer/callback-modes.ts';
import { AnimationMixer } from '../mixer/mixer.ts';
import type { Program } from '../mixer/program.ts';
import type { Step, StepOutput } from '../mixer/step.ts';
import type { Clip, WeightedClip } from '../mixer/weighted-clips.ts';
import type { ProcessPhase } from '../nodes/node-class.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp, isAbove } from '../values/approx.ts';
import { LOOP_NONE } from '../values/wrap.ts';
import { ActorClip, ENDED, IDLE, RUNNING, STARTING } from './actor-clip.ts';
import { tracksIn } from './actor-tracks.ts';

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
  override callbackModeDiscrete: number = DISCRETE_FORCE_CONTINUOUS;
  /** In the order in which they blend. */
  readonly #entries: ActorClip[] = [];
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
    const entry = this.#entry(clip);
    if (entry.phase > STARTING) {
      entry.echo = 1;
      entry.echoAt = entry.position;
    }
    entry.position = 0;
    entry.speed = 1;
    entry.phase = STARTING;
  }

  stop(clip: string): void {
    if (clip === this.#current) this.#current = '';
    this.#drop(this.#entry(clip));
  }

  /** Takes over from any fade of `blendTo`. */
  setWeight(clip: string, weight: number, shares?: Float32Array): void {
    checkFinite('A weight', weight);
    const entry = this.#entry(clip);
    entry.weight = weight;
    entry.shares = shares ? [...shares] : null;
    this.#entries.push(...this.#entries.splice(this.#entries.indexOf(entry), 1));
    this.#current = '';
  }

  /** Once it is posed, the clip no longer runs by itself, until it is stopped. */
  control(clip: string): ClipControl {
    const { length } = this.clip(clip);
    const pose = (time: number): void => {
      checkFinite("A clip's time", time);
      this.#entry(clip).posedAt = clamp(time, 0, length);
    };
    return { length, pose };
  }

  /** Cross-fades from the present mix. Naming the current clip again does not restart it. */
  blendTo(clip: string, seconds: number, { loop, speed = 1 }: BlendToOptions = {}): void {
    checkSeconds('A fade', seconds);
    checkFinite('A speed', speed);
    const entry = this.#entry(clip);
    entry.speedScale = speed;
    entry.loop = loop ?? null;
    if (clip === this.#current) return;
    const isFirst = this.#entries.every((other) => other.phase === IDLE);
    if (entry.phase === IDLE || entry.clipIn(this.program)?.loopMode === LOOP_NONE) this.play(clip);
    this.#current = clip;
    for (const other of [...this.#entries]) {
      other.fadeLeft = isFirst ? 0 : seconds;
      other.delta = 0;
      this.#fade(other);
    }
  }

  /** 0 for a clip that is not playing. */
  timeOf(clip: string): number {
    const entry = this.#find(clip);
    return entry ? (entry.posedAt < 0 ? entry.position : entry.posedAt) : 0;
  }

  weightOf(clip: string): number {
    return this.#find(clip)?.weight ?? 0;
  }

  /** @internal */
  override phase(): ProcessPhase | undefined {
    return this.#entries.length > 0 ? super.phase() : undefined;
  }

  /** @internal */
  protected override step(delta: number, output: StepOutput): void {
    const entries = this.#entries;
    for (let i = entries.length - 1; i >= 0; i--) {
      const entry = entries[i];
      entry.delta = delta;
      entry.echo = Math.max(entry.echo - Math.abs(delta) / ECHO_SECONDS, 0);
      this.#isOpening ||= entry.phase === STARTING;
      if (this.#current) this.#fade(entry);
    }
    if (this.#isOpening) super.step(delta, output);
    this.#isOpening = false;
    super.step(delta, output);
  }

  /** @internal */
  override serialize(archive: Archive): void {
    super.serialize(archive);
    const entries = this.#entries;
    this.#current = archive.value('current', this.#current);
    entries.length = archive.value('count', entries.length, isCount);
    for (let i = 0; i < entries.length; i++) {
      entries[i] ??= new ActorClip();
      entries[i].serialize(archive, i);
    }
  }

  /** @internal Goes back to before it was first used, and says nothing. */
  forget(): void {
    this.#entries.length = 0;
    this.#current = '';
  }

  /** @internal */
  protected override drive(step: Step, program: Program): boolean {
    for (let i = 0; i < this.#entries.length; i++) {
      const entry = this.#entries[i];
      const clip = entry.phase !== IDLE && entry.clipIn(program);
      if (!clip) continue;
      if (entry.echo > 0) {
        const echo = this.#add(step, entry, clip);
        echo.time = entry.echoAt;
        echo.weight *= entry.echo;
      }
      const item = this.#add(step, entry, clip);
      item.weight *= 1 - entry.echo;
      if (entry.phase === STARTING) {
        entry.begin(item);
        this.#announce('animation_started', clip);
      } else if (!this.#isOpening) {
        entry.run(item);
        if (entry.phase === RUNNING && entry.arrives(item)) {
          entry.phase = ENDED;
          this.#announce('animation_finished', clip);
        }
      }
    }
    return step.clips.count > 0;
  }

  #add(step: Step, { position, weight, shares }: ActorClip, clip: Clip): WeightedClip {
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
  #fade(entry: ActorClip): void {
    const goal = Number(entry.name === this.#current);
    const seconds = Math.abs(entry.delta);
    if (isAbove(entry.fadeLeft, seconds)) entry.weight += ((goal - entry.weight) * seconds) / entry.fadeLeft;
    else if (goal) entry.weight = goal;
    else if (entry.phase !== IDLE) this.#drop(entry);
    entry.fadeLeft -= seconds;
  }

  /** Throws if there is no such clip, unless it was removed while it played. */
  #find(name: string): ActorClip | undefined {
    const entry = this.#entries.find((other) => other.name === name);
    if (!entry) this.clip(name);
    return entry;
  }

  #entry(name: string): ActorClip {
    return this.#find(name) ?? this.#entries[this.#entries.push(Object.assign(new ActorClip(), { name })) - 1];
  }

  #drop(entry: ActorClip): void {
    this.#entries.splice(this.#entries.indexOf(entry), 1);
    if (entry.phase !== ENDED) this.waits?.abandon(entry.name);
  }
}
