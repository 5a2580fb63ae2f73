/**
 * The nodes, skins and animations of a `.glb` or `.gltf`. They are read here, and not by a library, because conversion
 * is synchronous and must bundle for a browser, and the libraries for glTF are asynchronous or import Node's modules.
 */
import * as v from 'valibot';
import { jsonPath } from '../../src/format/json-path.ts';
import { ByteReader } from '../binary/byte-reader.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { decompose, type Placement3D } from '../pose.ts';
import { Accessors, type GltfAccessor, type GltfSource } from './accessors.ts';
import { type GltfJson, gltfSchema } from './schema.ts';

export interface GltfNode {
  name: string;
  parent: GltfNode | undefined;
  children: GltfNode[];
  rest: Placement3D;
  /** Set for a mesh. */
  blendShapes: string[] | undefined;
  /** Set for a skinned mesh. */
  joints: GltfNode[] | undefined;
  isCamera: boolean;
  lightType: string | undefined;
  isVisible: boolean;
}

export interface GltfChannel {
  node: GltfNode;
  path: string;
  interpolation: string | undefined;
  input: GltfAccessor;
  output: GltfAccessor;
}

export interface GltfAnimation {
  name: string;
  channels: GltfChannel[];
}

export interface Gltf {
  nodes: GltfNode[];
  /** The joints of each skin. */
  skins: GltfNode[][];
  scene: { name: string; tops: GltfNode[] } | undefined;
  animations: GltfAnimation[];
  extensionsUsed: string[];
}

export function parseGltf(bytes: Uint8Array, file: string, readBeside: GltfSource['readBeside']): Gltf {
  const fail: GltfSource['fail'] = (cause) => {
    throw new ImportError({ file }, cause);
  };
  const { text, chunk } = openContainer(new ByteReader(file, { bytes }));
  const json = parseJson(text, fail);
  const pick = <Item>(items: Item[], index: number, what: string): Item =>
    items[index] ?? fail(`this is not valid glTF: there is no ${what} ${index}.`);

  const meshes = json.meshes.map(blendShapeNames);
  const nodes = json.nodes.map((node) => readNode(node, json));
  const nodeAt = (index: number): GltfNode => pick(nodes, index, 'node');
  const skins = json.skins.map(({ joints }) => joints.map(nodeAt));
  for (const [index, { children, mesh, skin }] of json.nodes.entries()) {
    const node = nodes[index];
    if (mesh !== undefined) node.blendShapes = pick(meshes, mesh, 'mesh');
    if (mesh !== undefined && skin !== undefined) node.joints = pick(skins, skin, 'skin');
    for (const child of children.map(nodeAt)) {
      if (child.parent) fail(`this is not valid glTF: the node "${child.name}" has two parents.`);
      child.parent = node;
      node.children.push(child);
    }
  }

  const accessors = new Accessors(json, { chunk, readBeside, fail });
  const animations = json.animations.map(({ name, channels, samplers }) => ({
    name,
    channels: channels.flatMap(({ sampler, target: { node, path } }) => {
      if (node === undefined) return [];
      const { input, output, interpolation } = pick(samplers, sampler, 'sampler');
      return { node: nodeAt(node), path, interpolation, input: accessors.get(input), output: accessors.get(output) };
    }),
  }));
  const scene = json.scenes.at(json.scene);
  const tops = [...new Set(scene?.nodes)].map(nodeAt).filter(({ parent }) => !parent);
  return { nodes, skins, animations, scene: scene && { name: scene.name, tops }, extensionsUsed: json.extensionsUsed };
}

function openContainer(input: ByteReader): { text: string; chunk?: Uint8Array } {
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
  return input.left > 0 ? { text, chunk: input.bytes(chunkSize()) } : { text };
}

function parseJson(text: string, fail: GltfSource['fail']): GltfJson {
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    fail(`this is not valid glTF: ${(error as SyntaxError).message}`);
  }
  if (Object(json).nodes?.length > LIMITS.nodes) fail(`it has more than ${LIMITS.nodes} nodes.`);
  const result = v.safeParse(gltfSchema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], message }] = result.issues;
  return fail(`this is not valid glTF at ${jsonPath(...path.map(({ key }) => key))}: ${message}.`);
}

function blendShapeNames({ primitives, extras }: GltfJson['meshes'][number]): string[] {
  return (primitives.at(0)?.targets ?? []).map((_, index) => {
    const name = extras?.targetNames[index];
    return (typeof name === 'string' && name) || `morph_${index}`;
  });
}

/** The node without its links to others. */
function readNode(node: GltfJson['nodes'][number], { extensions }: GltfJson): GltfNode {
  const { name, matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  const light = node.extensions?.KHR_lights_punctual?.light;
  return {
    name,
    parent: undefined,
    children: [],
    // A matrix is stored by column, and the last row of each is not needed.
    rest: matrix ? decompose(matrix.filter((_, i) => i % 4 < 3)) : { position: translation, rotation, scale },
    blendShapes: undefined,
    joints: undefined,
    isCamera: node.camera !== undefined,
    lightType: light === undefined ? undefined : extensions?.KHR_lights_punctual?.lights[light]?.type,
    isVisible: node.extensions?.KHR_node_visibility?.visible ?? true,
  };
}
