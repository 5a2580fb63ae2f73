/**
 * The one model that every reader gives, whether the file was text, binary or glTF. It is a file's content as
 * stored: references are not followed, and no default is filled in.
 */

/** The fixed-size types, with how many numbers each holds. */
export const TUPLE_SIZES = {
  Vector2: 2,
  Vector2i: 2,
  Vector3: 3,
  Vector3i: 3,
  Vector4: 4,
  Vector4i: 4,
  Rect2: 4,
  Rect2i: 4,
  Color: 4,
  Plane: 4,
  Quaternion: 4,
  AABB: 6,
  Transform2D: 6,
  Basis: 9,
  Transform3D: 12,
  Projection: 16,
} as const;

/** The packed arrays of numbers, with how many numbers make one element. */
export const PACKED_STRIDES = {
  PackedInt32Array: 1,
  PackedInt64Array: 1,
  PackedFloat32Array: 1,
  PackedFloat64Array: 1,
  PackedVector2Array: 2,
  PackedVector3Array: 3,
  PackedVector4Array: 4,
  PackedColorArray: 4,
} as const;

export type TupleType = keyof typeof TUPLE_SIZES;
export type PackedType = keyof typeof PACKED_STRIDES;

/**
 * Numbers in the file's order, so a Basis or a Transform3D goes row by row. A 32-bit number may be given as its
 * exact value or as any decimal that rounds to it.
 */
export interface NumericVariant {
  type: TupleType | PackedType;
  numbers: number[];
}

/** Points into the `externals` or the `subResources` of the file that holds the value. */
export interface Reference extends Located {
  type: 'ExtResource' | 'SubResource';
  id: string;
}

/**
 * A Godot value. A plain number is a float, a plain string a String and a plain array an Array. Types have
 * Godot 4's names, in a Godot 3 file too. Callables, signals, RIDs and inline objects are read as null.
 */
export type Variant =
  | null
  | boolean
  | number
  | string
  | Variant[]
  | { type: 'int'; value: number }
  | { type: 'StringName' | 'NodePath'; text: string }
  | NumericVariant
  | { type: 'PackedByteArray'; bytes: Uint8Array }
  | { type: 'PackedStringArray'; strings: string[] }
  | { type: 'Dictionary'; entries: [Variant, Variant][] }
  | Reference;

/** In the file's order. A Map, so that `__proto__` is a name like any other. */
export type StoredProperties = Map<string, Variant>;

/** Where a part of a text file starts, from 1. Binary files have no lines. */
export interface Located {
  line?: number;
}

export interface ExternalResource extends Located {
  type: string;
  /** As stored: mostly `res://…`, but it may be relative to the file, or stale. */
  path: string;
  /** As text, `uid://…`. */
  uid?: string;
}

export interface StoredResource extends Located {
  type: string;
  properties: StoredProperties;
}

export interface StoredNode extends Located {
  name: string;
  /** Left out for an instance, and for an entry that only overrides a node of an instanced or inherited scene. */
  type?: string;
  /** The path from the root: `.` or `Body/Arm`. Left out for the root. */
  parent?: string;
  /** The owner's path from the root, where that is not the root. */
  owner?: string;
  /** The id, among `externals`, of the scene that this node instances or, on the root, inherits. */
  instance?: string;
  /** The place among its siblings. */
  index?: number;
  /** Since Godot 4.6. It still finds an overridden node after that was renamed or moved in its own scene. */
  uniqueId?: number;
  /** The same for the parent: its unique id, after those of the instances that it lies in. */
  parentIds?: number[];
  groups?: string[];
  properties: StoredProperties;
}

export interface StoredConnection extends Located {
  signal: string;
  from: string;
  to: string;
  method: string;
  /** Godot's ConnectFlags. */
  flags?: number;
  binds?: Variant[];
  unbinds?: number;
}

export interface StoredScene {
  /** The root first, and each parent before its children. */
  nodes: StoredNode[];
  connections: StoredConnection[];
  /** The instances whose children are editable. */
  editable: string[];
}

export interface ResourceFile {
  /** The file's `res://` path. */
  path: string;
  /** The major version of the engine that saved it. */
  engine: 3 | 4;
  uid?: string;
  externals: Map<string, ExternalResource>;
  /** By the id that follows `::` in their paths. */
  subResources: Map<string, StoredResource>;
  /** The file's own resource. A scene's is a PackedScene with no properties. */
  main: StoredResource;
  scene?: StoredScene;
}

export function int(value: number): Variant {
  return { type: 'int', value };
}

/** A Dictionary with String keys. */
export function dictionary(entries: Record<string, Variant>): Variant {
  return { type: 'Dictionary', entries: Object.entries(entries) };
}
