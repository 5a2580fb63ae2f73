import { type Archive, isCount } from '../base/archive.ts';
import type { Program } from '../mixer/program.ts';
import type { WeightedClip, WeightedClips } from '../mixer/weighted-clips.ts';
import { EPSILON, isAbove } from '../values/approx.ts';
import { Playhead, type Stride } from './playhead.ts';

/** The clips that a player is fading out, oldest first. Those past `count` are spares. */
export class Fades {
  count = 0;
  /** What they leave for the current clip, once `#weigh` has run. */
  #remainder = 0.5;
  readonly #heads: Playhead[] = [];

  #weigh(): void {
    let remainder = 1;
    for (let i = 0; i < this.count; i++) remainder = Math.fround(remainder - this.#heads[i].fadeLeft);
    this.#remainder = Math.max(remainder, 0);
  }

  /** Fades out a copy of the playhead, from the weight that it has now. */
  add(current: Playhead, seconds: number): void {
    this.#weigh();
    Object.assign(this.#head(this.count++), current, { fadeTime: seconds, fadeLeft: this.#remainder });
  }

  /** Adds them to the step, after `current`, which weighs what they left it before they moved on. */
  step(current: WeightedClip, program: Program, clips: WeightedClips, stride: Stride): void {
    this.#weigh();
    current.weight = this.#remainder;
    const heads = this.#heads;
    let kept = 0;
    for (let i = 0; i < this.count; i++) {
      const head = heads[i];
      const clip = program.clips.get(head.name);
      if (!clip) continue;
      head.fadeLeft = Math.max(head.fadeLeft - Math.abs(stride.speedScale * stride.delta) / head.fadeTime, 0);
      const lasts = isAbove(head.fadeLeft, 0);
      const item = clips.add(clip);
      head.move(item, stride);
      head.position = item.time;
      // The last step of a fade weighs just enough for its keys to fire.
      item.weight = lasts ? Math.fround(head.fadeLeft) : Math.fround(EPSILON);
      item.external = true;
      if (!lasts) continue;
      heads[i] = heads[kept];
      heads[kept++] = head;
    }
    this.count = kept;
  }

  serialize(archive: Archive): void {
    archive.open('fades');
    this.count = archive.value('count', this.count, isCount);
    for (let i = 0; i < this.count; i++) this.#head(i).serialize(archive, i);
    archive.close();
  }

  #head(index: number): Playhead {
    this.#heads[index] ??= new Playhead();
    return this.#heads[index];
  }
}
