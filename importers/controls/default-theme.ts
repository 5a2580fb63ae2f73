/** The look of Godot's default theme, from the figures that scripts/dump-theme.ts read out of the engine. */
import type { ResourceJson } from '../../src/format/schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import type { Context } from '../convert/context.ts';
import { defaultIconSvg } from './default-icons.ts';
import figures from './default-theme.json' with { type: 'json' };
import type { ThemeSource } from './theme-source.ts';

const ITEMS = new Map<string, ValueJson>(Object.entries(figures.items));
const STYLES = new Map<string, ResourceJson>(Object.entries(figures.styles));
const FONT_SIZE = 16;

/** The constants and style properties that are lengths, and so follow the project's `default_theme_scale`. */
const LENGTHS = /separation|margin|padding|offset|spacing|radius|thickness|(border|caret|buttons)_width/;

function scaled(name: string, value: ValueJson, scale: number): ValueJson {
  return typeof value === 'number' && LENGTHS.test(name) ? Math.round(value * scale) : value;
}

function style(name: string, scale: number): ResourceJson {
  const { type, properties = {} } = STYLES.get(name) as ResourceJson;
  const entries = Object.entries(properties).map(([property, value]) => [property, scaled(property, value, scale)]);
  return { type, properties: Object.fromEntries(entries) };
}

function icon(name: string, size: number[], scale: number, context: Context): ResourceJson {
  const svg = defaultIconSvg(name, size, scale);
  const properties = { size: size.map((length) => Math.round(length * scale)) };
  if (!svg) return { type: 'PlaceholderTexture2D', properties };
  const url = context.media.add(`${name.replace('/', '-')}.svg`, new TextEncoder().encode(svg));
  return { type: 'CompressedTexture2D', url, properties };
}

/** It has no fonts: a control without one takes the default font. */
export function defaultTheme(scale: number, context: Context): ThemeSource {
  return {
    find(type, item) {
      const [kind, name] = item.split('/');
      const value = ITEMS.get(`${type}/${item}`);
      if (kind === 'font_sizes') return Math.round(Number(value ?? FONT_SIZE) * scale);
      if (value === undefined) return undefined;
      if (kind === 'styles') return context.addResource(`theme://styles/${value}`, () => style(`${value}`, scale));
      if (kind !== 'icons') return scaled(name, value, scale);
      const [key, size] = [`${type}/${name}`, value as number[]];
      return size[0] > 0
        ? context.addResource(`theme://icons/${key}`, () => icon(key, size, scale, context))
        : undefined;
    },
    baseOf: (variation) => ITEMS.get(`${variation}/base_type`) as string | undefined,
  };
}
