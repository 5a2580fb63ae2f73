import { definedOf, type Settings } from '../base/settings.ts';
import type { Clip } from '../mixer/weighted-clips.ts';
import { isAbove, isBelow, isZero, LEAST_WEIGHT, modulo, pingPong } from '../values/approx.ts';
import { LOOP_LINEAR, LOOP_NONE, LOOP_PINGPONG, type LoopMode } from '../values/wrap.ts';
import { AnimationNode } from './animation-node.ts';
import type { GraphNode, Processor } from './graph-node.ts';
import { Timing } from './timing.ts';

/** Keeps the clips of several nodes in step. `syncPhase` makes one. */
export interface PhaseGroup {
  /** @internal Returns what puts the group's time in place of the node's own, before each visit. */
  join(node: GraphNode, clip: Clip): () => void;
}

/** Plays one clip. */
export class AnimationNodeAnimation extends AnimationNode {
  static readonly PLAY_MODE_FORWARD = 0;
  static readonly PLAY_MODE_BACKWARD = 1;

  playMode = 0;
  /** Whether the step that starts the clip also moves it on. */
  advanceOnStart = false;
  /** Whether `timelineLength` and `loopMode` stand for the clip's own. */
  useCustomTimeline = false;
  timelineLength = 1;
  loopMode: LoopMode = LOOP_NONE;
  /** Whether the clip is stretched to fill that timeline. */
  stretchTimeScale = true;
  startOffset = 0;
  #animation = '';
  #phaseGroup: PhaseGroup | undefined;

  constructor(settings: Settings<AnimationNodeAnimation> = {}) {
    super();
    Object.assign(this, definedOf(settings));
  }

  /** The clip's name. */
  get animation(): string {
    return this.#animation;
  }

  set animation(name: string) {
    this.#animation = name;
    this.changed();
  }

  /** @internal */
  get phaseGroup(): PhaseGroup | undefined {
    return this.#phaseGroup;
  }

  /** @internal */
  set phaseGroup(group: PhaseGroup | undefined) {
    this.#phaseGroup = group;
    this.changed();
  }

  /** @internal */
  compile(node: GraphNode): Processor {
    const clip = node.graph.program.clips.get(this.animation);
    const backward = node.declare('backward', false);
    const cause = `there is no animation "${this.animation}"`;
    return clip ? new ClipPlayer(this, node, clip, backward) : { process: () => node.refuse(cause) };
  }
}

export class ClipPlayer implements Processor {
  /** The slot that is set while a ping-pong is on its way back. */
  readonly backward: number;
  readonly #settings: AnimationNodeAnimation;
  readonly #node: GraphNode;
  readonly #clip: Clip;
  readonly #followPhase: (() => void) | undefined;
  readonly #timing = new Timing();

  constructor(settings: AnimationNodeAnimation, node: GraphNode, clip: Clip, backward: number) {
    this.backward = backward;
    this.#settings = settings;
    this.#node = node;
    this.#clip = clip;
    this.#followPhase = settings.phaseGroup?.join(node, clip);
  }

  get length(): number {
    return this.#settings.useCustomTimeline ? this.#settings.timelineLength : this.#clip.length;
  }

