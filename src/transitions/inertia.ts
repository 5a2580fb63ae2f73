/**
 * Hides the jump of a switch with no fade. It adds the gap between the old motion and the new one to the pose, and
 * closes that along a cubic which starts at the gap's own velocity.
 *
 *     following ─cut→ switched ─→ measuring ─→ decaying ─→ following
 *
 * The new clips' velocity shows only in their second pose. So the first step takes them to stand still, and the second
 * plans the rest of the way again.
 */

import type { Archive } from '../base/archive.ts';
import type { MixerExtension } from '../mixer/extension.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { PoseBlender } from '../mixer/pose-blender.ts';
import type { Step } from '../mixer/step.ts';
import type { WeightedClips } from '../mixer/weighted-clips.ts';
import type { GraphNode } from '../tree/graph-node.ts';
import { isWeightless } from '../values/approx.ts';
import { PoseRows } from './pose-rows.ts';

// The last three poses that were shown, newest first; what the clips last gave; and the gap when it was planned for.
const ROWS = ['shown', 'before', 'earlier', 'target', 'gap', 'gapVelocity'] as const;
// `owed` is the time since `shown`, and the two steps are the times between the three poses.
const CLOCK = ['phase', 'elapsed', 'duration', 'owed', 'step', 'earlierStep'];
const [PHASE, ELAPSED, DURATION, OWED, STEP, EARLIER_STEP] = [0, 1, 2, 3, 4, 5];
const [FOLLOWING, SWITCHED, MEASURING, DECAYING] = [0, 1, 2, 3];

function hasJumped({ items, count }: WeightedClips): boolean {
  for (let i = 0; i < count; i++) if (items[i].seeked && items[i].weight !== 0) return true;
  return false;
}

class Inertia implements MixerExtension {
  readonly #mixer: AnimationMixer;
  readonly #layout: PoseRows;
  readonly #rows: Record<(typeof ROWS)[number] | 'now', Float64Array>;
  readonly #clock = new Float64Array(CLOCK.length);

  constructor(mixer: AnimationMixer) {
    const row = (): Float64Array => new Float64Array(this.#layout.names.length);
    this.#mixer = mixer;
    this.#layout = PoseRows.of(mixer.program);
    this.#rows = {
      now: row(),
      shown: row(),
      before: row(),
      earlier: row(),
      target: row(),
      gap: row(),
      gapVelocity: row(),
    };
    this.reset();
  }

  cut(seconds: number): void {
    const clock = this.#clock;
    if (clock[PHASE] === FOLLOWING) this.#rows.target.set(this.#rows.shown);
    // Another node's switch may still be dying away.
    clock[DURATION] = Math.max(seconds, clock[DURATION] - clock[ELAPSED]);
    clock[ELAPSED] = 0;
    clock[PHASE] = SWITCHED;
  }

  reset(): void {
    this.#clock.fill(0);
    this.#layout.read(this.#mixer.node.instance.store, this.#rows.shown);
  }

  stepped(clips: WeightedClips, pose: PoseBlender, step: Step): void {
    const clock = this.#clock;
    const { now, shown, before, earlier } = this.#rows;
    clock[OWED] += Math.abs(step.delta);
    if (!step.poses) return;
    this.#layout.read(this.#mixer.node.instance.store, now);
    if (clock[PHASE] !== FOLLOWING) this.#smooth(clips, pose);
    if (clock[OWED] > 0) {
      earlier.set(before);
      before.set(shown);
      clock[EARLIER_STEP] = clock[STEP];
      clock[STEP] = clock[OWED];
    }
    shown.set(now);
    clock[OWED] = 0;
  }

  serialize(archive: Archive): void {
    if (!archive.has('inertia')) {
      this.reset();
      return;
    }
    archive.open('inertia');
    archive.numbers(CLOCK, this.#clock);
    for (let i = 0; i < ROWS.length; i++) {
      archive.open(ROWS[i]);
      archive.numbers(this.#layout.names, this.#rows[ROWS[i]]);
      archive.close();
    }
    archive.close();
  }

  #smooth(clips: WeightedClips, { weights, marks }: PoseBlender): void {
    const clock = this.#clock;
    const layout = this.#layout;
    const { now, shown, target, gap, gapVelocity } = this.#rows;
    // Such a mixer leaves some values unwritten, and what the store then has is our own last result.
    if (weights.normalizes || marks.length > 0) layout.replace(now, shown, target);
    if (clock[PHASE] === MEASURING && (clock[OWED] === 0 || hasJumped(clips))) clock[PHASE] = SWITCHED;
    layout.align(now, clock[PHASE] === SWITCHED ? shown : target);
    if (clock[PHASE] !== DECAYING) this.#plan();
    clock[ELAPSED] += clock[OWED];
    const t = Math.min(clock[ELAPSED] / clock[DURATION], 1);
    const gapShare = (1 - t) * (1 - t) * (1 + 2 * t);
    const velocityShare = (1 - t) * (1 - t) * clock[ELAPSED];
    target.set(now);
    for (let i = 0; i < now.length; i++) now[i] += gap[i] * gapShare + gapVelocity[i] * velocityShare;
    layout.normalize(now);
    layout.write(this.#mixer.node.instance.store, now);
    clock[PHASE] = t === 1 ? FOLLOWING : Math.min(clock[PHASE] + 1, DECAYING);
  }

  #plan(): void {
    const clock = this.#clock;
    const { now, shown, before, earlier, target, gap, gapVelocity } = this.#rows;
    const rate = clock[STEP] > 0 ? 1 / clock[STEP] : 0;
    const earlierRate = clock[EARLIER_STEP] > 0 ? 1 / clock[EARLIER_STEP] : 0;
    this.#layout.align(before, shown);
    this.#layout.align(earlier, before);
    for (let i = 0; i < now.length; i++) {
      const velocity = (shown[i] - before[i]) * rate;
      if (clock[PHASE] === MEASURING) {
        gap[i] = shown[i] - target[i];
        gapVelocity[i] = velocity - (now[i] - target[i]) / clock[OWED];
      } else {
        // The slower of the last two steps counts, so that a jump just before the switch is not taken for speed.
        const earlierVelocity = (before[i] - earlier[i]) * earlierRate;
        gap[i] = shown[i] - now[i];
        gapVelocity[i] = Math.abs(velocity) < Math.abs(earlierVelocity) ? velocity : earlierVelocity;
      }
    }
    clock[DURATION] -= clock[ELAPSED];
    clock[ELAPSED] = 0;
  }
}

const createInertia = (mixer: AnimationMixer): Inertia => new Inertia(mixer);

/** A graph node's line to the inertia of each character. A cut waits for the step in which the new child first plays. */
export class Cuts {
  readonly #node: GraphNode;
  readonly #pending: number;

  constructor(node: GraphNode) {
    this.#node = node;
    this.#pending = node.declare('inertia', 0, 'read');
    node.graph.extensions.add(createInertia);
  }

  request(seconds: number): void {
    const { state } = this.#node.evaluation;
    state[this.#pending] = Math.max(state[this.#pending], seconds);
  }

  flush(): void {
    const { state, character } = this.#node.evaluation;
    if (state[this.#pending] > 0 && !isWeightless(this.#node.share)) character.cut(state[this.#pending]);
    state[this.#pending] = 0;
  }
}
