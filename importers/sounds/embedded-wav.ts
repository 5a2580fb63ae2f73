/** The samples of an AudioStreamWAV that is saved inside a scene or a resource, in each of its four formats. */
/// <reference path="./qoa-format.d.ts" />
import decodeQoa from 'qoa-format/decode.js';
import type { StoredProperties } from '../resource.ts';
import { asFlag, asNumber } from '../variant.ts';
import { writeWav } from './wav.ts';

const Format = { pcm8: 0, pcm16: 1, imaAdpcm: 2, qoa: 3 } as const;

/** The step sizes of the IMA's standard. */
// biome-ignore format: a table reads best in rows.
const ADPCM_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
  130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
  1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484,
  7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
/** QOA packs 20 samples into 8 bytes. */
const QOA_SAMPLES_PER_BYTE = 2.5;

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Each half of a byte is a sign and three bits of size, in units of a step that follows the sizes. */
function decodeAdpcm(bytes: Uint8Array): Float32Array {
  let [level, stepIndex] = [0, 0];
  return new Float32Array(2 * bytes.length).map((_, frame) => {
    const code = bytes[frame >> 1] >> (frame % 2 ? 4 : 0);
    const size = code & 7;
    const step = ADPCM_STEPS[stepIndex];
    const change = (step >> 3) + (size & 1) * (step >> 2) + ((size >> 1) & 1) * (step >> 1) + (size >> 2) * step;
    level = clamp(code & 8 ? level - change : level + change, -32768, 32767);
    stepIndex = clamp(stepIndex + (size < 4 ? -1 : 2 * (size - 3)), 0, ADPCM_STEPS.length - 1);
    return level / 32768;
  });
}

function qoaChannels(data: Uint8Array, view: DataView): Float32Array[] | undefined {
  try {
    // The decoder allocates what the header claims.
    const claimed = view.getUint32(4) * view.getUint8(8);
    return claimed > 0 && claimed <= data.length * QOA_SAMPLES_PER_BYTE ? decodeQoa(data).channelData : undefined;
  } catch {
    return undefined;
  }
}

function channelsOf(data: Uint8Array, format: number, count: number): Float32Array[] | undefined {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const each = (read: (channel: number) => Float32Array): Float32Array[] =>
    Array.from({ length: count }, (_, i) => read(i));
  const interleaved = (bytes: number, read: (at: number) => number): Float32Array[] =>
    each((channel) =>
      new Float32Array(data.length / bytes / count).map((_, frame) => read((frame * count + channel) * bytes)),
    );
  switch (format) {
    case Format.pcm8:
      return interleaved(1, (at) => view.getInt8(at) / 128);
    case Format.pcm16:
      return interleaved(2, (at) => view.getInt16(at, true) / 32768);
    case Format.imaAdpcm:
      return each((channel) =>
        decodeAdpcm(new Uint8Array(data.length / count).map((_, i) => data[i * count + channel])),
      );
    case Format.qoa:
      return qoaChannels(data, view);
    default:
      return undefined;
  }
}

/** A WAV file, or `undefined` if the data is damaged. */
export function embeddedWav(data: Uint8Array, stream: StoredProperties): Uint8Array | undefined {
  const format = asNumber(stream.get('format')) ?? Format.pcm8;
  const channels = channelsOf(data, format, asFlag(stream.get('stereo')) ? 2 : 1);
  const rate = asNumber(stream.get('mix_rate')) ?? 44100;
  return channels && writeWav({ rate, channels }, format === Format.pcm8 ? 8 : 16);
}