  #loopMode(): LoopMode {
    return this.#settings.useCustomTimeline ? this.#settings.loopMode : this.#clip.loopMode;
  }

  /** Most steps are in the middle of a clip that plays as it is. There, nothing that `#visit` provides for can happen. */
  process(): Timing {
    const node = this.#node;
    const timing = this.#timing;
    const clip = this.#clip;
    const { time, delta } = node;
    const { length } = clip;
    const isWithin = time >= 0 && isBelow(time, length) && delta >= 0;
    if (!isWithin || !node.isPlain || !this.#playsAsItIs()) return this.#visit();
    timing.length = length;
    timing.position = time;
    timing.delta = delta;
    timing.loops = clip.loopMode !== LOOP_NONE;
    timing.nearsEnd = !isBelow(time + delta, length);
    const item = node.play(clip);
    item.time = time;
    item.delta = delta;
    return timing;
  }

  #playsAsItIs(): boolean {
    const { useCustomTimeline, playMode, startOffset } = this.#settings;
    const isAltered = useCustomTimeline || playMode !== 0 || startOffset !== 0 || this.#followPhase !== undefined;
    return !isAltered && this.#clip.loopMode !== LOOP_PINGPONG && this.#node.evaluation.state[this.backward] === 0;
  }

  #visit(): Timing {
    const node = this.#node;
    const timing = this.#timing;
    const { state, out } = node.evaluation;
    let isBackward = state[this.backward] !== 0;
    if (isBackward && !node.seeked) node.time = node.position - node.delta;
    this.#followPhase?.();
    const loopMode = this.#loopMode();
    const skipsAhead = this.#settings.advanceOnStart && node.restarts;
    // `this.length` is written out, since V8 allocates for a getter that it does not inline.
    timing.length = this.#settings.useCustomTimeline ? this.#settings.timelineLength : this.#clip.length;
    timing.position = skipsAhead ? node.delta : node.time;
    timing.delta = node.delta;
    timing.loops = loopMode !== LOOP_NONE;
    timing.nearsEnd = !isBelow(node.time + node.delta, timing.length);
    isBackward = loopMode === LOOP_PINGPONG && isBackward !== this.#bounces();
    if (loopMode === LOOP_NONE) this.#stopAtEnds();
    else if (!isZero(timing.length)) this.#wrap(loopMode);
    if (node.looksAhead) return timing;
    if (skipsAhead) this.#fireFirstKeys();
    this.#play(isBackward);
    out[this.backward] = isBackward ? 1 : 0;
    return timing;
  }

  #wrap(loopMode: LoopMode): void {
    const timing = this.#timing;
    const { position, length } = timing;
    timing.position = loopMode === LOOP_PINGPONG ? pingPong(position, length) : modulo(position, length);
  }

  #bounces(): boolean {
    const { position, length } = this.#timing;
    const before = this.#node.position;
    if (isZero(length)) return false;
    return (isBelow(position, 0) && !isBelow(before, 0)) || (isAbove(position, length) && !isAbove(before, length));
  }

  #stopAtEnds(): void {
    const timing = this.#timing;
    const { position, length } = timing;
    const before = this.#node.position;
    const clamped = isBelow(position, 0) ? 0 : isAbove(position, length) ? length : position;
    // Godot adds the overshoot to the step where one would take it away, and which keys fire depends on that.
    if (clamped !== position) timing.delta += position - clamped;
    timing.position = clamped;
    const wasOver = this.#settings.playMode ? !isAbove(before, 0) : !isBelow(before, length);
    if (wasOver && !isZero(timing.delta)) timing.delta = 0;
  }

  /** The keys at the very start would be stepped over, so they get a visit of their own at the least weight. */
  #fireFirstKeys(): void {
    const item = this.#node.play(this.#clip);
    item.time = this.#settings.playMode ? this.#clip.length : 0;
    item.end = this.#timing.length;
    item.weight = Math.fround(item.weight * LEAST_WEIGHT);
  }

  /** Maps the node's timeline onto the clip's. */
  #play(isBackward: boolean): void {
    const node = this.#node;
    const timing = this.#timing;
    const { startOffset, stretchTimeScale, playMode } = this.#settings;
    const { length, name } = this.#clip;
    const loopMode = this.#loopMode();
    const scale = stretchTimeScale && timing.length > 0 ? length / timing.length : 1;
    let time = (timing.position + startOffset) * scale;
    let delta = timing.delta * scale;
    if (loopMode === LOOP_LINEAR) {
      time = modulo(time, length);
    } else if (loopMode === LOOP_PINGPONG) {
      if (!isBelow(modulo(time, length * 2), length)) delta = -delta;
      time = pingPong(time, length);
    } else {
      time = isBelow(time, 0) ? 0 : isAbove(time, length) ? length : time;
      if (node.restarts) node.evaluation.character.announce('animation_started', name);
      if (isBelow((node.position + startOffset) * scale, length) && !isBelow(time, length)) {
        time = length;
        node.evaluation.character.announce('animation_finished', name);
      }
    }
    const item = node.play(this.#clip);
    item.time = playMode ? length - time : time;
    item.delta = (playMode !== 0) === isBackward ? delta : -delta;
    item.end = timing.length;
  }
}
