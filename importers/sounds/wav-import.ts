import type { ImportOptions } from '../import-options.ts';
import { inMono, normalized, resampled, trimmed } from './edits.ts';
import { LoopMode, type SampleLoop, type Samples, type WavFile, writeWav } from './wav.ts';

/** The sound that Godot makes of a WAV file. */
export interface ImportedWav {
  rate: number;
  loop: SampleLoop | undefined;
  /** A new file, if the options change the samples. */
  bytes: Uint8Array | undefined;
}

/** The importer's loop modes are "detect" and then the stream's own. */
const DETECT_LOOP = 0;
const UNCOMPRESSED = 0;
const LOWEST_RATE = 11025;

/** A negative end counts back from the last frame. */
function chosenLoop(options: ImportOptions, frames: number): SampleLoop | undefined {
  // Early Godot 3 has only a switch.
  if (options.flag('edit/loop')) return { mode: LoopMode.forward, begin: 0, end: frames };
  const mode = options.number('edit/loop_mode', DETECT_LOOP) - 1;
  const ends = [options.number('edit/loop_begin', 0), options.number('edit/loop_end', -1)];
  const [begin, end] = ends.map((frame) => (frame < 0 ? Math.max(frames + frame, 0) : frame));
  return mode > LoopMode.disabled ? { mode, begin, end } : undefined;
}

/** Godot's own lossy compression is left out: it only saves space. */
export function importWav(wav: WavFile, options: ImportOptions): ImportedWav {
  const highestRate = Math.max(Math.trunc(options.number('force/max_rate_hz', 44100)), LOWEST_RATE);
  const rate = options.flag('force/max_rate') ? Math.min(wav.rate, highestRate) : wav.rate;
  const marked = options.number('edit/loop_mode', DETECT_LOOP) === DETECT_LOOP ? wav.loop : undefined;
  const isCoarse = options.flag('force/8_bit') && options.number('compress/mode', UNCOMPRESSED) === UNCOMPRESSED;

  const edits: ((samples: Samples) => Samples)[] = [];
  if (rate < wav.rate) edits.push((samples) => resampled(samples, rate));
  if (options.flag('edit/normalize')) edits.push(normalized);
  if (options.flag('edit/trim') && !marked) edits.push(trimmed);
  if (options.flag('force/mono') && wav.channelCount > 1) edits.push(inMono);
  const isChanged = edits.length > 0 || (isCoarse && wav.bits > 8);
  const samples = isChanged ? edits.reduce((edited, edit) => edit(edited), wav.decode()) : undefined;

  const atNewRate = (frame: number): number => Math.floor((frame * rate) / wav.rate);
  const detected = marked && { mode: marked.mode, begin: atNewRate(marked.begin), end: atNewRate(marked.end) };
  return {
    rate,
    loop: chosenLoop(options, samples?.channels[0].length ?? wav.frames) ?? detected,
    bytes: samples && writeWav(samples, isCoarse ? 8 : 16),
  };
}
