/** The properties that a font with outlines gains at conversion. */

import { memoize } from '../../src/base/memoize.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { Subpixel } from '../../src/text/enums.ts';
import type { Context } from '../convert/context.ts';
import type { Place } from '../errors.ts';
import type { Project } from '../project.ts';
import type { Variant } from '../resource.ts';
import { asNumber, asText } from '../variant.ts';
import { withMendedCharacterMap } from './character-map.ts';
import { type FontSettings, isPixelFont, measure, readFont, resolveAxes } from './open-type.ts';
import { packMetrics } from './pack-metrics.ts';
import { type Repertoire, repertoireOf } from './repertoire.ts';

export type PropertiesJson = Record<string, ValueJson>;

/** A font's bytes, and where they are from. */
export interface FontBytes {
  key: string;
  place: Place;
  bytes: Uint8Array;
}

/** What each conversion's scene says. */
export const repertoires = new WeakMap<Context, Repertoire>();

/** Godot's names for the tags that have one in common use. */
const TAGS = new Map(
  Object.entries({
    weight: 'wght',
    width: 'wdth',
    slant: 'slnt',
    italic: 'ital',
    optical_size: 'opsz',
    kerning: 'kern',
    standard_ligatures: 'liga',
    contextual_alternates: 'calt',
    small_capitals: 'smcp',
    tabular_figures: 'tnum',
  }),
);

/** Godot keys a Dictionary of axes or features by name, or by the tag's four letters as one number. */
export function byTag(value: Variant | undefined): Record<string, number> {
  if (typeof value !== 'object' || !value || !('entries' in value) || Array.isArray(value)) return {};
  return Object.fromEntries(
    value.entries.flatMap(([key, amount]) => {
      const name = asText(key)?.replace(/^custom_/, '');
      const code = asNumber(key) ?? 0;
      const tag = name ?? String.fromCharCode(...[24, 16, 8, 0].map((shift) => (code >>> shift) & 0xff));
      const known = TAGS.get(tag) ?? tag;
      return /^\w{4}$/.test(known) && Number.isFinite(asNumber(amount)) ? [[known, asNumber(amount) as number]] : [];
    }),
  );
}

export function dictionary(entries: object): ValueJson {
  return { dictionary: Object.entries(entries) };
}

/** Many scenes of a project use the same few fonts, and measuring one takes a good part of a second. */
const measuredIn = memoize((_: Project) => new Map<string, PropertiesJson>());

/** `metrics`, and the `axes` and `features` that the browser has to draw with. */
export function measuredProperties(source: FontBytes, settings: FontSettings, context: Context): PropertiesJson {
  const repertoire = repertoires.get(context) ?? repertoireOf([]);
  const measured = measuredIn(context.loader.project);
  const key = JSON.stringify([source.key, settings, repertoire]);
  const properties =
    measured.get(key) ??
    readFont(source.bytes, source.place, (font) => {
      const resolved = { ...settings, axes: resolveAxes(font, settings.axes) };
      const tables = Object.entries(resolved).filter(([, tags]) => Object.keys(tags).length > 0);
      return {
        metrics: dictionary(packMetrics(measure(font, resolved, repertoire))),
        ...Object.fromEntries(tables.map(([name, tags]) => [name, dictionary(tags)])),
      };
    });
  measured.set(key, properties);
  context.spend(JSON.stringify(properties).length / 4);
  return structuredClone(properties);
}

/** A copy that browsers accept, of a font that they would refuse for a fault that we know. */
export function mendedBytes({ bytes, place }: FontBytes): Uint8Array | undefined {
  return readFont(bytes, place, () => withMendedCharacterMap(bytes));
}

export function resolveSubpixel(option: number, { bytes, place }: FontBytes): number {
  if (option !== Subpixel.UNLESS_PIXEL_FONT) return option;
  return readFont(bytes, place, isPixelFont) ? Subpixel.DISABLED : Subpixel.AUTO;
}
