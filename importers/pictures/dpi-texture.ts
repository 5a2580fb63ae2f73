import type { Place, Warn } from '../errors.ts';
import type { Variant } from '../resource.ts';
import { asNumber } from '../variant.ts';

/** A DPITexture can recolour its SVG, by settings that are either its properties or its file's import options. */
export function checkTint(setting: (name: string) => Variant | undefined, place: Place, warn: Warn): void {
  const { entries = [] } = Object(setting('color_map')) as { entries?: unknown[] };
  if (entries.length === 0 && (asNumber(setting('saturation')) ?? 1) === 1) return;
  warn(place, "this SVG's saturation and color_map are ignored, so it keeps its own colours.");
}
