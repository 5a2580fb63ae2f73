import type { ValueJson } from '../../src/format/value-schema.ts';
import type { Context } from '../convert/context.ts';
import type { ReferenceTarget } from '../loader.ts';
import type { Variant } from '../resource.ts';
import { asNumber, asNumbers, asReference, asText } from '../variant.ts';

/** One of the themes that a control's items are searched in. */
export interface ThemeSource {
  /** `item` is as in `colors/font_color`. `undefined` sends the search on. */
  find(type: string, item: string): ValueJson | undefined;
  /** The type that a variation varies. */
  baseOf(variation: string): string | undefined;
}

/** A theme's own font and font size answer for every type, before any theme further out is asked. */
const THEME_WIDE = new Map([
  ['fonts', 'default_font'],
  ['font_sizes', 'default_font_size'],
]);

/** A theme lists an item that was added and never filled as null, and such a font size as -1. */
function isSet(kind: string, value: Variant | undefined): value is Variant {
  if (kind === 'colors') return asNumbers(value)?.length === 4;
  if (kind === 'constants') return asNumber(value) !== undefined;
  return kind === 'font_sizes' ? (asNumber(value) ?? 0) > 0 : asReference(value) !== undefined;
}

/** A Theme resource. One that is missing or broken is reported, and has no items. */
export function readTheme(target: ReferenceTarget, context: Context): ThemeSource {
  const resource = context.tolerate(() => context.loader.load(target));
  if (resource && resource.type !== 'Theme') {
    context.warn(resource.place, `this ${resource.type} is used where a Theme belongs, and is left out.`);
  }
  const properties = resource?.type === 'Theme' ? resource.properties : new Map<string, Variant>();
  return {
    find(type, item) {
      const kind = item.slice(0, item.indexOf('/'));
      const candidates = [properties.get(`${type}/${item}`), properties.get(THEME_WIDE.get(kind) ?? '')];
      const value = candidates.find((candidate) => isSet(kind, candidate));
      return value === undefined ? undefined : context.value(value);
    },
    baseOf: (variation) => asText(properties.get(`${variation}/base_type`)) || undefined,
  };
}
