/**
 * Godot's binary resources (`.res`, `.scn`, `.anim`), of Godot 3 and 4:
 *
 *     RSRC | header | names | external resources | offsets of resources | sub-resources… | the main resource
 *     RSCC | the same, in compressed blocks
 */

import { ReadBudget } from '../read-budget.ts';
import type { ExternalResource, ResourceFile, StoredResource } from '../resource.ts';
import { ByteReader } from './byte-reader.ts';
import { decompress } from './decompress.ts';
import { unpackScene } from './packed-scene.ts';
import { type BinaryTables, ValueReader } from './values.ts';

const NEWEST_FORMAT = 6;
const Flag = { namedIds: 1, uids: 2, doubles: 4, scriptClass: 8 } as const;
const RESERVED_BYTES = 44;
/** Godot's base 34 has neither `z` nor `9`. */
const UID_DIGITS = 'abcdefghijklmnopqrstuvwxy012345678';

interface Header {
  engine: 3 | 4;
  formatVersion: number;
  flags: number;
  uid: string | undefined;
}

interface ResourceEntry {
  id: string;
  offset: number;
}

export function isBinary(bytes: Uint8Array): boolean {
  return /^RS[RC]C$/.test(String.fromCharCode(...bytes.subarray(0, 4)));
}

/** The uid that a binary file gives itself. Its first few kilobytes are enough only if it is not compressed. */
export function readBinaryUid(bytes: Uint8Array, path: string): string | undefined {
  return readHeader(open(bytes, path)).uid;
}

export function readBinary(bytes: Uint8Array, path: string, budget = new ReadBudget()): ResourceFile {
  const input = open(bytes, path);
  const { engine, formatVersion, flags, uid } = readHeader(input);
  const names = input.list('names', 4, () => input.text());
  const externals = input.list('external resources', 8, () => readExternal(input, flags));
  const entries = input.list('resources', 12, () => readEntry(input));
  const mainEntry = entries.pop() ?? input.fail('the file holds no resource.');

  const tables: BinaryTables = {
    formatVersion,
    hasDoubles: (flags & Flag.doubles) !== 0,
    names,
    externals: new Map(externals.map((external, index) => [String(index), external])),
    // Godot 4 refers to a sub-resource by its place in the list, and Godot 3 by its id.
    subResourceIds: new Map(entries.map(({ id }, index) => [flags & Flag.namedIds ? index : Number(id), id])),
  };
  const values = new ValueReader(input, tables, budget);
  const subResources = new Map(entries.map(({ id, offset }) => [id, readResource(input, values, offset)]));
  const main = readResource(input, values, mainEntry.offset);

  const file: ResourceFile = { path, engine, externals: tables.externals, subResources, main };
  if (uid) file.uid = uid;
  if (main.type === 'PackedScene') {
    file.scene = unpackScene(main.properties.get('_bundled'), (cause) => input.fail(cause, mainEntry.offset));
    main.properties.clear();
  }
  return file;
}

function open(bytes: Uint8Array, path: string): ByteReader {
  const input = new ByteReader(path, { bytes });
  if (!isBinary(bytes)) input.fail('this is not a binary resource of Godot, which starts with RSRC or RSCC.');
  return input.text(4) === 'RSRC' ? input : new ByteReader(path, decompress(input), 'the decompressed data');
}

function readHeader(input: ByteReader): Header {
  input.littleEndian = input.u32() === 0;
  // An old flag for 64-bit reals, which no version of Godot sets or heeds.
  input.skip(4);
  const start = input.offset;
  const [engine, minor, formatVersion] = [input.u32(), input.u32(), input.u32()];
  if (engine !== 3 && engine !== 4) {
    return input.fail(`it was saved by Godot ${engine}.${minor}, and only Godot 3 and 4 are read.`, start);
  }
  if (formatVersion > NEWEST_FORMAT) {
    input.fail(`its format version, ${formatVersion}, is newer than ${NEWEST_FORMAT}, the newest known.`, start + 8);
  }
  // The main resource's type, which it repeats itself, and an offset that is no longer used.
  input.skip(input.u32() + 8);
  const flags = input.u32();
  const uid = readUid(input);
  if (flags & Flag.scriptClass) input.text();
  input.skip(RESERVED_BYTES);
  return { engine, formatVersion, flags, uid: flags & Flag.uids ? uid : undefined };
}

function readUid(input: ByteReader): string | undefined {
  const id = input.i64();
  if (id < 0n) return undefined;
  const digits = [...id.toString(UID_DIGITS.length)];
  return `uid://${digits.map((digit) => UID_DIGITS[Number.parseInt(digit, UID_DIGITS.length)]).join('')}`;
}

function readExternal(input: ByteReader, flags: number): ExternalResource {
  const external: ExternalResource = { type: input.text(), path: input.text() };
  const uid = flags & Flag.uids ? readUid(input) : undefined;
  return uid ? { ...external, uid } : external;
}

function readEntry(input: ByteReader): ResourceEntry {
  return { id: input.text().replace(/^local:\/\/|^.*::/s, ''), offset: Number(BigInt.asUintN(64, input.i64())) };
}

function readResource(input: ByteReader, values: ValueReader, offset: number): StoredResource {
  // Godot writes them in order. Overlapping ones could make a small file take for ever to read.
  if (offset < input.offset) input.fail(`a resource is said to start at byte ${offset}, inside other data.`);
  input.seek(offset);
  return {
    type: input.text(),
    properties: new Map(input.list('properties', 8, () => [values.name(), values.value()])),
  };
}
