import type { Archive } from '../base/archive.ts';
import type { Value } from '../values/value.ts';
import type { SceneNode } from './scene-node.ts';

/** The two steps of a frame. Physics comes first. */
export type ProcessPhase = 'physics' | 'idle';

/** A property's getter and setter. Where one is left out, the value is read or stored as it is. */
export interface Accessor<Self> {
  get?(self: Self): Value;
  /** Runs for every write, by a track, a tween or the game. Nothing is stored unless it calls `node.setStored`. */
  set?(self: Self, value: Value): void;
}

/** A number that is a stored one in another unit: `rotation_degrees` is `{ of: 'rotation', unit: Math.PI / 180 }`. */
export interface UnitAlias {
  readonly of: string;
  readonly unit: number;
}

/** Written as a method, so that an implementation may name narrower types for its arguments. */
export type NodeMethod<Self> = { method(self: Self, ...args: Value[]): unknown }['method'];

/**
 * What the nodes of one Godot class do, and those of its subclasses. Every member is given `self`, which is what `create`
 * made for the node, or else the node itself. Where two classes have the same property or method, the subclass's counts.
 *
 *     const spinner: NodeClass = {
 *       name: 'Marker2D',
 *       process: (node, delta) => node.set('rotation', node.get<number>('rotation') + delta),
 *     };
 *     asset.instantiate({ use: [{ name: 'spinners', classes: [spinner] }] });
 */
export interface NodeClass<Self = SceneNode> {
  /** Godot's name for the class. */
  readonly name: string;
  /** Makes one node's state. Parents come first. Return nothing to leave that node without this class. */
  create?(node: SceneNode): Self | undefined;
  readonly properties?: Readonly<Record<string, Accessor<Self> | UnitAlias>>;
  /** What method keys, connections and `node.call` reach, unless the game handles that name itself. */
  readonly methods?: Readonly<Record<string, NodeMethod<Self>>>;
  /** The signals that it emits, with `node.emitSignal`. */
  readonly signals?: readonly string[];
  /** Runs once, when all of the scene's nodes have been created. Children come first. */
  ready?(self: Self): void;
  /** The step in which `process` should run now, or none. It is asked as each step begins. The default is `idle`. */
  phase?(self: Self): ProcessPhase | undefined;
  /** Takes one step, in the order of priority and of the tree, unless the node is paused. */
  process?(self: Self, delta: number): void;
  /**
   * Catches up with what others have moved. It runs between the parts of every frame, paused or not, so keep it cheap.
   * Return true if it has moved something itself, and all get another turn.
   */
  settle?(self: Self): unknown;
  /** Runs when all else in a frame is done, paused or not. This is where Godot's renderer would see the node. */
  afterFrame?(self: Self): void;
  /** The node has joined another tree, with its scene. */
  enter?(self: Self): void;
  /** The node is about to leave its tree: it is being freed, removed or moved. */
  exit?(self: Self): void;
  /** Saves or restores, for a snapshot, the state that is not in stored properties. */
  serialize?(self: Self, archive: Archive): void;
  /** A snapshot has replaced the scene's stored properties, without calling any setter. */
  restored?(self: Self): void;
  /** The scene has been disposed. */
  dispose?(self: Self): void;
}

/** Classes that a scene runs only when it is asked to, as in `instantiate({ use: [ik2d] })`. */
export interface Extra {
  /** A scene takes one extra of each name. It is also where the state of its classes goes in a snapshot. */
  readonly name: string;
  readonly classes?: readonly NodeClass<unknown>[];
}
