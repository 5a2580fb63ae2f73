import type { ClassConverter, ForeignFile, ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { defined } from '../convert/json.ts';
import type { Place } from '../errors.ts';
import { ImportOptions } from '../import-options.ts';
import type { LoadedResource } from '../loader.ts';
import { nameOf, RES } from '../paths.ts';
import { asBytes, asNumber } from '../variant.ts';
import { embeddedWav } from './embedded-wav.ts';
import { oggFile } from './ogg.ts';
import { LoopMode, readWav } from './wav.ts';
import { importWav } from './wav-import.ts';

const WAV = 'AudioStreamWAV';
const ENDINGS = { wav: WAV, ogg: 'AudioStreamOggVorbis', mp3: 'AudioStreamMP3' };

function checkLoop(mode: number | undefined, place: Place, context: Context): void {
  if (mode !== LoopMode.pingPong && mode !== LoopMode.backward) return;
  context.warn(place, 'this sound loops backward or to and fro, and a browser loops it forward.');
}

function wavFile(path: string, options: ImportOptions, context: Context): ResourceContent {
  const place = { file: RES + path };
  const wav = readWav(context.loader.bytes(path) ?? new Uint8Array());
  if (!wav) {
    // Browsers read more kinds of WAV than Godot does.
    if (options.importer)
      context.warn(place, 'this is not a WAV file that Godot reads, so its import options are ignored.');
    return { url: context.media.copy(path) };
  }
  const { rate, loop, bytes } = importWav(wav, options);
  checkLoop(loop?.mode, place, context);
  return {
    url: bytes ? context.media.add(nameOf(path), bytes) : context.media.copy(path),
    properties: loop && { loop_mode: loop.mode, loop_begin: loop.begin, loop_end: loop.end, mix_rate: rate },
  };
}

function soundFile({ type, path }: ForeignFile, context: Context): ResourceContent {
  const options = new ImportOptions(context.loader.settings(`${path}.import`));
  if (type === WAV) return wavFile(path, options, context);
  const [loop_offset, bpm, beat_count] = ['loop_offset', 'bpm', 'beat_count'].map(
    (name) => options.number(name, 0) || undefined,
  );
  const looping = defined({ loop: true, loop_offset, bpm, beat_count }) as ResourceContent['properties'];
  return { url: context.media.copy(path), properties: options.flag('loop') ? looping : undefined };
}

function embeddedSound({ type, properties, place }: LoadedResource, context: Context): ResourceContent {
  const kept = context.propertiesExcept(properties, 'packet_sequence');
  // Godot 3 keeps a whole Ogg file in `data`, as every version does with an MP3.
  const data = asBytes(properties.get('data'));
  const packets = context.follow(properties.get('packet_sequence'), 'OggPacketSequence')?.properties;
  if (!data?.length && !packets) return { properties: kept };
  const bytes = packets ? oggFile(packets) : data && type === WAV ? embeddedWav(data, properties) : data;
  if (!bytes) context.warn(place, `the data of this ${type} is damaged, or in a format that we do not know.`);
  checkLoop(asNumber(properties.get('loop_mode')), place, context);
  const [ending] = Object.entries(ENDINGS).find(([, own]) => own === type) ?? [];
  return { url: bytes && context.media.add(`sound.${ending}`, bytes), properties: kept };
}

export const sounds: ClassConverter = {
  classes: Object.values(ENDINGS),
  endings: ENDINGS,
  file: soundFile,
  resource: embeddedSound,
};
