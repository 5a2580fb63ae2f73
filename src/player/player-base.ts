import type { Archive } from '../base/archive.ts';
import { checkFinite, fail } from '../base/errors.ts';
import { AnimationMixer } from '../mixer/mixer.ts';
import type { Program } from '../mixer/program.ts';
import type { Step, StepOutput } from '../mixer/step.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import type { ProcessPhase } from '../nodes/node-class.ts';
import { isNear } from '../values/approx.ts';
import { type Jump, Playback, type PlayOutcome, type PlayRequest } from './playback.ts';

/** What happens when a clip ends, in order, with a clip in the queue and without. */
const AT_END = {
  goesOn: ['animation_finished', 'playNext'],
  rests: ['rest', 'animation_finished', 'current_animation_changed'],
} as const;

type EndEvent = (typeof AT_END)[keyof typeof AT_END][number];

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
      this.#rest();
      this.clearQueue();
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
      else this.#jumpTo(start, 'rewind', 'values');
      Object.assign(head, { name: '', speed: 1 });
      this.emit('current_animation_changed', '');
      this.clearQueue();
      this.playback.isPlaying = false;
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
      this.#jumpTo(seconds, 'seek', update ? (updateOnly ? 'values' : 'all') : undefined);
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
    const outcome = this.playback.outcomeOf(request);
    this.#letGo(outcome, keepsNested, request);
    if (outcome !== 'continue') this.#begin(outcome, request);
    return outcome;
  }

  /** Ends what belonged to the last `play`. The queue survives only the one that takes over at a clip's end. */
  #letGo(outcome: PlayOutcome, keepsNested: boolean, request: PlayRequest): void {
    if (outcome === 'switch') this.abandonCurrent();
    if (!this.playback.ending) this.clearQueue();
    if (!keepsNested) this.blender.nested?.stopAll();
    this.playback.load(request);
  }

  #begin(outcome: PlayOutcome, { clip, fromEnd }: PlayRequest): void {
    const { playback } = this;
    const beginning = playback.head[fromEnd ? 'end' : 'start'](clip);
    if (outcome === 'replay') this.#jumpTo(beginning, 'rewind', 'values');
    if (outcome === 'switch') this.assign(clip.name, beginning);
    Object.assign(playback, { jump: 'start', isPlaying: true });
    this.emit('animation_started', playback.assigned);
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

  /** @internal A method key may have started another clip in this step, and then nothing has ended. */
  protected override afterStep(): void {
    const { playback } = this;
    const { ending } = playback;
    if (ending === undefined) return;
    if (ending.animation === this.currentClip()?.animation) {
      for (const event of AT_END[playback.queue.length > 0 ? 'goesOn' : 'rests']) this.#atEnd(event, ending.isNew);
    }
    playback.ending = undefined;
  }

  /** A clip that was at its end already is not announced again. */
  #atEnd(event: EndEvent, isNew: boolean): void {
    const { playback } = this;
    if (event === 'rest') this.#rest();
    else if (event === 'playNext') this.#playNext();
    else if (isNew) this.emit(event, event === 'animation_finished' ? playback.assigned : '');
  }

  /** A listener of the end may have emptied the queue, and then nothing follows. */
  #playNext(): void {
    const { playback } = this;
    const { assigned, queue } = playback;
    if (queue.length === 0) return;
    if (this.hasAnimation(queue[0])) this.play(queue[0]);
    playback.queue = playback.queue.slice(1);
    if (playback.ending?.isNew) this.emit('animation_changed', assigned, playback.assigned);
  }

  #rest(): void {
    this.blender.reset();
    this.playback.isPlaying = false;
  }

  /** With an `output`, a step of no time shows the new place now, and otherwise the next step does. */
  #jumpTo(time: number, jump: Jump, output: StepOutput | undefined): void {
    const { playback } = this;
    if (!this.active || !playback.assigned) return;
    // Showing the start of a loop that plays backwards wraps the head round, so the direction is taken first.
    const step = playback.stepTo(time);
    this.showStart();
    playback.place(time, jump);
    if (output) this.step(step, output);
    if (output && playback.jump !== 'start') playback.jump = 'none';
  }
}

function checkRequest({ speed, blend, start, end }: PlayRequest): void {
  checkFinite('The speed, blend time and section', Math.fround(speed) + blend + start + end);
  if (start >= 0 && end >= 0 && (start > end || isNear(start, end))) fail('A section must end after it starts.');
}
