import { findMember, spellings } from '../base/members.ts';
import type { Value } from '../values/value.ts';
import type { SceneNode } from './scene-node.ts';

export type Handler = (...args: never[]) => unknown;
export type Receiver = (...args: Value[]) => unknown;

const spelled = new Map<string, string[]>();

/** What stands for a node's GDScript: an object of the game's, and functions that it has registered by name. */
export class NodeScript {
  object: Record<string, unknown> | undefined;
  readonly handlers: Map<string, Handler> = new Map();
  #unbind: (() => void) | undefined;

  /** The object's own name for one of the script's members, if it has that. */
  keyOf(name: string): string | undefined {
    if (!spelled.has(name)) spelled.set(name, spellings(name));
    return this.object && findMember(this.object, spelled.get(name) as string[]);
  }

  bind(node: SceneNode, object: object): () => void {
    const { data } = node;
    const { store } = node.instance;
    this.#unbind?.();
    const unwatch = store.watchOwner(data, (slot) => {
      const key = data.engineClass?.defaults.has(slot.name) ? undefined : this.keyOf(slot.name);
      if (key !== undefined) (object as Record<string, unknown>)[key] = store.read(slot.whole);
    });
    const unbind = (): void => {
      unwatch();
      if (this.#unbind === unbind) this.object = this.#unbind = undefined;
    };
    this.object = object as Record<string, unknown>;
    this.#unbind = unbind;
    return unbind;
  }

  handle(method: string, handler: Handler): () => void {
    this.handlers.set(method, handler);
    return () => {
      if (this.handlers.get(method) === handler) this.handlers.delete(method);
    };
  }

  method(name: string): Receiver | undefined {
    const key = this.keyOf(name);
    const member = key !== undefined && this.object?.[key];
    return (typeof member === 'function' ? member.bind(this.object) : this.handlers.get(name)) as never;
  }
}
