import { expect, it } from 'vitest';
import { parseGltf } from './document.ts';

const [BYTE, UNSIGNED_BYTE, FLOAT] = [5120, 5121, 5126];
const buffer = Uint8Array.of(9, 127, 0x80, 9, 0, 64, 2, 9, ...new Uint8Array(Float32Array.of(1.5).buffer));

function numbersOf(accessor: object): number[] {
  const json = {
    asset: { version: '2.0' },
    nodes: [{}],
    buffers: [{ uri: '100%.bin' }],
    bufferViews: [
      { buffer: 0, byteOffset: 1, byteStride: 3 },
      { buffer: 0, byteOffset: 6 },
    ],
    accessors: [accessor],
    animations: [{ samplers: [{ input: 0, output: 0 }], channels: [{ sampler: 0, target: { node: 0, path: 'x' } }] }],
  };
  const readBeside = (name: string) => (name === '100%.bin' ? buffer : undefined);
  const { animations } = parseGltf(new TextEncoder().encode(JSON.stringify(json)), 'a.gltf', readBeside);
  return [...animations[0].channels[0].output.numbers];
}

it('reads interleaved and normalised numbers', () => {
  const accessor = { type: 'VEC2', componentType: BYTE, normalized: true, count: 2, bufferView: 0 };
  expect(numbersOf(accessor)).toEqual([1, -1, 0, 64 / 127]);
  expect(() => numbersOf({ ...accessor, count: 5 })).toThrow('a.gltf: its buffer 0 is cut short');
});

it('reads a sparse accessor', () => {
  const indices = { bufferView: 1, componentType: UNSIGNED_BYTE };
  const sparse = { count: 1, indices, values: { bufferView: 1, byteOffset: 2 } };
  const accessor = { type: 'SCALAR', componentType: FLOAT, count: 4, sparse };
  expect(numbersOf(accessor)).toEqual([0, 0, 1.5, 0]);
  expect(() => numbersOf({ ...accessor, count: 2 })).toThrow('accessor 0 has no element 2');
  expect(() => numbersOf({ ...accessor, count: 1e9 })).toThrow('more than 4000000 keys');
});
