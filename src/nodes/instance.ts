import { Dispatcher } from '../base/dispatcher.ts';
import { UnknownNameError } from '../base/errors.ts';
import { Layout, type Slot } from './layout.ts';
import type { NodeData } from './node-data.ts';
import { SceneNode } from './scene-node.ts';
import { Store } from './store.ts';

/** What every copy of an asset shares. */
export class SceneTemplate {
  /** In tree order, the root first. */
  readonly nodes: readonly NodeData[];
  readonly layout: Layout = new Layout();
  readonly warnings: Set<string> = new Set();
  readonly #onWarning: (message: string) => void;

  constructor(nodes: readonly NodeData[], onWarning: (message: string) => void) {
    this.nodes = nodes;
    this.#onWarning = onWarning;
  }

  /** Says each thing once, however many copies meet it. */
  warn(message: string): void {
    if (this.warnings.has(message)) return;
    this.warnings.add(message);
    this.#onWarning(message);
  }

  /** Throws if there is no such node. */
  find(from: NodeData | undefined, path: string): NodeData {
    const node = path.includes(':') ? undefined : from?.find(path);
    if (node) return node;
    throw new UnknownNameError(
      'node',
      path,
      this.nodes.map((known) => known.path),
    );
  }
}

/** Keeps properties such as `rotation_degrees` in step with those that they stand for. */
export interface AliasResolver {
  /** Passes on what has been written to any alias. */
  apply(): void;
  /** Brings a slot up to date before the game reads it. */
  prepare(slot: Slot): void;
  /** Brings those that the game has read up to date, at the end of a frame. */
  finish(): void;
}

/** The nodes of one copy: what its mixers and behaviours work on. */
export class SceneInstance {
  readonly template: SceneTemplate;
  readonly dispatcher: Dispatcher = new Dispatcher();
  readonly store: Store;
  /** By `NodeData.index`. A node is made when it is first asked for. */
  readonly created: (SceneNode | undefined)[] = [];
  aliases: AliasResolver | undefined;

  constructor(template: SceneTemplate) {
    this.template = template;
    this.store = new Store(template.layout, this.dispatcher);
  }

  node(data: NodeData): SceneNode {
    this.created[data.index] ??= new SceneNode(this, data);
    return this.created[data.index] as SceneNode;
  }
}
