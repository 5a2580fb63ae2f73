import type { Archive } from '../base/archive.ts';
import type { Program } from '../mixer/program.ts';
import { Clip, type WeightedClip } from '../mixer/weighted-clips.ts';
import { Playhead, type Stride } from '../player/playhead.ts';
import { isNumbers } from '../values/value.ts';
import { LOOP_LINEAR, LOOP_NONE } from '../values/wrap.ts';

// The phases of an entry. One that has ended holds its last pose.
export const IDLE = 0;
export const STARTING = 1;
export const RUNNING = 2;
export const ENDED = 3;

/** A posed clip that starts within so many steps of 0 has come from there, and fires the keys on its way. */
const NEAR_START = 4;

const NAMES = ['weight', 'speedScale', 'posedAt', 'echo', 'echoAt'];
const saved = /* @__PURE__ */ new Float64Array(NAMES.length);

/** For a clip that loops, the same clip played once, and the other way round. */
const twins = /* @__PURE__ */ new WeakMap<Clip, Clip>();

const isShares = (value: unknown): boolean => value === null || isNumbers(value);
const isLoop = (value: unknown): boolean => value === null || typeof value === 'boolean';

/** One clip's place and weight in an actor. */
export class ActorClip extends Playhead implements Stride {
  override sectionEnd = -1;
  weight = 0;
  /** Under a filter, how much of `weight` reaches each of the program's targets. */
  shares: readonly number[] | null = null;
  speedScale = 1;
  delta = 0;
  /** Overrides the clip's own loop mode. */
  loop: boolean | null = null;
  /** The time that the game asked for, or -1 for a clip that runs by itself. */
  posedAt = -1;
  phase: number = IDLE;
  /** After a restart: the share of the weight that the pose it left still has, and that pose's time. */
  echo = 0;
  echoAt = 0;

  /** Returns `undefined` if the clip has been removed. */
  clipIn(program: Program): Clip | undefined {
    const clip = program.clips.get(this.name);
    if (!clip || this.loop === null || this.loop === (clip.loopMode !== LOOP_NONE)) return clip;
    if (!twins.has(clip)) {
      const animation = clip.animation.duplicate();
      animation.loopMode = this.loop ? LOOP_LINEAR : LOOP_NONE;
      twins.set(clip, new Clip(program, clip.name, animation));
    }
    return twins.get(clip);
  }

  /** Describes, in `item`, the place that it starts from. */
  begin(item: WeightedClip): void {
    item.time = this.position = this.posedAt > this.delta * NEAR_START ? this.posedAt : 0;
    item.seeked = true;
    this.phase = RUNNING;
  }

  /** Moves on by `delta`, or to where it was posed, and describes the move in `item`. */
  run(item: WeightedClip): void {
    const { length, loopMode } = item.clip;
    const delta = this.delta * this.speedScale * this.speed;
    const time = this.position + delta;
    if (this.posedAt >= 0) {
      // A loop is taken to have gone the short way. A leap back in any other clip is a jump, which passes no keys.
      const turns = Math.round((this.posedAt - this.position) / length);
      item.time = this.posedAt;
      item.delta = this.posedAt - this.position - (loopMode === LOOP_LINEAR ? turns * length : 0);
      item.seeked = turns < 0 && loopMode === LOOP_NONE;
    } else if (time > 0 && time < length) {
      // Most steps meet no edge. V8 would allocate for the calls that deal with one.
      item.time = time;
      item.delta = delta;
    } else if (this.phase !== ENDED || this.isReversed !== delta < 0) {
      this.move(item, this);
    }
    if (delta !== 0) this.isReversed = delta < 0;
    this.position = item.time;
  }

  override serialize(archive: Archive, name: string | number): void {
    archive.open(name);
    super.serialize(archive, 'head');
    this.shares = archive.value('shares', this.shares, isShares);
    this.loop = archive.value('loop', this.loop, isLoop);
    this.phase = archive.value('phase', this.phase);
    saved[0] = this.weight;
    saved[1] = this.speedScale;
    saved[2] = this.posedAt;
    saved[3] = this.echo;
    saved[4] = this.echoAt;
    archive.numbers(NAMES, saved);
    this.weight = saved[0];
    this.speedScale = saved[1];
    this.posedAt = saved[2];
    this.echo = saved[3];
    this.echoAt = saved[4];
    archive.close();
  }
}
