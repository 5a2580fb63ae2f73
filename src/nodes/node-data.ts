import { ObjectData } from '../values/value.ts';

export interface BonePose {
  readonly position: readonly number[];
  readonly rotation: readonly number[];
  readonly scale: readonly number[];
}

export interface Bone {
  readonly name: string;
  /** An index, or -1. */
  readonly parent: number;
  readonly rest: BonePose;
}

/** A node of an asset. Its `path` leads from the root, which is `.`. */
export class NodeData extends ObjectData {
  /** Its place in tree order. */
  index = 0;
  /** The index of the last node below it, or its own. */
  lastDescendant = 0;
  name = '.';
  /** Its class, then that one's ancestors. */
  lineage: readonly string[] = [];
  groups: readonly string[] = [];
  parent: NodeData | undefined;
  owner: NodeData | undefined;
  readonly children: Map<string, NodeData> = new Map();
  /** The nodes that this one owns and that `%Name` finds. */
  readonly uniqueNodes: Map<string, NodeData> = new Map();
  /** A bone's pose is in the properties `bones/<index>/position`, `rotation` and `scale`. */
  bones: readonly Bone[] = [];
  blendShapes: readonly string[] = [];

  /** Follows a path such as `../Body/%Hand`. What comes after a colon is ignored. */
  find(path: string): NodeData | undefined {
    let node: NodeData | undefined = path.startsWith('/') ? undefined : this;
    for (const name of path.split(':')[0].split('/')) if (node) node = node.#step(name);
    return node;
  }

  /** Whether it is that node, or lies below it. */
  isUnder(other: NodeData): boolean {
    return this === other || !!this.parent?.isUnder(other);
  }

  #step(name: string): NodeData | undefined {
    if (name === '.' || name === '') return this;
    if (name === '..') return this.parent;
    if (name[0] !== '%') return this.children.get(name);
    return this.uniqueNodes.get(name.slice(1)) ?? this.owner?.uniqueNodes.get(name.slice(1));
  }

  findBone(name: string): number {
    return this.bones.findIndex((bone) => bone.name === name);
  }
}
