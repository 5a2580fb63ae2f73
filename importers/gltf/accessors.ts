import { decodeBase64 } from '../base64.ts';
import { LIMITS } from '../limits.ts';
import type { GltfJson } from './schema.ts';

/** A list of scalars or vectors, one after another. */
export interface GltfAccessor {
  width: number;
  count: number;
  numbers: Float64Array;
}

export interface GltfSource {
  /** The binary chunk of a `.glb`. */
  chunk: Uint8Array | undefined;
  /** Gives the bytes of a file that the model names, by its path from the model's folder. */
  readBeside(path: string): Uint8Array | undefined;
  fail(cause: string): never;
}

interface ComponentType {
  bytes: number;
  /** What a normalised number is divided by. */
  range: number;
  read(view: DataView, at: number): number;
}

/** By the number that OpenGL gives each. */
const COMPONENT_TYPES = new Map<number, ComponentType>([
  [5120, { bytes: 1, range: 127, read: (view, at) => view.getInt8(at) }],
  [5121, { bytes: 1, range: 255, read: (view, at) => view.getUint8(at) }],
  [5122, { bytes: 2, range: 32767, read: (view, at) => view.getInt16(at, true) }],
  [5123, { bytes: 2, range: 65535, read: (view, at) => view.getUint16(at, true) }],
  [5125, { bytes: 4, range: 1, read: (view, at) => view.getUint32(at, true) }],
  [5126, { bytes: 4, range: 1, read: (view, at) => view.getFloat32(at, true) }],
]);
const WIDTHS = new Map(Object.entries({ SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 }));

interface BufferRange {
  bufferView: number;
  byteOffset: number;
  componentType: number;
  normalized?: boolean | undefined;
}

/** Reads a model's accessors, each once and only when asked, so that no vertex is decoded. */
export class Accessors {
  readonly #json: GltfJson;
  readonly #source: GltfSource;
  readonly #accessors = new Map<number, GltfAccessor>();
  readonly #buffers = new Map<string | undefined, Uint8Array>();
  #elements = 0;

  constructor(json: GltfJson, source: GltfSource) {
    this.#json = json;
    this.#source = source;
  }

  get(index: number): GltfAccessor {
    const accessor = this.#accessors.get(index) ?? this.#read(index);
    this.#accessors.set(index, accessor);
    return accessor;
  }

  #read(index: number): GltfAccessor {
    const { fail } = this.#source;
    const json = this.#json.accessors[index] ?? fail(`this is not valid glTF: there is no accessor ${index}.`);
    const { count, bufferView, sparse } = json;
    const width = WIDTHS.get(json.type) ?? fail(`this is not valid glTF: accessor ${index} cannot hold keys.`);
    this.#elements += count + (sparse?.count ?? 0);
    if (this.#elements > LIMITS.unpackedKeys) fail(`its animations come to more than ${LIMITS.unpackedKeys} keys.`);
    const numbers =
      bufferView === undefined ? new Float64Array(count * width) : this.#numbers({ ...json, bufferView }, count, width);
    if (sparse) {
      const values = this.#numbers({ ...json, ...sparse.values }, sparse.count, width);
      for (const [i, element] of this.#numbers(sparse.indices, sparse.count, 1).entries()) {
        if (!(element >= 0 && element < count))
          fail(`this is not valid glTF: accessor ${index} has no element ${element}.`);
        numbers.set(values.subarray(i * width, (i + 1) * width), element * width);
      }
    }
    return { width, count, numbers };
  }

  #numbers(
    { bufferView, byteOffset, componentType, normalized }: BufferRange,
    count: number,
    width: number,
  ): Float64Array {
    const { fail } = this.#source;
    const view =
      this.#json.bufferViews[bufferView] ?? fail(`this is not valid glTF: there is no buffer view ${bufferView}.`);
    const type =
      COMPONENT_TYPES.get(componentType) ?? fail(`this is not valid glTF: ${componentType} is no type of number.`);
    if (view.extensions) fail('its animations are compressed, which Godot cannot import either.');
    const bytes = this.#buffer(view.buffer).subarray(view.byteOffset + byteOffset);
    const stride = view.byteStride || width * type.bytes;
    if (count > 0 && (count - 1) * stride + width * type.bytes > bytes.length)
      fail(`its buffer ${view.buffer} is cut short.`);
    const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    return new Float64Array(count * width).map((_, i) => {
      const number = type.read(data, Math.floor(i / width) * stride + (i % width) * type.bytes);
      return normalized ? Math.max(number / type.range, -1) : number;
    });
  }

  #buffer(index: number): Uint8Array {
    const { uri } =
      this.#json.buffers[index] ?? this.#source.fail(`this is not valid glTF: there is no buffer ${index}.`);
    const bytes = this.#buffers.get(uri) ?? this.#open(uri);
    this.#buffers.set(uri, bytes);
    return bytes;
  }

  #open(uri: string | undefined): Uint8Array {
    const { chunk, readBeside, fail } = this.#source;
    if (!uri) return chunk ?? fail('its binary chunk is missing.');
    if (uri.startsWith('data:'))
      return decodeBase64(uri.slice(uri.indexOf(',') + 1)) ?? fail('its buffer is not valid base64.');
    return readBeside(percentDecoded(uri)) ?? fail(`its buffer "${uri}" is missing.`);
  }
}

/** Some exporters write a file's name as it is, even with a percent sign in it. */
function percentDecoded(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
