/** Pictures and sounds that are saved inside a scene or a resource. They have no file to copy, so become data URLs. */
import { encode } from 'fast-png';
import type { StoredProperties } from '../resource.ts';
import { asBytes, asFlag, asMap, asNumber, asText } from '../variant.ts';
import { dataUrl } from './media-files.ts';

const CHANNELS = new Map([
  ['Lum8', 1],
  ['LumAlpha8', 2],
  ['RGB8', 3],
  ['RGBA8', 4],
]);
const [PCM_8, PCM_16] = [0, 1];
const WAV_HEADER_BYTES = 44;

/** An Image as a PNG. `undefined` for one that is compressed for the GPU, or has more than 8 bits a channel. */
export function imageUrl(image: StoredProperties): string | undefined {
  const fields = asMap(image.get('data'));
  const pixels = asBytes(fields?.get('data'));
  const [width, height] = ['width', 'height'].map((name) => Math.trunc(asNumber(fields?.get(name)) ?? 0));
  const channels = CHANNELS.get(asText(fields?.get('format')) ?? '') ?? 0;
  const size = width * height * channels;
  if (!pixels || !(width > 0 && size > 0 && size <= pixels.length)) return undefined;
  return dataUrl({ name: '.png', bytes: encode({ width, height, channels, data: pixels.subarray(0, size) }) });
}

function wavFile(sound: StoredProperties, samples: Uint8Array): Uint8Array | undefined {
  const format = asNumber(sound.get('format')) ?? PCM_8;
  if (format !== PCM_8 && format !== PCM_16) return undefined;
  const sampleBytes = format === PCM_8 ? 1 : 2;
  const channels = asFlag(sound.get('stereo')) ? 2 : 1;
  const rate = asNumber(sound.get('mix_rate')) ?? 44100;
  const file = new Uint8Array(WAV_HEADER_BYTES + samples.length);
  const header = new DataView(file.buffer);
  file.set(new TextEncoder().encode('RIFF....WAVEfmt \x10\0\0\0\x01\0..............data'));
  header.setUint32(4, file.length - 8, true);
  header.setUint16(22, channels, true);
  header.setUint32(24, rate, true);
  header.setUint32(28, rate * channels * sampleBytes, true);
  header.setUint16(32, channels * sampleBytes, true);
  header.setUint16(34, sampleBytes * 8, true);
  header.setUint32(40, samples.length, true);
  // Godot's 8-bit samples are signed, and a WAV file's are not.
  file.set(format === PCM_8 ? samples.map((sample) => sample ^ 0x80) : samples, WAV_HEADER_BYTES);
  return file;
}

/** `undefined` for a sound in a form that only Godot decodes. */
export function soundUrl(type: string, sound: StoredProperties): string | undefined {
  const data = asBytes(sound.get('data'));
  if (data && type === 'AudioStreamMP3') return dataUrl({ name: '.mp3', bytes: data });
  const wav = data && type === 'AudioStreamWAV' ? wavFile(sound, data) : undefined;
  return wav && dataUrl({ name: '.wav', bytes: wav });
}
