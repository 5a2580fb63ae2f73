import type { Slot } from './layout.ts';
import type { Accessor, Extra, NodeClass, NodeMethod, UnitAlias } from './node-class.ts';
import { NodeData } from './node-data.ts';

type AnyClass = NodeClass<unknown>;

/** A property that a class takes care of. */
export interface ClassProperty extends Accessor<unknown>, Partial<UnitAlias> {
  readonly nodeClass: AnyClass;
}

function ownEntry<Entry>(table: Readonly<Record<string, Entry>> | undefined, name: string): Entry | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Looks up what a list of extras makes of an asset's nodes. Copies with the same extras share one. */
export class ClassTable {
  declare readonly extras: readonly Extra[];
  readonly #byLineage = new Map<readonly string[], readonly AnyClass[]>();
  /** By slot id. `null` stands for a plain property. */
  readonly #bySlot: (ClassProperty | null)[] = [];
  readonly #extended = new WeakMap<Extra, ClassTable>();

  constructor(extras: readonly Extra[] = []) {
    this.extras = extras;
  }

  with(extra: Extra): ClassTable {
    if (!this.#extended.has(extra)) this.#extended.set(extra, new ClassTable([...this.extras, extra]));
    return this.#extended.get(extra) as ClassTable;
  }

  /** The most derived class comes first, and among classes of one name the latest. */
  classesOf({ lineage }: NodeData): readonly AnyClass[] {
    let classes = this.#byLineage.get(lineage);
    if (!classes) {
      const all = this.extras.flatMap((extra) => extra.classes ?? []).reverse();
      classes = lineage.flatMap((name) => all.filter((nodeClass) => nodeClass.name === name));
      this.#byLineage.set(lineage, classes);
    }
    return classes;
  }

  property(node: NodeData, name: string): ClassProperty | undefined {
    const nodeClass = this.classesOf(node).find(({ properties }) => ownEntry(properties, name));
    return nodeClass && { nodeClass, ...nodeClass.properties?.[name] };
  }

  propertyAt({ id, owner, name }: Slot): ClassProperty | null {
    if (this.#bySlot[id] === undefined)
      this.#bySlot[id] = (owner instanceof NodeData && this.property(owner, name)) || null;
    return this.#bySlot[id];
  }

  method(node: NodeData, name: string): [AnyClass, NodeMethod<unknown>] | undefined {
    const nodeClass = this.classesOf(node).find(({ methods }) => ownEntry(methods, name));
    return nodeClass?.methods && [nodeClass, nodeClass.methods[name]];
  }

  emits(node: NodeData, signal: string): boolean {
    return this.classesOf(node).some(({ signals }) => signals?.includes(signal));
  }
}
