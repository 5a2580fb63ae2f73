/**
 * What an AnimationPlayer is playing, fading out and has queued, by the rules in docs/playback-rules.md. Its commands
 * only move playheads and leave a note for the next step, which `fill` turns into weighted clips.
 */
import { type Archive, isNames } from '../base/archive.ts';
import type { Program } from '../mixer/program.ts';
import type { Step } from '../mixer/step.ts';
import type { Clip, WeightedClip } from '../mixer/weighted-clips.ts';
import { isAbove, isBelow, isZero } from '../values/approx.ts';
import { Fades } from './fades.ts';
import { type Ending, Playhead } from './playhead.ts';

/**
 * How the playhead got to where it is, if not by playing. `start` makes the next step take no time, and fire the keys
 * that lie exactly there. A `seek` by the game also catches up on the key before, which the player's own `rewind` does not.
 */
export type Jump = 'none' | 'start' | 'seek' | 'rewind';

/** The arguments of every form of `play`. A negative time stands for the clip's own edge. */
export interface PlayRequest {
  readonly clip: Clip;
  readonly start: number;
  readonly end: number;
  readonly blend: number;
  readonly speed: number;
  readonly fromEnd: boolean;
}

/** What a request comes to: another clip, the same one from its beginning, the same one unpaused, or no change of place. */
export type PlayOutcome = 'switch' | 'replay' | 'resume' | 'continue';

const NONE: readonly never[] = [];
const JUMPS: readonly unknown[] = ['none', 'start', 'seek', 'rewind'];
const SPEED = ['speedScale'];
const stride = { delta: 0.5, speedScale: 0.5 };

const isJump = (value: unknown): boolean => JUMPS.includes(value);

export class Playback {
  readonly head: Playhead = new Playhead();
  readonly fades: Fades = new Fades();
  /** The clip that `play()` would go on with. It outlasts `stop`, which empties the head. */
  assigned = '';
  isPlaying = false;
  jump: Jump = 'none';
  /** Set from the step in which a clip ends until its successor has started. */
  ending: Ending | undefined;
  /** Replaced, never changed. */
  queue: readonly string[] = NONE;
  /** The player's `speedScale`, as a list of one so that a snapshot takes it in place. */
  readonly speedScale: Float64Array = Float64Array.of(1);

  /** Decides what a request comes to, and changes nothing. */
  outcomeOf({ clip, start, end, fromEnd }: PlayRequest): PlayOutcome {
    if (clip.name !== this.assigned) return 'switch';
    const section = Object.assign(new Playhead(), { sectionStart: start, sectionEnd: end });
    const { position } = this.head;
    const isSpent = fromEnd ? !isAbove(position, section.start(clip)) : !isBelow(position, section.end(clip));
    if (isSpent) return 'replay';
    return this.isPlaying ? 'continue' : 'resume';
  }

  /** Gives the head the request's clip, speed and section. What it held fades out, even if that is the same clip. */
  load({ clip, start, end, blend, speed }: PlayRequest): void {
    const { head, fades } = this;
    if (head.name && isAbove(blend, 0)) fades.add(head, blend);
    else if (head.name) fades.count = 0;
    Object.assign(head, { name: clip.name, speed: Math.fround(speed), sectionStart: start, sectionEnd: end });
  }

  /** The step of no time that would show the head at another place. It is -0 backwards. */
  stepTo(position: number): number {
    return isBelow(position, this.head.position) ? -0 : 0;
  }

  /** Puts the head at a time in the assigned clip. */
  place(position: number, jump: Jump): void {
    Object.assign(this.head, { position, name: this.head.name || this.assigned });
    this.jump = jump;
  }

  /** Whether a clip has begun and has yet to end: it is playing, or paused between its edges. */
  isUnderWay(clip: Clip | undefined): boolean {
    const { head } = this;
    const isBetweenEdges = !!clip && head.position > head.start(clip) && head.position < head.end(clip);
    return !this.ending && (this.isPlaying || isBetweenEdges);
  }

  /** Moves the playheads on, and adds their clips to the step. */
  fill(step: Step, clip: Clip, program: Program): void {
    const item = step.clips.add(clip);
    stride.speedScale = this.speedScale[0];
    step.captureDelta *= Math.abs(stride.speedScale);
    item.seeked = this.jump !== 'none';
    item.external = this.jump === 'seek';
    this.ending = this.jump === 'start' ? this.#begin(item) : this.#playOn(item, step);
    // An end cuts every fade off. No later step will come to make up for a pose that was skipped.
    if (this.ending !== undefined) this.fades.count = 0;
    step.poses ||= this.ending !== undefined;
    stride.delta = step.delta;
    if (this.fades.count > 0) this.fades.step(item, program, step.clips, stride);
  }

  /** The first step takes no time, and shows the clip exactly where it was put. */
  #begin(item: WeightedClip): Ending | undefined {
    const { position } = this.head;
    stride.delta = 0;
    const ending = this.head.play(item, stride);
    item.time = position;
    item.delta = this.head.isReversed ? -0 : 0;
    this.jump = 'none';
    return ending;
  }

  /** A seek shows in every step until time has passed. */
  #playOn(item: WeightedClip, step: Step): Ending | undefined {
    stride.delta = step.delta;
    if (!isZero(step.delta)) this.jump = 'none';
    return this.head.play(item, stride);
  }

  serialize(archive: Archive): void {
    this.assigned = archive.value('assigned', this.assigned);
    this.isPlaying = archive.value('playing', this.isPlaying);
    this.queue = archive.value('queue', this.queue, isNames);
    this.jump = archive.has('jump') ? archive.value('jump', this.jump, isJump) : jumpOfVersion1(archive);
    archive.numbers(SPEED, this.speedScale);
    this.head.serialize(archive, 'current');
    this.fades.serialize(archive);
  }
}

function jumpOfVersion1(archive: Archive): Jump {
  if (archive.value('starting', false)) return 'start';
  return archive.value('seeking', false) ? 'seek' : 'none';
}
