import type { Drawing } from '../render/drawing.ts';
import { type Influences, RUN } from './influences.ts';
import type { SkinBinding } from './skin.ts';

/** How many numbers a vertex has in Pixi's default batches. The first two are its position. */
const BATCH_STRIDE = 6;

/** By the first of its bindings, the latest that was made. The copies in a crowd then all read one, which stays in cache. */
const latest = new WeakMap<SkinBinding, BatchedSkin>();

function offsetOf(drawings: readonly Drawing[], index: number): number {
  return drawings[index].element._attributeStart - drawings[0].element._attributeStart;
}

/** The polygons of one skeleton, joined into one list for where they lie in a batch, counting from the first of them. */
export class BatchedSkin implements Influences {
  readonly runs: Int32Array;
  readonly vertices: Int32Array;
  readonly terms: Float64Array;
  readonly bindings: readonly SkinBinding[];
  /** How far the furthest vertex is from a bone that moves it. */
  reach = 0.5;
  readonly #offsets: readonly number[];
  /** The sum of the bindings' revisions when their terms were copied. */
  #revision = 0;

  static of(bindings: readonly SkinBinding[], drawings: readonly Drawing[], own: BatchedSkin | undefined): BatchedSkin {
    const known = own?.fits(bindings, drawings) ? own : latest.get(bindings[0]);
    const skin = known?.fits(bindings, drawings) ? known : new BatchedSkin(bindings, drawings);
    latest.set(bindings[0], skin);
    skin.#copyTerms();
    return skin;
  }

  constructor(bindings: readonly SkinBinding[], drawings: readonly Drawing[]) {
    const runs: number[] = [];
    const vertices: number[] = [];
    this.bindings = [...bindings];
    this.#offsets = bindings.map((_, i) => offsetOf(drawings, i));
    for (const [i, binding] of bindings.entries()) {
      for (const [at, number] of binding.runs.entries()) runs.push(at % RUN === 1 ? number + vertices.length : number);
      for (const at of binding.vertices) vertices.push(this.#offsets[i] + (at / 2) * BATCH_STRIDE);
    }
    this.runs = Int32Array.from(runs);
    this.vertices = Int32Array.from(vertices);
    this.terms = new Float64Array(vertices.length * 3);
  }

  fits(bindings: readonly SkinBinding[], drawings: readonly Drawing[]): boolean {
    for (let i = 0; i < bindings.length; i++)
      if (bindings[i] !== this.bindings[i] || offsetOf(drawings, i) !== this.#offsets[i]) return false;
    return bindings.length === this.bindings.length;
  }

  #copyTerms(): void {
    const { bindings } = this;
    let revision = 0;
    for (let i = 0; i < bindings.length; i++) revision += bindings[i].revision;
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.reach = 0;
    for (let i = 0, at = 0; i < bindings.length; at += bindings[i++].terms.length) {
      this.terms.set(bindings[i].terms, at);
      this.reach = Math.max(this.reach, bindings[i].reach);
    }
  }
}
