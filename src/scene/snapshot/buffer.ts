import type { Archive } from '../../base/archive.ts';
import { fail } from '../../base/errors.ts';
import { Store } from '../../nodes/store.ts';
import type { Scene } from '../scene.ts';
import { warnOfOmissions } from './nodes.ts';
import { restore, serialize } from './snapshot.ts';

/** Keeps state by position, in arrays that it uses again. The names only show that a scene still has the same shape. */
class BufferArchive implements Archive {
  restores = false;
  readonly #entries: unknown[] = [];
  #numbers = new Float64Array(64);
  #entry = 0;
  #number = 0;

  rewind(restores: boolean): this {
    this.restores = restores;
    this.#entry = this.#number = 0;
    return this;
  }

  has(name: string): boolean {
    return !this.restores || this.#entries[this.#entry] === name;
  }

  open(name: string | number): void {
    this.#expect(name);
  }

  close(): void {
    this.#expect(undefined);
  }

  value<T>(name: string, value: T): T {
    this.#expect(name);
    if (!this.restores) this.#entries[this.#entry] = value;
    return this.#entries[this.#entry++] as T;
  }

  numbers(names: readonly string[], values: Float64Array | Uint8Array | number[]): void {
    const start = this.#number;
    this.#expect(names);
    this.#number += values.length;
    if (this.#number > this.#numbers.length) {
      const old = this.#numbers;
      this.#numbers = new Float64Array(this.#number * 2);
      this.#numbers.set(old);
    }
    const numbers = this.#numbers;
    if (this.restores) for (let i = 0; i < values.length; i++) values[i] = numbers[start + i];
    else for (let i = 0; i < values.length; i++) numbers[start + i] = values[i];
  }

  #expect(name: unknown): void {
    if (!this.restores) this.#entries[this.#entry] = name;
    if (this.#entries[this.#entry++] !== name)
      fail('The graph, clips or extras have changed since the buffer was filled.');
  }
}

/** What a scene goes back to if a restore fails midway. */
const backup = /* @__PURE__ */ new BufferArchive();

/**
 * Room for one snapshot in memory. Filling it again and restoring from it allocate nothing, which suits rollback.
 *
 *     const buffer = scene.snapshot(new SnapshotBuffer());
 *     scene.restore(buffer);
 */
export class SnapshotBuffer {
  readonly #archive = new BufferArchive();
  #values: Store | undefined;
  #actors: readonly string[] = [];

  /** @internal */
  fill(scene: Scene): this {
    const { store, dispatcher } = scene.instance;
    warnOfOmissions(scene.instance);
    serialize(scene, this.#archive.rewind(false));
    if (this.#values?.layout !== store.layout) this.#values = new Store(store.layout, dispatcher);
    this.#values.copy(store);
    this.#actors = scene.actorPaths;
    return this;
  }

  /** @internal */
  restoreTo(scene: Scene): void {
    const values = this.#values;
    if (values?.layout !== scene.instance.store.layout) fail('The buffer is empty, or holds a scene of another asset.');
    serialize(scene, backup.rewind(false));
    restore(scene, this.#actors, this.#archive.rewind(true), values, backup.rewind(true));
  }
}
