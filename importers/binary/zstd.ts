/**
 * fzstd trusts its input: it neither bounds its work nor tells how much it wrote. These checks on a frame's outline
 * (RFC 8878) supply both.
 */
import { decompress } from 'fzstd';
import { ByteReader } from './byte-reader.ts';

const MAGIC = 0xfd2fb528;
const RLE = 1;
const COMPRESSED = 2;
const SHORTEST_MATCH = 3;
const END_MARK = 0xa5;
/** A last block that holds the one raw byte `END_MARK`. */
const END_BLOCK = [0b1001, 0, 0, END_MARK];

/** The `size` bytes that a zstd frame holds, or `undefined` if it is damaged or holds another amount. */
export function decodeFrame(frame: Uint8Array, size: number): Uint8Array | undefined {
  try {
    const outline = readOutline(new ByteReader('', { bytes: frame }));
    if (!outline || outline.sequences * SHORTEST_MATCH > size) return undefined;
    // One more block follows the frame's last, and where its byte lands shows the size.
    const marked = new Uint8Array(outline.end + END_BLOCK.length);
    marked.set(frame.subarray(0, outline.end));
    marked.set(END_BLOCK, outline.end);
    marked[outline.lastBlock] &= ~1;
    const output = decompress(marked, new Uint8Array(size + 1));
    return output[size] === END_MARK ? output.subarray(0, size) : undefined;
  } catch {
    return undefined;
  }
}

function readOutline(input: ByteReader): { lastBlock: number; end: number; sequences: number } | undefined {
  if (input.u32() !== MAGIC) return undefined;
  const descriptor = input.u8();
  const isSingleSegment = (descriptor >> 5) & 1;
  const dictionaryBytes = [0, 1, 2, 4][descriptor & 3];
  const sizeBytes = [isSingleSegment, 2, 4, 8][descriptor >> 6];
  input.skip(1 - isSingleSegment + dictionaryBytes + sizeBytes);

  for (let sequences = 0; ; ) {
    const start = input.offset;
    const header = input.u16() | (input.u8() << 16);
    const kind = (header >> 1) & 3;
    const body = input.skip(kind === RLE ? 1 : header >> 3);
    const end = input.offset;
    if (kind === COMPRESSED) {
      input.seek(body);
      skipLiterals(input);
      sequences += readSequenceCount(input);
      input.seek(end);
    }
    if (header & 1) return { lastBlock: start, end, sequences };
  }
}

function skipLiterals(input: ByteReader): void {
  const first = input.u8();
  const kind = first & 3;
  const format = (first >> 2) & 3;
  const headerBytes = (kind < COMPRESSED ? [1, 2, 1, 3] : [3, 3, 4, 5])[format];
  let header = first;
  for (let byte = 1; byte < headerBytes; byte++) header += input.u8() * 256 ** byte;
  // The stored size takes the header's highest bits.
  const lowBits = (kind < COMPRESSED ? [3, 4, 3, 4] : [14, 14, 18, 22])[format];
  input.skip(kind === RLE ? 1 : Math.floor(header / 2 ** lowBits));
}

function readSequenceCount(input: ByteReader): number {
  const first = input.u8();
  if (first === 255) return input.u16() + 0x7f00;
  return first < 128 ? first : ((first - 128) << 8) + input.u8();
}
