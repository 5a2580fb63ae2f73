import type { Archive } from '../base/archive.ts';
import type { Animation } from '../clip/animation.ts';
import { LOOPED_AT_END, LOOPED_AT_START } from '../clip/key-times.ts';
import type { WeightedClip } from '../mixer/weighted-clips.ts';
import { clamp, isAbove, isBelow, isNear, isNegative, isZero, MAX_STEP } from '../values/approx.ts';
import { LOOP_LINEAR, LOOP_NONE, wrapTime } from '../values/wrap.ts';

const NAMES = ['position', 'speed', 'sectionStart', 'sectionEnd', 'fadeTime', 'fadeLeft'];
const saved = /* @__PURE__ */ new Float64Array(NAMES.length);

/** How far a player's step takes its playheads. */
export interface Stride {
  readonly delta: number;
  readonly speedScale: number;
}

/** A clip is at its end in the present step. It is `new` unless it was there already. */
export interface Ending {
  readonly animation: Animation;
  readonly isNew: boolean;
}

/** A place in a clip: the one that a player is playing, or one that it is fading out. */
export class Playhead {
  /** Empty when there is no clip. */
  name = '';
  position = 0.5;
  speed = 0.5;
  /** The section, as it was asked for. An edge that lies outside the clip stands for the clip's own. */
  sectionStart = 0.5;
  sectionEnd = 0.5;
  /** For a clip that is fading out: how long the whole fade takes, and the weight that remains. */
  fadeTime = 0.5;
  fadeLeft = 0.5;
  /** Whether the last move was backwards. */
  isReversed = false;

  constructor() {
    this.position = this.sectionStart = this.sectionEnd = this.fadeTime = this.fadeLeft = 0;
    this.speed = 1;
  }

  start(clip: { readonly length: number }): number {
    return isBelow(this.sectionStart, 0) || isAbove(this.sectionStart, clip.length) ? 0 : this.sectionStart;
  }

  end(clip: { readonly length: number }): number {
    return isBelow(this.sectionEnd, 0) || isAbove(this.sectionEnd, clip.length) ? clip.length : this.sectionEnd;
  }

  /** Moves on, and describes the move in `item`. `position` is left for the caller to commit. */
  move(item: WeightedClip, stride: Stride): void {
    const { clip } = item;
    const speed = Math.fround(clamp(stride.speedScale * this.speed, -MAX_STEP, MAX_STEP));
    this.isReversed = isNegative(speed);
    // Most clips have no section, and are spared these two calls.
    item.start = this.sectionStart === -1 ? 0 : +this.start(clip);
    item.end = this.sectionEnd === -1 ? clip.length : +this.end(clip);
    item.delta = stride.delta * speed;
    item.time = this.position + item.delta;
    const isInside = item.time >= item.start && item.time < item.end;
    if (clip.loopMode === LOOP_NONE) this.#stopAtEdges(item, isInside);
    // Godot's wrap rounds like this even where it has nothing to do.
    else if (isInside && clip.loopMode === LOOP_LINEAR) item.time = item.time - item.start + item.start;
    else this.#goRound(item);
    if (this.isReversed && isZero(item.delta)) item.delta = -0;
  }

  /** Moves on for good, and says if that brings it to its end. */
  play(item: WeightedClip, stride: Stride): Ending | undefined {
    this.move(item, stride);
    const ending = this.arrives(item) ? this.#arrive(item) : undefined;
    this.position = item.time;
    return ending;
  }

  #arrive(item: WeightedClip): Ending {
    item.time = this.isReversed ? item.start : item.end;
    return { animation: item.clip.animation, isNew: (this.isReversed ? isAbove : isBelow)(this.position, item.time) };
  }

  #stopAtEdges(item: WeightedClip, isInside: boolean): void {
    if (!isInside && isBelow(item.time, item.start)) item.time = item.start;
    else if (!isInside && isAbove(item.time, item.end)) item.time = item.end;
    item.delta = item.time - this.position;
  }

  #goRound(item: WeightedClip): void {
    const { time, start, end, clip } = item;
    if (isAbove(time, end) && !isAbove(this.position, end)) item.looped = LOOPED_AT_END;
    else if (isBelow(time, start) && !isBelow(this.position, start)) item.looped = LOOPED_AT_START;
    if (item.looped && clip.loopMode !== LOOP_LINEAR) this.speed = -this.speed;
    item.time = wrapTime(time - start, end - start, clip.loopMode) + start;
  }

  /** Whether the move in `item` ends on the edge that it was heading for. */
  arrives(item: WeightedClip): boolean {
    if (item.clip.loopMode !== LOOP_NONE) return false;
    if (this.isReversed) return !isBelow(this.position, item.start) && isNear(item.time, item.start);
    return !isAbove(this.position, item.end) && isNear(item.time, item.end);
  }

  serialize(archive: Archive, name: string | number): void {
    archive.open(name);
    this.name = archive.value('clip', this.name);
    saved[0] = this.position;
    saved[1] = this.speed;
    saved[2] = this.sectionStart;
    saved[3] = this.sectionEnd;
    saved[4] = this.fadeTime;
    saved[5] = this.fadeLeft;
    archive.numbers(NAMES, saved);
    this.position = saved[0];
    this.speed = saved[1];
    this.sectionStart = saved[2];
    this.sectionEnd = saved[3];
    this.fadeTime = saved[4];
    this.fadeLeft = saved[5];
    archive.close();
  }
}
