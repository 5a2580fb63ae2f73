import { LIMITS } from '../limits.ts';
import { BOXED_VALUE, ReadBudget } from '../read-budget.ts';
import {
  type ExternalResource,
  int,
  PACKED_STRIDES,
  type PackedType,
  TUPLE_SIZES,
  type TupleType,
  type Variant,
} from '../resource.ts';
import type { ByteReader } from './byte-reader.ts';

/** What a file's header says that its values depend on. */
export interface BinaryTables {
  formatVersion: number;
  /** Whether the engine was built with 64-bit vectors. */
  hasDoubles: boolean;
  names: string[];
  externals: Map<string, ExternalResource>;
  /** The id of each sub-resource, by the number that values refer to it with. */
  subResourceIds: Map<number, string>;
}

/** `real` is a float of the engine's own width. */
type NumberFormat = 'i32' | 'i64' | 'f32' | 'f64' | 'real';

const TUPLES = new Map<number, [TupleType, NumberFormat]>([
  [10, ['Vector2', 'real']],
  [11, ['Rect2', 'real']],
  [12, ['Vector3', 'real']],
  [13, ['Plane', 'real']],
  [14, ['Quaternion', 'real']],
  [15, ['AABB', 'real']],
  [16, ['Basis', 'real']],
  [17, ['Transform3D', 'real']],
  [18, ['Transform2D', 'real']],
  [20, ['Color', 'f32']],
  [45, ['Vector2i', 'i32']],
  [46, ['Rect2i', 'i32']],
  [47, ['Vector3i', 'i32']],
  [50, ['Vector4', 'real']],
  [51, ['Vector4i', 'i32']],
  [52, ['Projection', 'real']],
]);

const PACKED_ARRAYS = new Map<number, [PackedType, NumberFormat]>([
  [32, ['PackedInt32Array', 'i32']],
  [33, ['PackedFloat32Array', 'f32']],
  [35, ['PackedVector3Array', 'real']],
  [36, ['PackedColorArray', 'f32']],
  [37, ['PackedVector2Array', 'real']],
  [48, ['PackedInt64Array', 'i64']],
  [49, ['PackedFloat64Array', 'f64']],
  [53, ['PackedVector4Array', 'real']],
]);

const Tag = {
  nil: 1,
  bool: 2,
  int: 3,
  real: 4,
  string: 5,
  nodePath: 22,
  rid: 23,
  object: 24,
  dictionary: 26,
  array: 30,
  bytes: 31,
  strings: 34,
  int64: 40,
  double: 41,
  callable: 42,
  signal: 43,
  stringName: 44,
} as const;

const ObjectTag = { empty: 0, externalByPath: 1, internal: 2, external: 3 } as const;

/** The top bit of a 32-bit length is a flag. */
const LENGTH_MASK = 0x7fffffff;

/** Reads Godot's tagged values. Packed arrays, the bulk of meshes and images, are decoded only if they are used. */
export class ValueReader {
  readonly #input: ByteReader;
  readonly #tables: BinaryTables;
  readonly #budget: ReadBudget;
  /** Paths are built from shared names, so a small file could spell out enormous ones. */
  #pathLengthLeft: number = LIMITS.decompressedBytes;

  constructor(input: ByteReader, tables: BinaryTables, budget: ReadBudget) {
    this.#budget = budget;
    this.#input = input;
    this.#tables = tables;
  }

