import type { Archive } from '../base/archive.ts';
import { LOOPED_AT_END, LOOPED_AT_START } from '../clip/key-times.ts';
import type { WeightedClip } from '../mixer/weighted-clips.ts';
import { clamp, isAbove, isBelow, isNear, isNegative, isZero, MAX_STEP, modulo, pingPong } from '../values/approx.ts';
import { LOOP_LINEAR, LOOP_NONE } from '../values/wrap.ts';

const NAMES = ['position', 'speed', 'sectionStart', 'sectionEnd', 'fadeTime', 'fadeLeft'];
const saved = /* @__PURE__ */ new Float64Array(NAMES.length);

/** How far a player's step takes its playheads. */
export interface Stride {
  readonly delta: number;
  readonly speedScale: number;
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
    const { position } = this;
    // Most clips have no section, and are spared these two calls.
    const start = this.sectionStart === -1 ? 0 : +this.start(clip);
    const end = this.sectionEnd === -1 ? clip.length : +this.end(clip);
    const speed = Math.fround(clamp(stride.speedScale * this.speed, -MAX_STEP, MAX_STEP));
    let delta = stride.delta * speed;
    let time = position + delta;
    if (clip.loopMode === LOOP_NONE) {
      time = isBelow(time, start) ? start : isAbove(time, end) ? end : time;
      delta = time - position;
    } else if (clip.loopMode === LOOP_LINEAR && time >= start && time < end) {
      // Godot's wrap rounds like this even where it has nothing to do.
      time = time - start + start;
    } else {
      if (isBelow(time, start) && !isBelow(position, start)) item.looped = LOOPED_AT_START;
      if (isAbove(time, end) && !isAbove(position, end)) item.looped = LOOPED_AT_END;
      if (item.looped && clip.loopMode !== LOOP_LINEAR) this.speed = -this.speed;
      // `wrapTime`, written out: V8 would allocate for the call.
      const span = end - start;
      const within = time - start;
      if (!(span > 0)) time = start;
      else time = (clip.loopMode === LOOP_LINEAR ? modulo(within, span) : pingPong(within, span)) + start;
    }
    this.isReversed = isNegative(speed);
    item.time = time;
    item.delta = this.isReversed && isZero(delta) ? -0 : delta;
    item.start = start;
    item.end = end;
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
