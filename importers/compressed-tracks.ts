/**
 * Animations that Godot compressed. Their 3D and blend-shape keys lie in pages of 16-bit numbers: a page lists, for
 * each track, packets of up to 16 keys, the first whole and the rest as differences of a few bits.
 */
import { quat, vec3 } from 'gl-matrix';
import { ByteReader } from './binary/byte-reader.ts';
import { finiteSingles } from './convert/fields.ts';
import { ImportError, type Place } from './errors.ts';
import { type Key, packKeys, sampleKeys } from './keys.ts';
import { LIMITS } from './limits.ts';
import { int, type StoredProperties, type Variant } from './resource.ts';
import { asArray, asMap, asNumber, asText } from './variant.ts';

const NEWEST_FORMAT = 1;
const LINEAR = 1;
const BLEND_SHAPE_RANGE = 8;

interface Page {
  start: number;
  input: ByteReader;
}

/** Turns a key's components, each from 0 to 1, into its value. `bounds` is the box around the track's keys. */
type Decode = (units: number[], bounds: number[]) => number[];

const withinBounds: Decode = (units, bounds) => units.map((unit, axis) => bounds[axis] + unit * bounds[axis + 3]);

const CODECS = new Map<string | undefined, { components: number; decode: Decode }>([
  ['position_3d', { components: 3, decode: withinBounds }],
  ['scale_3d', { components: 3, decode: withinBounds }],
  ['rotation_3d', { components: 3, decode: decodeRotation }],
  ['blend_shape', { components: 1, decode: ([unit]) => [(unit * 2 - 1) * BLEND_SHAPE_RANGE] }],
]);

/** An Animation's properties, with each compressed track replaced by ordinary keys that sample the same. */
export function expandCompressedTracks(properties: StoredProperties, place: Place): StoredProperties {
  const compression = asMap(properties.get('_compression'));
  if (!compression) return properties;
  const fail = (cause: string): never => {
    throw new ImportError(place, `a compressed animation ${cause}`);
  };
  const version = asNumber(compression.get('format_version')) ?? 0;
  if (version > NEWEST_FORMAT) fail(`has format version ${version}, newer than ${NEWEST_FORMAT}, the newest known.`);
  const fps = asNumber(compression.get('fps')) ?? 0;
  if (!(fps > 0)) fail('has no frame rate.');
  const pages = (asArray(compression.get('pages')) ?? []).map((page, index) => openPage(page, index, place));
  const length = Math.fround(asNumber(properties.get('length')) ?? 1);

  const expanded = new Map(properties);
  expanded.delete('_compression');
  let keysLeft: number = LIMITS.unpackedKeys;
  for (const [name, value] of properties) {
    const track = /^(tracks\/\d+)\/compressed_track$/.exec(name)?.[1];
    if (!track) continue;
    const index = asNumber(value) ?? -1;
    const codec = CODECS.get(asText(properties.get(`${track}/type`))) ?? fail(`cannot hold the type of ${track}.`);
    const bounds = finiteSingles(asArray(compression.get('bounds'))?.[index], 6) ?? fail(`has no data for ${track}.`);

    const keys: Key[] = [];
    for (const { start, input } of pages) {
      for (const { frame, units } of readKeys(input, index, codec.components)) {
        if (--keysLeft < 0) fail(`has more than ${LIMITS.unpackedKeys} keys.`);
        append(keys, { time: start + frame / fps, value: codec.decode(units, bounds) });
      }
    }
    expanded.delete(name);
    expanded.set(`${track}/keys`, packKeys(cutAt(keys, length)));
    // Whatever the file says, a compressed track is linear and holds its first and last keys.
    expanded.set(`${track}/interp`, int(LINEAR));
    expanded.set(`${track}/loop_wrap`, false);
  }
  return expanded;
}

function openPage(page: Variant, index: number, { file }: Place): Page {
  const fields = asMap(page);
  const data = fields?.get('data');
  const bytes = typeof data === 'object' && data && 'bytes' in data ? data.bytes : new Uint8Array();
  return {
    start: asNumber(fields?.get('time_offset')) ?? 0,
    input: new ByteReader(file, { bytes }, `page ${index} of a compressed animation`),
  };
}

function* readKeys(
  input: ByteReader,
  track: number,
  components: number,
): Generator<{ frame: number; units: number[] }> {
  input.seek(track * 12);
  const [packetsStart, packetCount, dataStart] = [input.u32(), input.u32(), input.u32()];
  if (packetCount === 0) input.fail('a track has no keys.');
  for (let packet = 0; packet < packetCount; packet++) {
    input.seek(packetsStart + packet * 4);
    let frame = input.u16();
    const countAndOffset = input.u16();
    const differences = countAndOffset >> 12;
    input.seek(dataStart + (countAndOffset & 0xfff) * 4);
    const key = Uint16Array.from({ length: components }, () => input.u16());
    const widths = differences > 0 ? input.u16() : 0;
    const readBits = bitReader(input);
    for (let index = 0; ; index++) {
      yield { frame, units: Array.from(key, (component) => component / 0xffff) };
      if (index === differences) break;
      frame += readBits((widths >> 12) + 1);
      for (let axis = 0; axis < components; axis++) {
        const width = (widths >> (axis * 4)) & 0xf;
        if (width === 0) continue;
        const size = readBits(width);
        key[axis] += readBits(1) ? ~size : size;
      }
    }
  }
}

/** Reads up to 16 bits at a time, lowest first. */
function bitReader(input: ByteReader): (count: number) => number {
  let buffer = 0;
  let held = 0;
  return (count) => {
    for (; held < count; held += 8) buffer |= input.u8() << held;
    const bits = buffer & ((1 << count) - 1);
    buffer >>= count;
    held -= count;
    return bits;
  };
}

/** An axis folded onto an octahedron, then an angle. */
function decodeRotation([u, v, turn]: number[]): number[] {
  const [x, y] = [u * 2 - 1, v * 2 - 1];
  const z = 1 - Math.abs(x) - Math.abs(y);
  const fold = Math.max(-z, 0);
  const axis: vec3 = [x >= 0 ? x - fold : x + fold, y >= 0 ? y - fold : y + fold, z];
  return [...quat.setAxisAngle([0, 0, 0, 1], vec3.normalize(axis, axis), turn * 2 * Math.PI)];
}

/**
 * Keys share a frame where pages meet, and where they were closer than a frame. The track runs up to the first and
 * on from the last, so the first moves back just far enough for a search to tell them apart.
 */
function append(keys: Key[], key: Key): void {
  const gap = 1.5e-5 * Math.max(key.time, 1);
  const last = keys.at(-1);
  if (last && last.time > key.time - gap) {
    const earlier = key.time - gap;
    const isRepeat = last.value.every((component, axis) => component === key.value[axis]);
    if (isRepeat || (keys.at(-2)?.time ?? 0) >= earlier) keys.pop();
    else last.time = earlier;
  }
  keys.push(key);
}

/** An ordinary track ignores the keys past the clip's end, but a compressed one still moves towards them. */
function cutAt(keys: Key[], length: number): Key[] {
  const kept = keys.filter((key) => key.time <= length);
  if (kept.length < keys.length) append(kept, { time: length, value: sampleKeys(keys, length) });
  return kept;
}
