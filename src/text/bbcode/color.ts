import cssColors from 'color-name';

/** Red, green, blue and alpha, from 0 to 1. */
export type Rgba = readonly number[];

/** Where Godot's names differ from those of CSS. Its `web_green` and the like are the colours of CSS. */
const OWN_NAMES = new Map(
  Object.entries({
    gray: 'bebebe',
    green: '00ff00',
    maroon: 'b03060',
    purple: 'a020f0',
    lightgoldenrod: 'fafad2',
    navyblue: '000080',
    transparent: 'ffffff00',
  }),
);
const CSS_NAMES = new Map<string, readonly number[]>(Object.entries(cssColors));

/** Reads a name, or 3, 4, 6 or 8 hexadecimal digits with or without `#`. */
export function parseColor(text = ''): Rgba | undefined {
  const name = text.toLowerCase().replace(/[ _'.-]/g, '');
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(OWN_NAMES.get(name) ?? text)?.[1];
  const pairs = digits && (digits.length > 4 ? digits : digits.replace(/./g, '$&$&')).match(/../g);
  const bytes = pairs ? pairs.map((pair) => Number.parseInt(pair, 16)) : CSS_NAMES.get(name.replace(/^web/, ''));
  return bytes && [0, 1, 2, 3].map((channel) => (bytes[channel] ?? 255) / 255);
}
