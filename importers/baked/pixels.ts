import type { Fields } from '../convert/fields.ts';
import { ImportError } from '../errors.ts';
import { LIMITS } from '../limits.ts';

/** A picture of one byte a channel: grey, RGB or RGBA. */
export interface BakedPixels {
  width: number;
  height: number;
  channels: number;
  data: Uint8Array;
}

/** A texture's `width` or `height`. */
export function sideOf(fields: Fields, name: string, byDefault: number): number {
  const side = Math.trunc(fields.double(name, byDefault) ?? byDefault);
  if (side >= 1 && side <= LIMITS.bakedSide) return side;
  throw new ImportError(
    fields.place,
    `this texture's ${name} is not from 1 to ${LIMITS.bakedSide}, so it is left out.`,
  );
}
