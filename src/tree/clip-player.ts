import type { Clip } from '../mixer/weighted-clips.ts';
import { EPSILON, isBelow, LEAST_WEIGHT } from '../values/approx.ts';
import { LOOP_NONE, LOOP_PINGPONG, type LoopMode } from '../values/wrap.ts';
import type { AnimationNodeAnimation } from './animation.ts';
import { END_RULES, TimelineStep } from './clip-ends.ts';
import type { GraphNode, Processor } from './graph-node.ts';
import { Timing } from './timing.ts';

export const PLAY_FORWARD = 0;

const onNode = /* @__PURE__ */ new TimelineStep();
const onClip = /* @__PURE__ */ new TimelineStep();

/** Plays an Animation node: it takes a stride along the node's timeline, and carries that over to the clip's. */
export class ClipPlayer implements Processor {
  /** The slot that is set while a ping-pong is on its way back. */
  declare readonly backward: number;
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

  /** The short path: most steps are in the middle of a clip that plays as it is, where no end rule has anything to do. */
  process(): Timing {
    const node = this.#node;
    const timing = this.#timing;
    const clip = this.#clip;
    const { time, delta } = node;
    const { length } = clip;
    const isWithin = time >= 0 && delta >= 0 && length - time >= Math.max(time, 1) * EPSILON;
    if (!isWithin || !node.isPlain || !this.#playsAsItIs()) return this.#step();
    timing.length = length;
    timing.position = time;
    timing.delta = delta;
    timing.loops = clip.loopMode !== LOOP_NONE;
    timing.nearsEnd = length - (time + delta) < Math.max(time + delta, 1) * EPSILON;
    const item = node.play(clip);
    item.time = time;
    item.delta = delta;
    return timing;
  }

  #playsAsItIs(): boolean {
    const { useCustomTimeline, playMode, startOffset } = this.#settings;
    const isAltered = useCustomTimeline || playMode !== PLAY_FORWARD || startOffset !== 0 || !!this.#followPhase;
    return !isAltered && this.#clip.loopMode !== LOOP_PINGPONG && this.#node.evaluation.state[this.backward] === 0;
  }

  #step(): Timing {
    const node = this.#node;
    const { state, out } = node.evaluation;
    const { useCustomTimeline, advanceOnStart } = this.#settings;
    const loopMode = useCustomTimeline ? this.#settings.loopMode : this.#clip.loopMode;
    const wasReturning = state[this.backward] !== 0;
    if (wasReturning && !node.seeked) node.time = node.position - node.delta;
    this.#followPhase?.();
    const skipsAhead = advanceOnStart && node.restarts;
    this.#strideOnNode(loopMode, skipsAhead);
    if (node.looksAhead) return this.#timing;

    const isReturning = loopMode === LOOP_PINGPONG && wasReturning !== onNode.meetsEnd;
    out[this.backward] = Number(isReturning);
    this.#strideOnClip(loopMode);
    if (skipsAhead) this.#playFirstKeys();
    this.#playStride(isReturning);
    if (loopMode === LOOP_NONE) this.#announce();
    return this.#timing;
  }

  #strideOnNode(loopMode: LoopMode, skipsAhead: boolean): void {
    const node = this.#node;
    const timing = this.#timing;
    const { useCustomTimeline, timelineLength, playMode } = this.#settings;
    onNode.from = node.position;
    onNode.to = skipsAhead ? node.delta : node.time;
    onNode.delta = node.delta;
    // `this.length` is written out, since V8 allocates for a getter that it does not inline.
    onNode.length = useCustomTimeline ? timelineLength : this.#clip.length;
    onNode.isReversed = playMode !== PLAY_FORWARD;
    onNode.meetsEnd = false;
    END_RULES[loopMode].onNode(onNode);
    timing.length = onNode.length;
    timing.position = onNode.to;
    timing.delta = onNode.delta;
    timing.loops = loopMode !== LOOP_NONE;
    timing.nearsEnd = !isBelow(node.time + node.delta, onNode.length);
  }

  #strideOnClip(loopMode: LoopMode): void {
    const { startOffset, stretchTimeScale } = this.#settings;
    const { length } = this.#clip;
    const scale = stretchTimeScale && onNode.length > 0 ? length / onNode.length : 1;
    onClip.from = (onNode.from + startOffset) * scale;
    onClip.to = (onNode.to + startOffset) * scale;
    onClip.delta = onNode.delta * scale;
    onClip.length = length;
    END_RULES[loopMode].onClip(onClip);
  }

  /** The keys at the very start would be stepped over, so they get a visit of their own at the least weight. */
  #playFirstKeys(): void {
    const item = this.#node.play(this.#clip);
    item.time = onNode.isReversed ? onClip.length : 0;
    item.end = onNode.length;
    item.weight = Math.fround(item.weight * LEAST_WEIGHT);
  }

  #playStride(isReturning: boolean): void {
    const item = this.#node.play(this.#clip);
    item.time = onNode.isReversed ? onClip.length - onClip.to : onClip.to;
    item.delta = onNode.isReversed === isReturning ? onClip.delta : -onClip.delta;
    item.end = onNode.length;
  }

  /** Only a clip that plays once starts and finishes. */
  #announce(): void {
    const { character } = this.#node.evaluation;
    if (this.#node.restarts) character.announce('animation_started', this.#clip.name);
    if (onClip.meetsEnd) character.announce('animation_finished', this.#clip.name);
  }
}
