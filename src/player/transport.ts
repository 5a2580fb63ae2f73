import { type Archive, isNames } from '../base/archive.ts';
import { checkFinite, fail } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { AnimationMixer } from '../mixer/mixer.ts';
import type { Program } from '../mixer/program.ts';
import type { Step } from '../mixer/step.ts';
import type { ProcessPhase } from '../nodes/node-class.ts';
import { isAbove, isBelow, isNear, isZero } from '../values/approx.ts';
import { Fades } from './fades.ts';
import { Playhead } from './playhead.ts';

/** A request to play. A negative time or blend stands for the default. */
export interface Cut {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly blend: number;
  readonly speed: number;
  readonly fromEnd: boolean;
}

const NONE: readonly never[] = [];
const SPEED = ['speedScale'];
const stride = { delta: 0.5, speedScale: 0.5 };

/** The moving parts of an AnimationPlayer: what plays, what fades out and what waits its turn. */
export abstract class Transport extends AnimationMixer {
  /** @internal */
  protected readonly current: Playhead = new Playhead();
  /** @internal The clip that `play()` would go on with. It outlasts `stop`. */
  protected assigned = '';
  /** @internal */
  protected playing = false;
  /** @internal Replaced, never changed. */
  protected queued: readonly string[] = NONE;
  readonly #speed = /* @__PURE__ */ Float64Array.of(1);
  readonly #fades = new Fades();
  /** The first step of a clip takes no time, so that the keys at its start fire. */
  #isStarting = false;
  #isSeeking = false;
  #seeksByItself = false;
  /** Set from the step in which a clip ends until its successor has started. */
  #ended: Animation | undefined;
  /** Whether it ended in this very step, and so has yet to say so. */
  #announcesEnd = false;

  get speedScale(): number {
    return this.#speed[0];
  }

  set speedScale(scale: number) {
    checkFinite('speedScale', Math.fround(scale));
    this.#speed[0] = Math.fround(scale);
  }

  abstract play(name?: string): void;

  /** Stops where it is. `play()` goes on from there. */
  pause(): void {
    this.dispatcher.run(() => {
      this.blender.reset();
      this.#halt();
    });
  }

  /** Stops, and goes back to the start. With `keepState`, the values stay as they are. */
  stop(keepState = false): void {
    this.dispatcher.run(() => {
      const { current } = this;
      const clip = this.program.clips.get(current.name);
      const start = clip ? current.start(clip) : 0;
      this.interrupt();
      this.blender.reset();
      this.#fades.count = 0;
      if (keepState) current.position = start;
      else this.#seek(start, true, true, true);
      current.name = '';
      current.speed = 1;
      this.emit('current_animation_changed', '');
      this.#halt();
    });
  }

