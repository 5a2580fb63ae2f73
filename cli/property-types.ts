/** The property paths that each node of a scene has, as TypeScript types. */
import type { AssetJson, NodeJson } from '../src/format/schema.ts';
import type { ValueJson } from '../src/format/value-schema.ts';
import { type DeclaredMember, literal, object, union } from './type-text.ts';

/** The parts of a vector by its length. Four numbers may be a colour, a quaternion or a rectangle. */
const PARTS = new Map([
  [2, [...'xy']],
  [3, [...'xyz']],
  [4, [...'xyzwrgbahsv', 'position', 'position:x', 'position:y', 'size', 'size:x', 'size:y']],
]);

/** Properties that a class makes up as it goes, and that no table of defaults lists. */
const MADE_UP = new Map([
  ['Node', ['metadata/']],
  ['CanvasItem', ['instance_shader_parameters/']],
  ['Control', ['theme_override_']],
  ['AnimationTree', ['parameters/']],
  ['Skeleton3D', ['bones/']],
  ['MeshInstance3D', ['blend_shapes/']],
]);

const startingWith = (prefix: string): string => `\`\${${literal(prefix)}}\${string}\``;

/** The parts of a transform are many, and a resource may be swapped for one of any class, so neither is checked. */
function pathsOf([name, value]: [string, ValueJson]): string[] {
  if (typeof value !== 'object') return [literal(name)];
  const parts = Array.isArray(value) ? PARTS.get(value.length) : undefined;
  return [
    literal(name),
    parts ? `\`\${${literal(name)}}:\${${union(parts.map(literal))}}\`` : startingWith(`${name}:`),
  ];
}

export class PropertyTypes {
  readonly #classes: Map<string, NonNullable<AssetJson['classes']>[string]>;
  readonly #nodes: Map<string, NodeJson>;

  constructor({ classes = {}, nodes = [] }: AssetJson) {
    this.#classes = new Map(Object.entries(classes));
    this.#nodes = new Map(nodes.map((node) => [node.path, node]));
  }

  /** The members of `ClassProperties`, to which the nodes' types refer. Each class lists what it adds to its parent. */
  ofClasses(): string {
    const used = new Set([...this.#nodes.values()].flatMap(({ type }) => this.#lineage(type)));
    const members = [...used].map((name): DeclaredMember => {
      const listed = Object.entries(this.#classes.get(name)?.defaults ?? {}).flatMap(pathsOf);
      return [literal(name), union([...listed, ...(MADE_UP.get(name) ?? []).map(startingWith)])];
    });
    return object(members);
  }

  ofNode(path: string): string {
    const { type = '', properties = {} } = this.#nodes.get(path) ?? {};
    const lineage = this.#lineage(type);
    if (lineage.length === 0) return 'string';
    const isInherited = (name: string): boolean =>
      lineage.some((own) => Object.hasOwn(this.#classes.get(own)?.defaults ?? {}, name));
    const added = Object.entries(properties).filter(([name]) => !isInherited(name));
    return union([`ClassProperties[${union(lineage.map(literal))}]`, ...added.flatMap(pathsOf)]);
  }

  #lineage(type: string | undefined): string[] {
    const own = type === undefined ? undefined : this.#classes.get(type);
    return type !== undefined && own ? [type, ...this.#lineage(own.extends)] : [];
  }
}
