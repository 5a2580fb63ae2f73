/**
 * What an AnimationPlayer is playing, fading out and has queued, by the rules in docs/playback-rules.md. Its commands
 * only move playheads and leave a note for the next step, which `fill` turns into weighted clips.
 */
import { type Archive, isNames } from '../base/archive.ts';
import type { Animation } from '../clip/animation.ts';
import type { Program } from '../mixer/program.ts';
import type { Step } from '../mixer/step.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import { isAbove, isBelow, isZero } from '../values/approx.ts';
import { Fades } from './fades.ts';
import { Playhead } from './playhead.ts';

/**
 * How the playhead got to where it is, if not by playing. `start` makes the next step take no time, and fire the keys
 * that lie exactly there. A `seek` by the game also catches up on the key before, which the player's own `rewind` does not.
 */
export type Jump = 'none' | 'start' | 'seek' | 'rewind';

/** A clip is at its end in the present step. It is `new` unless it was there already. */
export interface Ending {
  readonly animation: Animation;
  readonly isNew: boolean;
}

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

  /** Whether a clip has begun and has yet to end: it is playing, or paused between its edges. */
  isUnderWay(clip: Clip | undefined): boolean {
    const { head } = this;
    const isBetweenEdges = !!clip && head.position > head.start(clip) && head.position < head.end(clip);
    return !this.ending && (this.isPlaying || isBetweenEdges);
  }

  /** Moves the playheads on, and adds their clips to the step. */
  fill(step: Step, clip: Clip, program: Program): void {
    const { head, fades, jump } = this;
    const { position } = head;
    const item = step.clips.add(clip);
    stride.speedScale = this.speedScale[0];
    stride.delta = jump === 'start' ? 0 : step.delta;
    step.captureDelta *= Math.abs(stride.speedScale);
    head.move(item, stride);
    const arrives = head.arrives(item);
    if (arrives) item.time = head.isReversed ? item.start : item.end;
    head.position = item.time;
    if (jump === 'start') {
      item.time = position;
      item.delta = head.isReversed ? -0 : 0;
    }
    item.seeked = jump !== 'none';
    item.external = jump === 'seek';
    // A seek shows in every step until time has passed.
    if (jump === 'start' || !isZero(step.delta)) this.jump = 'none';
    this.ending = undefined;
    if (arrives) {
      const isNew = head.isReversed ? isAbove(position, item.start) : isBelow(position, item.end);
      this.ending = { animation: clip.animation, isNew };
      fades.count = 0;
      // No later step will come to make up for a pose that was skipped.
      step.poses = true;
    } else if (fades.count > 0) {
      fades.weigh();
      item.weight = fades.remainder;
      stride.delta = step.delta;
      fades.step(program, step.clips, stride);
    }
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
