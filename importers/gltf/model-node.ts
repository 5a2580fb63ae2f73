import type { StoredNode, StoredProperties } from '../resource.ts';
import { UniqueNames } from './names.ts';

/** A node of the scene being made. Paths are worked out last, since import hints rename and move nodes. */
export class ModelNode {
  type: string;
  name: string;
  properties: StoredProperties = new Map();
  parent: ModelNode | undefined;
  readonly children = new Set<ModelNode>();
  readonly #childNames = new UniqueNames();

  constructor(type: string, name = type) {
    this.type = type;
    this.name = name;
  }

  /** Adds a child, numbered if its name is taken, and returns it. */
  add(child: ModelNode): ModelNode {
    child.parent = this;
    child.name = this.#childNames.take(child.name);
    this.children.add(child);
    return child;
  }

  rename(name: string): void {
    if (name && name !== this.name) this.name = this.parent ? this.parent.#childNames.take(name) : name;
  }

  remove(): void {
    this.parent?.children.delete(this);
    this.parent = undefined;
  }

  /** `undefined` for a node that is no longer in the scene. */
  pathFrom(root: ModelNode): string | undefined {
    if (this === root) return '.';
    const above = this.parent?.pathFrom(root);
    return above && (above === '.' ? this.name : `${above}/${this.name}`);
  }

  /** This node, then its descendants in tree order. */
  flatten(): ModelNode[] {
    return [this, ...[...this.children].flatMap((child) => child.flatten())];
  }

  toSceneNodes(): StoredNode[] {
    return this.flatten().map(({ name, type, properties, parent }) =>
      parent ? { name, type, properties, parent: parent.pathFrom(this) } : { name, type, properties },
    );
  }
}