  /** With `update`, the values follow at once. With `updateOnly` too, no method or sound does. */
  seek(seconds: number, update = false, updateOnly = false): void {
    checkFinite('The time to seek', seconds);
    this.dispatcher.run(() => this.#seek(seconds, update, updateOnly, false));
  }

  /** Plays the clip when the present one has ended, or now if none is playing. */
  queue(name: string): void {
    this.clip(name);
    if (this.playing) this.queued = [...this.queued, name];
    else this.play(name);
  }

  getQueue(): string[] {
    return [...this.queued];
  }

  clearQueue(): void {
    const dropped = this.queued;
    this.queued = NONE;
    for (const name of dropped) if (name !== this.assigned) this.waits?.abandon(name, false);
  }

  /** @internal */
  override phase(): ProcessPhase | undefined {
    return this.playing ? super.phase() : undefined;
  }

  /** @internal */
  protected override advanceManually(delta: number): void {
    this.takeFirstStep();
    this.step(delta, 'all');
  }

  /** @internal Poses a clip that has been started and has not yet moved. */
  takeFirstStep(): void {
    if (!this.#isStarting) return;
    this.step(0, 'all');
  }

  /** @internal */
  override serialize(archive: Archive): void {
    super.serialize(archive);
    this.assigned = archive.value('assigned', this.assigned);
    this.playing = archive.value('playing', this.playing);
    this.queued = archive.value('queue', this.queued, isNames);
    this.#isStarting = archive.value('starting', this.#isStarting);
    this.#isSeeking = archive.value('seeking', this.#isSeeking);
    this.#seeksByItself = archive.value('seeksByItself', this.#seeksByItself);
    archive.numbers(SPEED, this.#speed);
    this.current.serialize(archive, 'current');
    this.#fades.serialize(archive);
  }

  /** @internal Returns false if the clip was playing already, and only goes on. */
  protected cutTo({ name, start, end, blend, speed, fromEnd }: Cut, keepsNested: boolean): boolean {
    const { current } = this;
    const clip = this.clip(name);
    checkFinite('The speed, blend time and section', Math.fround(speed) + blend + start + end);
    if (start >= 0 && end >= 0 && (start > end || isNear(start, end))) fail('A section must end after it starts.');
    if (this.assigned !== name) this.interrupt();
    if (current.name && isAbove(blend, 0)) this.#fades.add(current, blend);
    else if (current.name) this.#fades.count = 0;
    if (!keepsNested) this.blender.nested?.stopAll();
    Object.assign(current, { name, speed: Math.fround(speed), sectionStart: start, sectionEnd: end });
    if (!this.#ended) this.clearQueue();

    const first = fromEnd ? current.end(clip) : current.start(clip);
    if (this.assigned !== name) {
      current.position = first;
      this.assigned = name;
      this.emit('current_animation_changed', name);
    } else if (
      fromEnd ? !isAbove(current.position, current.start(clip)) : !isBelow(current.position, current.end(clip))
    ) {
      this.#seek(first, true, true, true);
    } else if (this.playing) {
      return false;
    }
    this.#isSeeking = false;
    this.#isStarting = this.playing = true;
    this.emit('animation_started', this.assigned);
    return true;
  }

  /** @internal */
  protected override drive(step: Step, program: Program): boolean {
    const { current } = this;
    const clip = program.clips.get(current.name);
    // The clip may have been taken out of its library.
    if (!clip && this.playing) this.stop(true);
    if (!clip) return false;
    const fades = this.#fades;
    const starts = this.#isStarting;
    const item = step.clips.add(clip);
    stride.speedScale = this.#speed[0];
    stride.delta = starts ? 0 : step.delta;
    step.captureDelta *= Math.abs(stride.speedScale);
    current.move(item, stride);
    const arrives = current.arrives(item);
    const { position } = current;
    if (arrives) item.time = current.isReversed ? item.start : item.end;
    current.position = item.time;
    if (starts) {
      item.time = position;
      item.delta = current.isReversed ? -0 : 0;
    }
    item.seeked = starts || this.#isSeeking;
    item.external = !starts && !this.#seeksByItself;
    this.#isStarting = false;
    if (!isZero(step.delta)) this.#isSeeking = this.#seeksByItself = false;
    this.#ended = arrives ? clip.animation : undefined;
    this.#announcesEnd = arrives && (current.isReversed ? isAbove(position, item.start) : isBelow(position, item.end));
    if (arrives) {
      // No later step will come to make up for a pose that was skipped.
      step.poses = true;
      fades.count = 0;
    } else if (fades.count > 0) {
      fades.weigh();
      item.weight = fades.remainder;
      stride.delta = step.delta;
      fades.step(program, step.clips, stride);
    }
    return true;
  }

  /** @internal */
  protected override afterStep(): void {
    if (!this.#ended) return;
    // A method key may have started another clip in this step.
    if (this.#ended === this.program.clips.get(this.current.name)?.animation) {
      if (this.queued.length > 0) this.#playNext();
      else this.#finish();
    }
    this.#ended = undefined;
    this.#announcesEnd = false;
  }

  #playNext(): void {
    if (this.#announcesEnd) this.emit('animation_finished', this.assigned);
    const [from, next] = [this.assigned, this.queued[0]];
    if (next === undefined) return;
    if (this.hasAnimation(next)) this.play(next);
    this.queued = this.queued.slice(1);
    if (this.#announcesEnd) this.emit('animation_changed', from, this.assigned);
  }

  #finish(): void {
    this.blender.reset();
    this.playing = false;
    if (!this.#announcesEnd) return;
    this.emit('animation_finished', this.assigned);
    this.emit('current_animation_changed', '');
  }

  #halt(): void {
    this.clearQueue();
    this.playing = false;
  }

  /** @internal Tells those who wait that the clip will not finish. */
  protected interrupt(): void {
    const { current, assigned } = this;
    const clip = this.program.clips.get(current.name);
    const isPaused = clip && current.position > current.start(clip) && current.position < current.end(clip);
    if (!this.#ended && (this.playing || isPaused)) this.waits?.abandon(assigned);
  }

  #seek(time: number, update: boolean, updateOnly: boolean, byItself: boolean): void {
    if (!this.active) return;
    const { current } = this;
    const isBackward = isBelow(time, current.position);
    this.takeFirstStep();
    current.position = time;
    current.name ||= this.assigned;
    if (!current.name) return;
    this.#isSeeking = true;
    this.#seeksByItself = byItself;
    if (!update) return;
    this.step(isBackward ? -0 : 0, updateOnly ? 'values' : 'all');
    this.#isSeeking = false;
  }
}
