import { LIMITS } from '../limits.ts';
import type { ByteReader, Content } from './byte-reader.ts';
import { decodeFrame } from './zstd.ts';

const MODES = ['FastLZ', 'Deflate', 'zstd', 'gzip', 'Brotli'];
/** Godot's blocks hold 4 KiB. */
const MAX_BLOCK_SIZE = 2 ** 16;

/**
 * Opens the container that follows `RSCC`: a table of blocks, each compressed by itself. A block is decoded when
 * it is first read, so the meshes and images that make up most of an imported model never are.
 */
export function decompress(input: ByteReader): Content {
  const mode = input.u32();
  if (MODES[mode] !== 'zstd') {
    const name = MODES[mode] ?? `an unknown method (${mode})`;
    input.fail(`it is compressed with ${name}, and only zstd, which Godot's own saver uses, is read.`, 4);
  }
  const blockSize = input.u32();
  if (blockSize === 0 || blockSize > MAX_BLOCK_SIZE) input.fail(`a block size of ${blockSize} is not valid.`, 8);
  const size = input.u32();
  if (size > LIMITS.decompressedBytes) {
    input.fail(`it decompresses to ${size} bytes, past the limit of ${LIMITS.decompressedBytes}.`, 12);
  }

  const blockCount = input.count('blocks', 4, Math.floor(size / blockSize) + 1);
  const packedSizes = Uint32Array.from({ length: blockCount }, () => input.u32());
  const starts = packedSizes.map((packedSize) => input.skip(packedSize));
  const bytes = new Uint8Array(size);
  const isDecoded = new Uint8Array(blockCount);

  function decodeBlock(block: number): void {
    input.seek(starts[block]);
    const offset = block * blockSize;
    const decoded = decodeFrame(input.bytes(packedSizes[block]), Math.min(blockSize, size - offset));
    bytes.set(decoded ?? input.fail('a compressed block is damaged.', starts[block]), offset);
    isDecoded[block] = 1;
  }

  return {
    bytes,
    unpack(start, end) {
      for (let block = Math.floor(start / blockSize); block * blockSize < end; block++) {
        if (!isDecoded[block]) decodeBlock(block);
      }
    },
  };
}
