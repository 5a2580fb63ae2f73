import { ImportError } from '../errors.ts';

/** A file's bytes, of which a compressed file makes only the parts that are asked for. */
export interface Content {
  bytes: Uint8Array;
  /** Makes `bytes` valid from `start` up to `end`. Left out where they all are. */
  unpack?(start: number, end: number): void;
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** A cursor over bytes that never reads, or lets its caller allocate, past their end. */
export class ByteReader {
  offset = 0;
  littleEndian = true;
  readonly #file: string;
  readonly #content: Content;
  readonly #view: DataView;
  readonly #part: string;

  /** `part` names the bytes in errors, where they are not the file's own. */
  constructor(file: string, content: Content, part?: string) {
    this.#file = file;
    this.#content = content;
    this.#part = part ? ` of ${part}` : '';
    this.#view = new DataView(content.bytes.buffer, content.bytes.byteOffset, content.bytes.byteLength);
  }

  get left(): number {
    return this.#view.byteLength - this.offset;
  }

  fail(cause: string, offset = this.offset): never {
    throw new ImportError({ file: this.#file }, `at byte ${offset}${this.#part}: ${cause}`);
  }

  /** Steps over `size` bytes without unpacking them, and returns where they start. */
  skip(size: number): number {
    if (size > this.left) this.fail(`the data is cut short: ${size} more bytes are needed, and ${this.left} are left.`);
    this.offset += size;
    return this.offset - size;
  }

  seek(offset: number): void {
    if (offset > this.#view.byteLength) this.fail(`an offset of ${offset} is past the end, ${this.#view.byteLength}.`);
    this.offset = offset;
  }

  /** Steps over `size` bytes, and returns a function that runs `read` on them when they are first wanted. */
  defer<T>(size: number, read: () => T): () => T {
    const start = this.skip(size);
    let result: T | undefined;
    return () => {
      const resume = this.offset;
      this.offset = start;
      result ??= read();
      this.offset = resume;
      return result;
    };
  }

  /** Checks a stored count of items, each of at least `itemSize` bytes, against what is left. */
  count(what: string, itemSize: number, count = this.u32()): number {
    if (count * itemSize <= this.left) return count;
    return this.fail(`the data is cut short or damaged: ${count} ${what} do not fit in the ${this.left} bytes left.`);
  }

  /** Reads a count and that many items. */
  list<T>(what: string, itemSize: number, read: () => T): T[] {
    return Array.from({ length: this.count(what, itemSize) }, read);
  }

  /** A view, not a copy. */
  bytes(size: number): Uint8Array {
    return this.#content.bytes.subarray(this.#take(size), this.offset);
  }

  /** UTF-8, which Godot ends with a zero byte. */
  text(size = this.u32()): string {
    const bytes = this.bytes(size);
    const end = bytes.indexOf(0);
    return utf8.decode(end < 0 ? bytes : bytes.subarray(0, end));
  }

  u8(): number {
    return this.#view.getUint8(this.#take(1));
  }

  u16(): number {
    return this.#view.getUint16(this.#take(2), this.littleEndian);
  }

  u32(): number {
    return this.#view.getUint32(this.#take(4), this.littleEndian);
  }

  i32(): number {
    return this.#view.getInt32(this.#take(4), this.littleEndian);
  }

  i64(): bigint {
    return this.#view.getBigInt64(this.#take(8), this.littleEndian);
  }

  f32(): number {
    return this.#view.getFloat32(this.#take(4), this.littleEndian);
  }

  f64(): number {
    return this.#view.getFloat64(this.#take(8), this.littleEndian);
  }

  #take(size: number): number {
    const start = this.skip(size);
    this.#content.unpack?.(start, this.offset);
    return start;
  }
}
