import type { SceneInstance } from '../nodes/instance.ts';
import type { Lanes } from '../values/lanes.ts';
import type { Value } from '../values/value.ts';

/** Numbers in a scene's store that no setter guards. */
export interface StoredNumbers {
  readonly instance: SceneInstance;
  readonly slotId: number;
  readonly offset: number;
}

/** Where a tweener's values go: a node's property, an object's field, or a function. */
export interface TweenTarget {
  /** Whether its node has been freed. */
  readonly isGone: boolean;
  /** Finds the property again, since a resource on the way to it may have been swapped. */
  locate?(): void;
  get(): Value;
  set(value: Value): void;
  /** A way to read that allocates nothing. It fills `out`, or returns false where `get` is needed. */
  getNumbers?(out: number[]): boolean;
  /** The same for writing. */
  setNumbers?(lanes: Lanes): boolean;
  /** Where the value lies, if it is `count` numbers that may be written in place. */
  findStored?(count: number): StoredNumbers | undefined;
  notifyWatchers?(): void;
}
