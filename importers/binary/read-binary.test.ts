import { describe, expect, it } from 'vitest';
import { convertFiles, fixturePath, readFolder } from '../../test/support/projects.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { stringifyAsset } from '../stringify.ts';
import { asBytes } from '../variant.ts';
import { readBinary } from './read-binary.ts';

const project = readFolder(fixturePath('binary'));

/** The asset that the file gives under the name of its text twin. Readers go by content, not by endings. */
function assetAs(twin: string, name: string, files = project) {
  const { asset, warnings } = convertFiles({ ...files, [twin]: files[name] }, twin);
  return { text: stringifyAsset(asset), warnings };
}

function patched(name: string, offset: number, value: number) {
  const bytes = Buffer.from(project[name]);
  bytes.writeUInt32LE(value, offset);
  return bytes;
}

it.each([
  ['hero.scn', 'hero.tscn'],
  ['hero-zstd.scn', 'hero.tscn'],
  ['hero-big-endian.scn', 'hero.tscn'],
  ['heir.scn', 'heir.tscn'],
  ['compressed.res', 'compressed.tres'],
])('%s converts to the same bytes as %s', (binary, text) => {
  expect(assetAs(text, binary)).toEqual({ ...assetAs(text, text), warnings: [] });
});

it('follows the uid in a binary file to a scene that has moved', () => {
  const { 'arm.tscn': arm, ...rest } = project;
  const scene = Buffer.from(project['hero.scn']);
  const id = [...'bq4arm0fixtur'].reduce(
    (sum, digit) => sum * 34n + BigInt('abcdefghijklmnopqrstuvwxy012345678'.indexOf(digit)),
    0n,
  );
  scene.writeBigInt64LE(id, scene.indexOf('res://arm.tscn') + 'res://arm.tscn\0'.length);
  const { dependencies, warnings } = convertFiles({ ...rest, 'hero.scn': scene, 'parts/limb.tscn': arm }, 'hero.scn');
  expect([dependencies, warnings]).toEqual([expect.arrayContaining(['parts/limb.tscn']), []]);
});

it('reads values that lie across compressed blocks', () => {
  const { properties } = readBinary(project['bulky.res'], 'res://bulky.res').main;
  expect(properties.get('metadata/after')).toBe('still read');
  expect(asBytes(properties.get('metadata/bulk'))).toEqual(Uint8Array.from({ length: 20000 }, (_, i) => i % 251));
});

describe('a broken file is refused', () => {
  // Both kinds of file end with four bytes that repeat their first.
  it.each(['hero.scn', 'hero-zstd.scn'])('%s, wherever it is cut', (name) => {
    for (let size = 4; size < project[name].length - 4; size += 7) {
      expect(() => readBinary(project[name].subarray(0, size), 'res://a.scn')).toThrow(ImportError);
    }
  });

  it.each([
    ['a newer format', patched('hero.scn', 20, 7), 'at byte 20: its format version, 7, is newer than 6'],
    ['another engine', patched('hero.scn', 12, 2), 'saved by Godot 2.'],
    ['another compression', patched('hero-zstd.scn', 4, 1), 'compressed with Deflate'],
    ['a damaged block', patched('hero-zstd.scn', 20, 0), 'a compressed block is damaged'],
    ['a size past the limit', patched('hero-zstd.scn', 12, LIMITS.decompressedBytes + 1), 'past the limit'],
  ])('%s', (_, bytes, cause) => {
    expect(() => convertFiles({ 'a.scn': bytes })).toThrow(new RegExp(`^res://a.scn: .*${cause}`));
  });
});
