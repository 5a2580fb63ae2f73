import type { Document, GLTF } from '@gltf-transform/core';
import { ByteReader } from '../binary/byte-reader.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

/** Gives the bytes of a file that a model names, by its path from the model's folder. */
type ReadBeside = (path: string) => Uint8Array | undefined;

export interface Gltf {
  document: Document;
  /** For what the library drops. */
  json: GLTF.IGLTF;
  /** The other files that were read, by their paths from the model's folder. */
  buffers: string[];
}

const TRANSFORM_SIZES = [
  ['translation', 3],
  ['rotation', 4],
  ['scale', 3],
  ['matrix', 16],
] as const;

/** Parses the nodes, skins and animations of a `.glb` or `.gltf`. Its vertices and images are left alone. */
export async function parseGltf(bytes: Uint8Array, file: string, readBeside: ReadBeside): Promise<Gltf> {
  const fail = (cause: string): never => {
    throw new ImportError({ file }, cause);
  };
  const { GLB_BUFFER, Logger, WebIO } = await import('@gltf-transform/core');
  const { text, buffer } = openContainer(new ByteReader(file, { bytes }));
  try {
    const json: GLTF.IGLTF = JSON.parse(text.replace(/^\uFEFF/, ''));
    checkTransforms(json, fail);
    const lean = withoutLooks(json, fail);
    const resources: Record<string, Uint8Array> = Object.create(null);
    if (buffer) resources[GLB_BUFFER] = buffer;
    const buffers: string[] = [];
    for (const { uri } of lean.buffers ?? []) {
      if (!uri || uri.startsWith('data:')) continue;
      buffers.push(decodeURIComponent(uri));
      resources[uri] ??= readBeside(decodeURIComponent(uri)) ?? fail(`its buffer "${uri}" is missing.`);
    }
    const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
    return { json, buffers, document: await io.readJSON({ json: lean, resources: resources as never }) };
  } catch (error) {
    if (error instanceof ImportError) throw error;
    return fail(`this is not valid glTF: ${error instanceof Error ? error.message : error}`);
  }
}

function openContainer(input: ByteReader): { text: string; buffer?: Uint8Array } {
  if (input.left < 4 || input.text(4) !== 'glTF') {
    input.seek(0);
    return { text: input.text(input.left) };
  }
  // The version and the whole length, which the chunks repeat.
  input.skip(8);
  const chunkSize = (): number => {
    const size = input.u32();
    input.skip(4);
    return size;
  };
  const text = input.text(chunkSize());
  return input.left > 0 ? { text, buffer: input.bytes(chunkSize()) } : { text };
}

/** The library passes these on as it finds them. */
function checkTransforms({ nodes = [] }: GLTF.IGLTF, fail: (cause: string) => never): void {
  for (const [index, node] of nodes.entries()) {
    for (const [name, size] of TRANSFORM_SIZES) {
      const numbers: unknown = node[name];
      const fits = Array.isArray(numbers) && numbers.length === size && numbers.every(Number.isFinite);
      if (numbers !== undefined && !fits) fail(`the ${name} of node ${index} is not ${size} numbers.`);
    }
  }
}

/** Leaves the library only what moves, so that it needs no picture and no mesh decoder. */
function withoutLooks(json: GLTF.IGLTF, fail: (cause: string) => never): GLTF.IGLTF {
  const { asset, scene, scenes, nodes, cameras, animations, buffers, bufferViews } = json;
  if ((nodes?.length ?? 0) > LIMITS.nodes) fail(`it has more than ${LIMITS.nodes} nodes.`);
  const samplers = (animations ?? []).flatMap((animation) => animation.samplers ?? []);
  const used = new Set(samplers.flatMap(({ input, output }) => [input, output]));
  const accessors = json.accessors?.map(
    (accessor, index): GLTF.IAccessor =>
      used.has(index) ? accessor : { type: 'SCALAR', componentType: 5126, count: 0 },
  );
  let elements = 0;
  for (const { count, sparse, bufferView = -1 } of accessors ?? []) {
    elements += Math.abs(count) + Math.abs(sparse?.count ?? 0);
    if (bufferViews?.[bufferView]?.extensions) fail('its animations are compressed, which Godot cannot import either.');
  }
  if (!(elements <= LIMITS.unpackedKeys)) fail(`its animations come to more than ${LIMITS.unpackedKeys} keys.`);
  return {
    ...{ asset, scene, scenes, nodes, cameras, animations, accessors },
    buffers: used.size > 0 ? buffers : [],
    bufferViews: used.size > 0 ? bufferViews : [],
    skins: json.skins?.map(({ joints }) => ({ joints })),
    meshes: json.meshes?.map(({ name, extras, weights, primitives }) => ({
      ...{ name, extras, weights },
      primitives: [{ attributes: {}, targets: primitives[0]?.targets?.map(() => ({})) }],
    })),
  };
}
