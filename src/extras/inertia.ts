import type { Tape } from '../base/tape.ts';
import type { MixerExtension } from '../mixer/extension.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { Pose } from '../mixer/pose.ts';
import type { Program } from '../mixer/program.ts';
import type { WeightedClips } from '../mixer/weighted-clips.ts';
import { angleBetween } from '../values/wrap.ts';

/** A value that can be smoothed. `offset` is its place in the store, and `lane` in the rows here. */
interface Span {
  readonly offset: number;
  readonly lane: number;
  readonly size: number;
  readonly isAngle: boolean;
  readonly isRotation: boolean;
}

// A row has a number for each lane: what was last shown and how fast it moved, what the clips last gave, and how far
// and how fast the two were apart at the switch.
const ROWS = ['shown', 'velocity', 'target', 'gap', 'gapVelocity'] as const;
const CLOCK = ['phase', 'elapsed', 'duration', 'owed'];
const [PHASE, ELAPSED, DURATION, OWED] = [0, 1, 2, 3];

// The new clips' velocity shows only in their second pose. Until then the old motion coasts.
const UNSEEN = 0;
const FOLLOWING = 1;
const SWITCHED = 2;
const MEASURING = 3;
const DECAYING = 4;

interface Layout {
  readonly spans: readonly Span[];
  readonly names: readonly string[];
}

const layouts = /* @__PURE__ */ new WeakMap<Program, Layout>();

function layOut(program: Program): Layout {
  const spans: Span[] = [];
  const names: string[] = [];
  for (const { channel, type, rest, rootPart, isAngle, target, names: properties } of program.bindings) {
    const { offset } = channel.outlet;
    if (offset < 0 || rootPart || type?.rounds !== 'no') continue;
    spans.push({ offset, lane: names.length, size: rest.length, isAngle, isRotation: type.form === 'quaternion' });
    names.push(...rest.map((_, i) => `${target.path} ${properties[0]} ${i}`));
  }
  return { spans, names };
}

/** Hides the jump of a switch with no fade: it adds the gap to the new pose, and closes it along a cubic. */
export class Inertia implements MixerExtension {
  readonly #mixer: AnimationMixer;
  readonly #layout: Layout;
  readonly #rows: Record<(typeof ROWS)[number], Float64Array>;
  readonly #clock = new Float64Array(CLOCK.length);

  constructor(mixer: AnimationMixer) {
    const { program } = mixer;
    const layout = layouts.get(program) ?? layOut(program);
    const row = (): Float64Array => new Float64Array(layout.names.length);
    layouts.set(program, layout);
    this.#mixer = mixer;
    this.#layout = layout;
    this.#rows = { shown: row(), velocity: row(), target: row(), gap: row(), gapVelocity: row() };
  }

  cut(seconds: number): void {
    const clock = this.#clock;
    if (clock[PHASE] === UNSEEN) return;
    clock[PHASE] = SWITCHED;
    clock[DURATION] = seconds;
  }

  reset(): void {
    this.#clock.fill(0);
  }

  stepped(_clips: WeightedClips, _pose: Pose, posed: boolean): void {
    const clock = this.#clock;
    clock[OWED] += Math.abs(this.#mixer.delta);
    if (!posed) return;
    const { numbers } = this.#mixer.node.stage.store;
    const { spans } = this.#layout;
    if (clock[PHASE] === DECAYING) clock[ELAPSED] += clock[OWED];
    if (clock[PHASE] === DECAYING && clock[ELAPSED] >= clock[DURATION]) clock[PHASE] = FOLLOWING;
    for (let i = 0; i < spans.length; i++) {
      this.#align(spans[i], numbers);
      this.#smooth(spans[i], numbers);
    }
    if (clock[PHASE] === UNSEEN || clock[PHASE] === SWITCHED) clock[PHASE]++;
    else if (clock[PHASE] === MEASURING && clock[OWED] > 0) clock[PHASE] = DECAYING;
    if (clock[PHASE] === MEASURING) clock[ELAPSED] = 0;
    clock[OWED] = 0;
  }

  transfer(tape: Tape): void {
    tape.open('inertia');
    tape.numbers(CLOCK, this.#clock);
    for (let i = 0; i < ROWS.length; i++) {
      tape.open(ROWS[i]);
      tape.numbers(this.#layout.names, this.#rows[ROWS[i]]);
      tape.close();
    }
    tape.close();
  }

  /** Spells the new value so that it lies near the last: an angle may be whole turns away, and a quaternion negated. */
  #align({ offset, lane, size, isAngle, isRotation }: Span, numbers: Float64Array): void {
    const { shown, target } = this.#rows;
    const phase = this.#clock[PHASE];
    let isUntouched = phase > SWITCHED;
    for (let i = 0; i < size; i++) isUntouched &&= numbers[offset + i] === shown[lane + i];
    // No clip wrote it in this step, so what the store has is our own last result.
    for (let i = 0; isUntouched && i < size; i++) numbers[offset + i] = target[lane + i];
    if (phase <= FOLLOWING) return;
    const last = phase === SWITCHED ? shown : target;
    if (isAngle) numbers[offset] = last[lane] + angleBetween(last[lane], numbers[offset]);
    let cosine = 0;
    for (let i = 0; isRotation && i < size; i++) cosine += numbers[offset + i] * last[lane + i];
    for (let i = 0; cosine < 0 && i < size; i++) numbers[offset + i] *= -1;
  }

  #smooth({ offset, lane, size, isAngle, isRotation }: Span, numbers: Float64Array): void {
    const { shown, velocity, target, gap, gapVelocity } = this.#rows;
    const clock = this.#clock;
    const phase = clock[PHASE];
    const delta = clock[OWED];
    const t = clock[ELAPSED] / clock[DURATION];
    let square = 0;
    let cosine = 0;
    for (let i = 0; i < size; i++) {
      const at = lane + i;
      const raw = numbers[offset + i];
      let value = raw;
      if (phase === DECAYING) value += (1 - t) * (1 - t) * (gap[at] * (1 + 2 * t) + gapVelocity[at] * clock[ELAPSED]);
      else if (phase > FOLLOWING) value = shown[at] + velocity[at] * delta;
      if (phase === MEASURING && delta > 0) {
        gap[at] = value - raw;
        gapVelocity[at] = velocity[at] - (raw - target[at]) / delta;
      }
      target[at] = raw;
      numbers[offset + i] = value;
      square += value * value;
      cosine += value * shown[at];
    }
    const scale = isRotation && phase > FOLLOWING && square > 0 ? 1 / Math.sqrt(square) : 1;
    const side = isRotation && cosine < 0 ? -1 : 1;
    for (let i = 0; i < size; i++) {
      const value = numbers[offset + i] * scale;
      const last = shown[lane + i] * side;
      if (delta > 0)
        velocity[lane + i] = phase === UNSEEN ? 0 : (isAngle ? angleBetween(last, value) : value - last) / delta;
      shown[lane + i] = numbers[offset + i] = value;
    }
  }
}
