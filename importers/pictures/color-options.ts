/** The options of Godot's texture importer that change a picture's colours. */
import type { ImportOptions } from '../import-options.ts';

/** Changes red, green, blue and alpha values in place. */
export interface ColorEdit {
  option: string;
  apply(data: Uint8ClampedArray): void;
}

const CHANNELS = ['red', 'green', 'blue', 'alpha'];
const [GREEN, ALPHA] = [1, 3];
/** A channel comes from one of the four, from the inverse of one, or from one of these. */
const Source = { firstInverse: 4, unused: 8, zero: 9, one: 10 } as const;

function remap(data: Uint8ClampedArray, sources: number[]): void {
  const original = data.slice();
  for (let i = 0; i < data.length; i++) {
    const channel = i % 4;
    const source = sources[channel];
    const level = original[i - channel + (source % 4)];
    if (source < Source.unused) data[i] = source < Source.firstInverse ? level : 255 - level;
    else data[i] = source === Source.one || (source === Source.unused && channel === ALPHA) ? 255 : 0;
  }
}

function premultiply(data: Uint8ClampedArray): void {
  for (let i = 0; i < data.length; i++) {
    if (i % 4 !== ALPHA) data[i] = Math.ceil((data[i] * data[i | ALPHA]) / 256);
  }
}

function invertGreen(data: Uint8ClampedArray): void {
  for (let i = GREEN; i < data.length; i += 4) data[i] = 255 - data[i];
}

function invertColors(data: Uint8ClampedArray): void {
  remap(data, [0, 1, 2].map((channel) => Source.firstInverse + channel).concat(ALPHA));
}

/** The edits that the options ask for, in the order in which they are made. */
export function colorEdits(options: ImportOptions): ColorEdit[] {
  const sources = CHANNELS.map((name, channel) => options.number(`process/channel_remap/${name}`, channel));
  const switched: ColorEdit[] = [
    { option: 'process/premult_alpha', apply: premultiply },
    // Only Godot 3 has this one.
    { option: 'process/invert_color', apply: invertColors },
    { option: 'process/normal_map_invert_y', apply: invertGreen },
  ].filter(({ option }) => options.flag(option));
  if (sources.every((source, channel) => source === channel)) return switched;
  return [{ option: 'process/channel_remap', apply: (data) => remap(data, sources) }, ...switched];
}
