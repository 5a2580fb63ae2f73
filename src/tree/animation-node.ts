import { Editable } from '../base/editable.ts';
import { fail } from '../base/errors.ts';
import type { GraphNode, Processor } from './graph-node.ts';

/** Names become parts of parameter paths. */
export function checkName(name: string, isTaken: boolean): void {
  if (!name || name.includes('/')) fail(`"${name}" cannot name a node: a name is not empty, and has no "/".`);
  if (isTaken) fail(`There is already a node "${name}".`);
}

/**
 * The description of a graph node: Godot's AnimationNode, with its members in camelCase. It holds no character's state,
 * and an edit reaches every character that plays it.
 */
export abstract class AnimationNode extends Editable {
  static readonly FILTER_IGNORE = 0;
  static readonly FILTER_PASS = 1;
  static readonly FILTER_STOP = 2;
  static readonly FILTER_BLEND = 3;

  /** @internal */
  declare readonly inputNames: string[];
  #filterEnabled = false;
  readonly #filters = new Set<string>();

  constructor(inputs: readonly string[] = []) {
    super();
    this.inputNames = [...inputs];
  }

  get filterEnabled(): boolean {
    return this.#filterEnabled;
  }

  set filterEnabled(enabled: boolean) {
    this.#filterEnabled = enabled;
    this.changed();
  }

  /** The track paths that the filter names, as in `Skeleton3D:spine` or `Arm:rotation`. */
  get filters(): readonly string[] {
    return [...this.#filters];
  }

  set filters(paths: readonly string[]) {
    this.#filters.clear();
    for (const path of paths) this.#filters.add(path);
    this.changed();
  }

  setFilterPath(path: string, enable: boolean): void {
    this.#filters[enable ? 'add' : 'delete'](path);
    this.changed();
  }

  isPathFiltered(path: string): boolean {
    return this.#filters.has(path);
  }

  getInputCount(): number {
    return this.inputNames.length;
  }

  getInputName(input: number): string {
    return this.inputNames[input] ?? fail(`The node has no input ${input}.`);
  }

  findInput(name: string): number {
    return this.inputNames.indexOf(name);
  }

  /** @internal Declares the node's slots, and compiles its children. */
  abstract compile(node: GraphNode): Processor;
}

/** A node with inputs that may weigh nothing. */
export abstract class AnimationNodeSync extends AnimationNode {
  /** Whether such an input goes on keeping time. */
  sync = false;
}