  /** A name: an index into the file's table, or the text itself. */
  name(): string {
    const [input, tables] = [this.#input, this.#tables];
    const id = input.u32();
    if (id > LENGTH_MASK) return input.text(id & LENGTH_MASK);
    return (
      tables.names[id] ?? input.fail(`name ${id} is not among the file's ${tables.names.length}.`, input.offset - 4)
    );
  }

  value(depth = 0): Variant {
    const input = this.#input;
    if (depth > LIMITS.nesting) input.fail(`values are nested more than ${LIMITS.nesting} deep.`);
    this.#spend(BOXED_VALUE);
    const tag = input.u32();
    switch (tag) {
      case Tag.nil:
      case Tag.callable:
      case Tag.signal:
        return null;
      case Tag.rid:
        input.skip(4);
        return null;
      case Tag.bool:
        return input.u32() !== 0;
      case Tag.int:
        return int(input.i32());
      case Tag.int64:
        return int(this.#scalar('i64'));
      case Tag.real:
        return this.#scalar('real');
      case Tag.double:
        return input.f64();
      case Tag.string:
        return input.text();
      case Tag.stringName:
        return { type: 'StringName', text: input.text() };
      case Tag.nodePath:
        return { type: 'NodePath', text: this.#nodePath() };
      case Tag.object:
        return this.#reference();
      case Tag.array:
        return this.#items('items', 4, () => this.value(depth + 1));
      case Tag.dictionary:
        return {
          type: 'Dictionary',
          entries: this.#items('entries', 8, () => [this.value(depth + 1), this.value(depth + 1)]),
        };
      case Tag.strings:
        return { type: 'PackedStringArray', strings: this.#items('strings', 4, () => this.#string()) };
      case Tag.bytes:
        return this.#byteArray();
      default:
        return this.#numeric(tag);
    }
  }

  #spend(values: number): void {
    if (!this.#budget.spend(values)) this.#input.fail(ReadBudget.EXCEEDED);
  }

  #string(): string {
    this.#spend(BOXED_VALUE);
    return this.#input.text();
  }

  #items<T>(what: string, itemSize: number, read: () => T): T[] {
    const length = this.#input.count(what, itemSize, this.#input.u32() & LENGTH_MASK);
    this.#spend(length);
    return Array.from({ length }, read);
  }

  #scalar(kind: NumberFormat): number {
    if (kind === 'real') return this.#tables.hasDoubles ? this.#input.f64() : this.#input.f32();
    return Number(this.#input[kind]());
  }

  #scalars(count: number, kind: NumberFormat): number[] {
    this.#spend(count);
    const numbers: number[] = [];
    while (numbers.length < count) numbers.push(this.#scalar(kind));
    return numbers;
  }

  #numeric(tag: number): Variant {
    const input = this.#input;
    const tuple = TUPLES.get(tag);
    if (tuple) return { type: tuple[0], numbers: this.#scalars(TUPLE_SIZES[tuple[0]], tuple[1]) };

    const [type, kind] = PACKED_ARRAYS.get(tag) ?? input.fail(`${tag} is not a type of value.`, input.offset - 4);
    const width = kind.endsWith('64') || (kind === 'real' && this.#tables.hasDoubles) ? 8 : 4;
    const count = input.count('elements', width * PACKED_STRIDES[type]) * PACKED_STRIDES[type];
    const numbers = input.defer(count * width, () => this.#scalars(count, kind));
    return {
      type,
      get numbers() {
        return numbers();
      },
    };
  }

  #byteArray(): Variant {
    const input = this.#input;
    const size = input.u32();
    const bytes = input.defer(Math.ceil(size / 4) * 4, () => input.bytes(size));
    return {
      type: 'PackedByteArray',
      get bytes() {
        return bytes();
      },
    };
  }

  #nodePath(): string {
    const input = this.#input;
    const nameCount = input.u16();
    const tail = input.u16();
    // Before version 3 a property, perhaps empty, followed the subnames.
    const subnameCount = (tail & 0x7fff) + (this.#tables.formatVersion < 3 ? 1 : 0);
    const parts = Array.from({ length: input.count('names', 4, nameCount + subnameCount) }, () => this.name());
    for (const part of parts) this.#pathLengthLeft -= part.length;
    if (this.#pathLengthLeft < 0) input.fail(`node paths spell out more than ${LIMITS.decompressedBytes} characters.`);
    const nodes = (tail & 0x8000 ? '/' : '') + parts.slice(0, nameCount).join('/');
    return [nodes, ...parts.slice(nameCount).filter(Boolean)].join(':');
  }

  #reference(): Variant {
    const input = this.#input;
    const { externals, subResourceIds } = this.#tables;
    const start = input.offset;
    const kind = input.u32();
    switch (kind) {
      case ObjectTag.empty:
        return null;
      case ObjectTag.internal: {
        const index = input.u32();
        const id = subResourceIds.get(index) ?? input.fail(`there is no sub-resource ${index}.`, start);
        return { type: 'SubResource', id };
      }
      case ObjectTag.external: {
        const id = String(input.u32());
        return externals.has(id)
          ? { type: 'ExtResource', id }
          : input.fail(`there is no external resource ${id}.`, start);
      }
      case ObjectTag.externalByPath: {
        const id = String(externals.size);
        externals.set(id, { type: input.text(), path: input.text() });
        return { type: 'ExtResource', id };
      }
      default:
        return input.fail(`${kind} is not a kind of reference.`, start);
    }
  }
}
