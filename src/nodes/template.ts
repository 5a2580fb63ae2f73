import type { Value } from '../values/value.ts';
import { isActive } from './behaviour.ts';
import { ClassTable } from './class-table.ts';
import { Layout } from './layout.ts';
import type { Extra, NodeClass } from './node-class.ts';
import type { NodeData } from './node-data.ts';

/** What every copy of an asset shares. */
export class SceneTemplate {
  /** In tree order, the root first. */
  declare readonly nodes: readonly NodeData[];
  /** What the file calls its root. */
  declare readonly rootName: string;
  /** The project's settings that are not at their default, by Godot's names. */
  declare readonly settings: ReadonlyMap<string, Value>;
  readonly layout: Layout = new Layout();
  /** The table of a copy that has no extras yet. */
  readonly classes: ClassTable = new ClassTable();
  readonly warnings: Set<string> = new Set();
  readonly #onWarning: (message: string) => void;
  readonly #members = new WeakMap<Extra, readonly (readonly [NodeData, NodeClass<unknown>])[]>();

  constructor(
    nodes: readonly NodeData[],
    rootName: string,
    settings: ReadonlyMap<string, Value>,
    onWarning: (message: string) => void,
  ) {
    this.nodes = nodes;
    this.rootName = rootName;
    this.settings = settings;
    this.#onWarning = onWarning;
  }

  /** Says each thing once, however many copies meet it. */
  warn(message: string): void {
    if (this.warnings.has(message)) return;
    this.warnings.add(message);
    this.#onWarning(message);
  }

  /** The nodes that the extra makes a behaviour for, in tree order, each with the class. */
  membersOf(extra: Extra): readonly (readonly [NodeData, NodeClass<unknown>])[] {
    let members = this.#members.get(extra);
    if (!members) {
      const classes = extra.classes?.filter(isActive) ?? [];
      members = this.nodes.flatMap((node) =>
        classes.filter(({ name }) => node.lineage.includes(name)).map((nodeClass) => [node, nodeClass] as const),
      );
      this.#members.set(extra, members);
    }
    return members;
  }
}
