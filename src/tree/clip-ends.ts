/**
 * What happens at a clip's ends, for each loop mode. An Animation node has two timelines: its own, which its parent sees,
 * and the clip's, onto which an offset and a stretch map it. Each mode has a rule for both.
 */
import { isAbove, isBelow, isZero, modulo, pingPong } from '../values/approx.ts';
import type { LoopMode } from '../values/wrap.ts';

/** One step along a timeline. The rules take it as an object, because V8 allocates to pass fractions to them. */
export class TimelineStep {
  from = 0.5;
  to = 0.5;
  delta = 0.5;
  length = 0.5;
  /** Whether the timeline is travelled from its end to its start. */
  isReversed = false;
  /** Set by a rule: a ping-pong has changed direction, or a clip that plays once has reached its end. */
  meetsEnd = false;
}

export interface EndRule {
  onNode(stride: TimelineStep): void;
  onClip(stride: TimelineStep): void;
}

function keepWithin(stride: TimelineStep): void {
  if (isBelow(stride.to, 0)) stride.to = 0;
  else if (isAbove(stride.to, stride.length)) stride.to = stride.length;
}

const STOP: EndRule = {
  onNode(stride) {
    const asked = stride.to;
    keepWithin(stride);
    // Godot adds the overshoot to the step where one would take it away, and which keys fire depends on that.
    if (stride.to !== asked) stride.delta += asked - stride.to;
    const wasOver = stride.isReversed ? !isAbove(stride.from, 0) : !isBelow(stride.from, stride.length);
    if (wasOver && !isZero(stride.delta)) stride.delta = 0;
  },
  onClip(stride) {
    keepWithin(stride);
    stride.meetsEnd = isBelow(stride.from, stride.length) && !isBelow(stride.to, stride.length);
    if (stride.meetsEnd) stride.to = stride.length;
  },
};

const WRAP: EndRule = {
  onNode(stride) {
    if (!isZero(stride.length)) stride.to = modulo(stride.to, stride.length);
  },
  onClip(stride) {
    stride.to = modulo(stride.to, stride.length);
  },
};

const BOUNCE: EndRule = {
  onNode(stride) {
    const { from, to, length } = stride;
    if (isZero(length)) return;
    stride.meetsEnd = (isBelow(to, 0) && !isBelow(from, 0)) || (isAbove(to, length) && !isAbove(from, length));
    stride.to = pingPong(to, length);
  },
  onClip(stride) {
    const { to, length } = stride;
    const isOnWayBack = !isBelow(modulo(to, length * 2), length);
    if (isOnWayBack) stride.delta = -stride.delta;
    stride.to = pingPong(to, length);
  },
};

export const END_RULES: Readonly<Record<LoopMode, EndRule>> = [STOP, WRAP, BOUNCE];
