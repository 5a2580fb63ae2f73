import type { Archive } from '../base/archive.ts';
import { checkFinite, fail } from '../base/errors.ts';
import { AnimationMixer } from '../mixer/mixer.ts';
import type { Program } from '../mixer/program.ts';
import type { Step, StepOutput } from '../mixer/step.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import type { ProcessPhase } from '../nodes/node-class.ts';
import { isBelow, isNear } from '../values/approx.ts';
import { type Ending, type Jump, Playback, type PlayOutcome, type PlayRequest } from './playback.ts';

/** The commands of an AnimationPlayer that the others are made of, and the signals that they cause. */
export abstract class PlayerBase extends AnimationMixer {
  /** @internal */
  protected readonly playback: Playback = new Playback();
  /** The queue's count of flushes at the last `seek`. */
  #soughtAt = -1;

  get speedScale(): number {
    return this.playback.speedScale[0];
  }

  set speedScale(scale: number) {
    checkFinite('speedScale', Math.fround(scale));
    this.playback.speedScale[0] = Math.fround(scale);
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
      const { head, fades } = this.playback;
      const clip = this.currentClip();
      const start = clip ? head.start(clip) : 0;
      this.abandonCurrent();
      this.blender.reset();
      fades.count = 0;
      if (keepState) head.position = start;
      else this.#moveTo(start, 'rewind', 'values');
      Object.assign(head, { name: '', speed: 1 });
      this.emit('current_animation_changed', '');
      this.#halt();
    });
  }

  /** With `update`, the values follow at once. With `updateOnly` too, no method or sound does. */
  seek(seconds: number, update = false, updateOnly = false): void {
    checkFinite('The time to seek', seconds);
    const { queue } = this.dispatcher;
    this.dispatcher.run(() => {
      // A game that only scrubs has no frames, so each seek stands for the end of the one before.
      if (this.#soughtAt === queue.flushes) queue.flush();
      this.#soughtAt = queue.flushes;
      this.#moveTo(seconds, 'seek', update ? (updateOnly ? 'values' : 'all') : undefined);
    });
  }

  /** Plays the clip when the present one has ended, or now if none is playing. */
  queue(name: string): void {
    const { playback } = this;
    this.clip(name);
    if (playback.isPlaying) playback.queue = [...playback.queue, name];
    else this.play(name);
  }

  getQueue(): string[] {
    return [...this.playback.queue];
  }

  clearQueue(): void {
    const { queue, assigned } = this.playback;
    this.playback.queue = [];
    for (const name of queue) if (name !== assigned) this.waits?.abandon(name, false);
  }

  /** @internal */
  override phase(): ProcessPhase | undefined {
    return this.playback.isPlaying ? super.phase() : undefined;
  }

  /** @internal */
  override serialize(archive: Archive): void {
    super.serialize(archive);
    this.playback.serialize(archive);
  }

  /** @internal Unlike the engine's frame, a manual advance does not spend its time on a clip's start. */
  protected override advanceManually(delta: number): void {
    this.showStart();
    this.step(delta, 'all');
  }

  /** @internal Takes the step of no time that a clip begins with, if that is still to come. */
  protected showStart(): void {
    if (this.playback.jump === 'start') this.step(0, 'all');
  }

  /** @internal */
  protected currentClip(): Clip | undefined {
    return this.program.clips.get(this.playback.head.name);
  }

  /** @internal Tells those who wait for the clip that it will not finish. */
  protected abandonCurrent(): void {
    if (this.playback.isUnderWay(this.currentClip())) this.waits?.abandon(this.playback.assigned);
  }

  /** @internal With `keepsNested`, the players that its playback tracks have started go on. */
  protected start(request: PlayRequest, keepsNested: boolean): PlayOutcome {
    checkRequest(request);
    const { playback } = this;
    const { head } = playback;
    const { clip, fromEnd } = request;
    const outcome = playback.outcomeOf(request);
    if (outcome === 'switch') this.abandonCurrent();
    playback.load(request);
    if (!keepsNested) this.blender.nested?.stopAll();
    // The queue survives only the play that takes over at a clip's end.
    if (!playback.ending) this.clearQueue();
    if (outcome === 'continue') return outcome;

    const beginning = fromEnd ? head.end(clip) : head.start(clip);
    if (outcome === 'replay') this.#moveTo(beginning, 'rewind', 'values');
    if (outcome === 'switch') this.assign(clip.name, beginning);
    playback.jump = 'start';
    playback.isPlaying = true;
    this.emit('animation_started', playback.assigned);
    return outcome;
  }

  /** @internal */
  protected assign(name: string, position: number): void {
    this.playback.head.position = position;
    this.playback.assigned = name;
    this.emit('current_animation_changed', name);
  }

  /** @internal */
  protected override drive(step: Step, program: Program): boolean {
    const { playback } = this;
    const clip = program.clips.get(playback.head.name);
    if (clip) playback.fill(step, clip, program);
    // The clip has been taken out of its library.
    else if (playback.isPlaying) this.stop(true);
    return clip !== undefined;
  }

  /** @internal */
  protected override afterStep(): void {
    const { playback } = this;
    const { ending } = playback;
    if (ending === undefined) return;
    // A method key may have started another clip in this step, and then nothing has ended.
    if (ending.animation === this.currentClip()?.animation) {
      if (playback.queue.length > 0) this.#handOver(ending);
      else this.#finish(ending);
    }
    playback.ending = undefined;
  }

  /** A listener of the end may empty the queue, and then nothing follows. */
  #handOver(ending: Ending): void {
    const { playback } = this;
    if (ending.isNew) this.emit('animation_finished', playback.assigned);
    const [from, next] = [playback.assigned, playback.queue[0]];
    if (next === undefined) return;
    if (this.hasAnimation(next)) this.play(next);
    playback.queue = playback.queue.slice(1);
    if (playback.ending?.isNew) this.emit('animation_changed', from, playback.assigned);
  }

  #finish({ isNew }: Ending): void {
    this.blender.reset();
    this.playback.isPlaying = false;
    if (!isNew) return;
    this.emit('animation_finished', this.playback.assigned);
    this.emit('current_animation_changed', '');
  }

  #halt(): void {
    this.clearQueue();
    this.playback.isPlaying = false;
  }

  /** Puts the head somewhere. With an `output`, a step of no time shows that now, and otherwise the next step does. */
  #moveTo(time: number, jump: Jump, output: StepOutput | undefined): void {
    if (!this.active) return;
    const { playback } = this;
    const direction = isBelow(time, playback.head.position) ? -0 : 0;
    this.showStart();
    Object.assign(playback.head, { position: time, name: playback.head.name || playback.assigned });
    if (!playback.head.name) return;
    playback.jump = jump;
    if (!output) return;
    this.step(direction, output);
    if (playback.jump !== 'start') playback.jump = 'none';
  }
}

function checkRequest({ speed, blend, start, end }: PlayRequest): void {
  checkFinite('The speed, blend time and section', Math.fround(speed) + blend + start + end);
  if (start >= 0 && end >= 0 && (start > end || isNear(start, end))) fail('A section must end after it starts.');
}
