import { NEAREST } from '../clip/track-data.ts';
import type { Program } from '../mixer/program.ts';
import { type Store, WRITTEN } from '../nodes/store.ts';
import { TAU } from '../values/wrap.ts';

/** One value: `offset` is its place in the store, and `lane` in a row. */
interface RowValue {
  readonly slotId: number;
  readonly offset: number;
  readonly lane: number;
  readonly size: number;
}

const known = /* @__PURE__ */ new WeakMap<Program, PoseRows>();

/** Lays a program's smooth values out as a row of numbers, so that whole poses can be subtracted. */
export class PoseRows {
  /** One for each lane. */
  readonly names: string[] = [];
  readonly #offsets: number[] = [];
  readonly #spans: RowValue[] = [];
  readonly #angles: number[] = [];
  readonly #rotations: number[] = [];

  static of(program: Program): PoseRows {
    const rows = known.get(program) ?? new PoseRows(program);
    known.set(program, rows);
    return rows;
  }

  constructor({ bindings, clips, targets }: Program) {
    const tracks = [...clips].flatMap(([name, { animation }]) => (name === 'RESET' ? [] : animation.tracks));
    // A value that is keyed in steps, such as a flip of `scale:x`, is meant to jump.
    const stepped = tracks.filter((track) => track.isDiscrete || (track.interpolation === NEAREST && track.times[1]));
    const jumping = new Set(stepped.map((track) => targets.find(track)));
    for (const { channel, type, rest, rootPart, isAngle, target, names } of bindings) {
      const { offset, slotId } = channel.writer;
      const lane = this.names.length;
      if (offset < 0 || rootPart || type?.rounds !== 'no' || jumping.has(target)) continue;
      this.#spans.push({ slotId, offset, lane, size: rest.length });
      if (isAngle && rest.length === 1) this.#angles.push(lane);
      if (type.form === 'quaternion') this.#rotations.push(lane);
      this.names.push(...rest.map((_, i) => `${target.path} ${names[0]} ${i}`));
      this.#offsets.push(...rest.map((_, i) => offset + i));
    }
  }

  read({ numbers }: Store, row: Float64Array): void {
    const offsets = this.#offsets;
    for (let lane = 0; lane < offsets.length; lane++) row[lane] = numbers[offsets[lane]];
  }

  write({ numbers, flags }: Store, row: Float64Array): void {
    const spans = this.#spans;
    for (let i = 0; i < spans.length; i++) {
      const { slotId, offset, lane, size } = spans[i];
      for (let j = 0; j < size; j++) {
        if (numbers[offset + j] !== row[lane + j]) flags[slotId] = WRITTEN;
        numbers[offset + j] = row[lane + j];
      }
    }
  }

  /** Gives each value of `row` that is the same in `match` the one that `replacement` has. */
  replace(row: Float64Array, match: Float64Array, replacement: Float64Array): void {
    const spans = this.#spans;
    for (let i = 0; i < spans.length; i++) {
      const { lane, size } = spans[i];
      let isSame = true;
      for (let at = lane; at < lane + size; at++) isSame &&= row[at] === match[at];
      for (let at = lane; isSame && at < lane + size; at++) row[at] = replacement[at];
    }
  }

  /** Spells the same pose so that it lies near another: an angle may be whole turns away, and a quaternion negated. */
  align(row: Float64Array, near: Float64Array): void {
    const angles = this.#angles;
    const rotations = this.#rotations;
    for (let i = 0; i < angles.length; i++) {
      const at = angles[i];
      row[at] -= TAU * Math.round((row[at] - near[at]) / TAU);
    }
    for (let i = 0; i < rotations.length; i++) {
      const lane = rotations[i];
      let cosine = 0;
      for (let at = lane; at < lane + 4; at++) cosine += row[at] * near[at];
      for (let at = lane; cosine < 0 && at < lane + 4; at++) row[at] *= -1;
    }
  }

  normalize(row: Float64Array): void {
    const rotations = this.#rotations;
    for (let i = 0; i < rotations.length; i++) {
      const lane = rotations[i];
      let square = 0;
      for (let at = lane; at < lane + 4; at++) square += row[at] * row[at];
      for (let at = lane; square > 0 && at < lane + 4; at++) row[at] /= Math.sqrt(square);
    }
  }
}
