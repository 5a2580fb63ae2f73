/** The part of glTF 2.0 that says what moves. Materials, pictures and vertices are neither checked nor read. */
import * as v from 'valibot';

const index = v.pipe(v.number(), v.integer(), v.minValue(0));
const offset = v.optional(index, 0);
const name = v.optional(v.string(), '');
const listOf = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), []);
const numbers = (count: number) => v.optional(v.pipe(v.array(v.pipe(v.number(), v.finite())), v.length(count)));

const node = v.object({
  name,
  children: listOf(index),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  matrix: numbers(16),
  mesh: v.optional(index),
  skin: v.optional(index),
  camera: v.optional(index),
  extensions: v.optional(
    v.object({
      KHR_lights_punctual: v.optional(v.object({ light: index })),
      KHR_node_visibility: v.optional(v.object({ visible: v.optional(v.boolean()) })),
    }),
  ),
});

const mesh = v.object({
  primitives: listOf(v.object({ targets: listOf(v.unknown()) })),
  // Extras may be anything at all.
  extras: v.fallback(v.optional(v.object({ targetNames: v.array(v.unknown()) })), undefined),
});

const animation = v.object({
  name,
  samplers: listOf(v.object({ input: index, output: index, interpolation: v.optional(v.string()) })),
  channels: listOf(v.object({ sampler: index, target: v.object({ node: v.optional(index), path: v.string() }) })),
});

const accessor = v.object({
  type: v.string(),
  componentType: index,
  count: index,
  normalized: v.optional(v.boolean()),
  bufferView: v.optional(index),
  byteOffset: offset,
  sparse: v.optional(
    v.object({
      count: index,
      indices: v.object({ bufferView: index, byteOffset: offset, componentType: index }),
      values: v.object({ bufferView: index, byteOffset: offset }),
    }),
  ),
});

export const gltfSchema = v.object({
  asset: v.object({ version: v.pipe(v.string(), v.startsWith('2.')) }),
  scene: offset,
  scenes: listOf(v.object({ name, nodes: listOf(index) })),
  nodes: listOf(node),
  meshes: listOf(mesh),
  skins: listOf(v.object({ joints: v.array(index) })),
  animations: listOf(animation),
  accessors: listOf(accessor),
  bufferViews: listOf(
    v.object({ buffer: index, byteOffset: offset, byteStride: v.optional(index), extensions: v.optional(v.unknown()) }),
  ),
  buffers: listOf(v.object({ uri: v.optional(v.string()) })),
  extensionsUsed: listOf(v.string()),
  extensions: v.optional(
    v.object({ KHR_lights_punctual: v.optional(v.object({ lights: listOf(v.object({ type: v.string() })) })) }),
  ),
});

export type GltfJson = v.InferOutput<typeof gltfSchema>;
