import type { NodeClass } from './node-class.ts';
import { processModeOf, runsWhile } from './process-mode.ts';
import type { SceneNode } from './scene-node.ts';

/** The hooks of a class that take nothing but `self`. */
export type Hook = 'ready' | 'settle' | 'afterFrame' | 'enter' | 'exit' | 'restored' | 'dispose';

/** More than any `process_priority`. */
const BEYOND_PRIORITIES = 2 ** 32;

/** One class at work on one node. */
export class Behaviour {
  /** The name of the extra that brought the class. It is empty for an actor. */
  declare readonly extra: string;
  declare readonly nodeClass: NodeClass<unknown>;
  declare readonly node: SceneNode;
  declare readonly self: unknown;
  /** Set as a step begins that it wants, and cleared if the node leaves the tree before its turn. */
  isDue = false;
  // Read from the node's properties when they change, so that a frame looks nothing up.
  priority = 0;
  physicsPriority = 0;
  #mode = 0;

  constructor(extra: string, nodeClass: NodeClass<unknown>, node: SceneNode, self: unknown) {
    this.extra = extra;
    this.nodeClass = nodeClass;
    this.node = node;
    this.self = self;
  }

  /** An actor has no place in the tree. It follows the scene's other mixers, and what reads the pose follows it. */
  readScheduling(): void {
    const { node, self } = this;
    const { store, scene } = node.instance;
    const tier = scene.actorPaths.length === 0 || self === node.driver ? 0 : this.extra ? 2 : 1;
    this.#mode = processModeOf(node);
    this.priority = Number(store.peek(node.data, 'process_priority') ?? 0) + tier * BEYOND_PRIORITIES;
    this.physicsPriority = Number(store.peek(node.data, 'process_physics_priority') ?? 0);
  }

  process(delta: number, paused: boolean): void {
    const { rate, dispatcher } = this.node.instance;
    if (!this.isDue || !runsWhile(this.#mode, paused) || rate?.isDue === false) return;
    try {
      this.nodeClass.process?.(this.self, rate ? rate.delta : delta);
    } catch (error) {
      dispatcher.postpone(error);
    }
  }

  /** A class may be the game's own, so what it throws is held like a listener's error. */
  notify(hook: Hook): unknown {
    try {
      return this.nodeClass[hook]?.(this.self);
    } catch (error) {
      return this.node.dispatcher.postpone(error);
    }
  }
}

/** Whether nodes of the class need a `Behaviour`. Accessors and methods work without one. */
export function isActive(nodeClass: NodeClass<unknown>): boolean {
  return Object.values(nodeClass).some((member) => typeof member === 'function');
}
