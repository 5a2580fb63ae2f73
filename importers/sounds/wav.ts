/** WAV files, as far as Godot imports them: one or two channels of integers or floats. */
import { ByteReader } from '../binary/byte-reader.ts';

/** Samples from -1 to 1. */
export interface Samples {
  rate: number;
  channels: Float32Array[];
}

export const LoopMode = { disabled: 0, forward: 1, pingPong: 2, backward: 3 } as const;

/** The ends are in frames. */
export interface SampleLoop {
  mode: number;
  begin: number;
  end: number;
}

export interface WavFile {
  rate: number;
  bits: number;
  channelCount: number;
  frames: number;
  /** The loop that a sampler or a tracker has marked. */
  loop: SampleLoop | undefined;
  decode(): Samples;
}

const Encoding = { integer: 1, float: 3 } as const;
const HEADER_BYTES = 44;
const FORMAT_BYTES = 16;
/** Where a `smpl` chunk has the kind, the start and the end of its first loop. */
const FIRST_LOOP = 40;
const LOOP_BYTES = 12;

type ReadSample = (view: DataView, at: number) => number;

/** Godot keeps only the top 16 bits of a wider integer. */
function sampleReader(encoding: number, bits: number): ReadSample | undefined {
  if (encoding === Encoding.float && bits === 32) return (view, at) => view.getFloat32(at, true);
  if (encoding === Encoding.float && bits === 64) return (view, at) => view.getFloat64(at, true);
  if (encoding !== Encoding.integer) return undefined;
  if (bits === 8) return (view, at) => view.getUint8(at) / 128 - 1;
  return [16, 24, 32].includes(bits) ? (view, at) => view.getInt16(at + bits / 8 - 2, true) / 32768 : undefined;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The first chunk of each kind that we read. Recorders that are cut off leave the last one shorter than it says. */
function chunksOf(input: ByteReader): Partial<Record<string, DataView>> {
  const chunks: Partial<Record<string, DataView>> = {};
  while (input.left >= 8) {
    const [id, size] = [input.text(4), input.u32()];
    const content = input.bytes(Math.min(size + (size % 2), input.left)).subarray(0, size);
    if (['fmt ', 'data', 'smpl'].includes(id)) chunks[id] ??= viewOf(content);
  }
  return chunks;
}

function markedLoop(sampler: DataView | undefined): SampleLoop | undefined {
  if (!sampler || sampler.byteLength < FIRST_LOOP + LOOP_BYTES) return undefined;
  const [kind, begin, end] = [0, 4, 8].map((at) => sampler.getUint32(FIRST_LOOP + at, true));
  const mode = [LoopMode.forward, LoopMode.pingPong, LoopMode.backward].at(kind);
  return mode && { mode, begin, end };
}

/** `undefined` for a file that Godot would not import either. */
export function readWav(bytes: Uint8Array): WavFile | undefined {
  const input = new ByteReader('', { bytes });
  if (input.left < 12 || input.text(4) !== 'RIFF') return undefined;
  input.skip(8);
  const { 'fmt ': format, data, smpl } = chunksOf(input);
  if (!data || !format || format.byteLength < FORMAT_BYTES) return undefined;
  const [encoding, channelCount, bits] = [0, 2, 14].map((at) => format.getUint16(at, true));
  const rate = format.getUint32(4, true);
  const read = sampleReader(encoding, bits);
  if (!read || rate === 0 || ![1, 2].includes(channelCount)) return undefined;
  const size = bits / 8;
  const frames = Math.floor(data.byteLength / size / channelCount);
  const channel = (index: number): Float32Array =>
    new Float32Array(frames).map((_, frame) => read(data, (frame * channelCount + index) * size));
  const decode = (): Samples => ({ rate, channels: Array.from({ length: channelCount }, (_, i) => channel(i)) });
  return { rate, bits, channelCount, frames, loop: markedLoop(smpl), decode };
}

export function writeWav({ rate, channels }: Samples, bits: 8 | 16): Uint8Array {
  const size = bits / 8;
  const frameBytes = channels.length * size;
  const file = new Uint8Array(HEADER_BYTES + channels[0].length * frameBytes);
  const view = viewOf(file);
  file.set(new TextEncoder().encode('RIFF....WAVEfmt \x10\0\0\0\x01\0..............data'));
  view.setUint32(4, file.length - 8, true);
  view.setUint16(22, channels.length, true);
  view.setUint32(24, rate, true);
  view.setUint32(28, rate * frameBytes, true);
  view.setUint16(32, frameBytes, true);
  view.setUint16(34, bits, true);
  view.setUint32(40, file.length - HEADER_BYTES, true);
  const range = 2 ** (bits - 1);
  for (const [index, channel] of channels.entries()) {
    for (let frame = 0; frame < channel.length; frame++) {
      const level = Math.trunc(Math.min(Math.max(channel[frame] * range, -range), range - 1));
      const at = HEADER_BYTES + frame * frameBytes + index * size;
      // Samples of 8 bits have no sign.
      if (bits === 8) view.setUint8(at, level + range);
      else view.setInt16(at, level, true);
    }
  }
  return file;
}
