/**
 * A control's theme items. Conversion has already searched its themes, and left what it found in the resource
 * `theme_items`. An override on the node wins over that, and can be set or keyed at any time.
 */
import type { NodeData } from '../nodes/node-data.ts';
import type { Properties } from '../nodes/properties.ts';
import type { Resource } from '../values/value.ts';

const DEFAULT_FONT_SIZE = 16;
const BLACK = [0, 0, 0, 1];

interface ItemKeys {
  /** The item's name in `theme_items`. */
  readonly item: string;
  /** The node's property that overrides it. */
  readonly override: string;
}

/** Remembers the keys of each name, so that reading an item joins no strings. */
function keysOfKind(kind: string): (name: string) => ItemKeys {
  const known = new Map<string, ItemKeys>();
  return (name) => {
    if (!known.has(name)) known.set(name, { item: `${kind}/${name}`, override: `theme_override_${kind}/${name}` });
    return known.get(name) as ItemKeys;
  };
}

const [colorKeys, constantKeys, fontSizeKeys, fontKeys, styleKeys, iconKeys] = /* @__PURE__ */ [
  'colors',
  'constants',
  'font_sizes',
  'fonts',
  'styles',
  'icons',
].map(keysOfKind);

function themeResource(properties: Properties, node: NodeData, { item, override }: ItemKeys): Resource | undefined {
  const items = properties.resource(node, 'theme_items');
  return properties.resource(node, override) ?? (items && properties.resource(items, item));
}

function itemNumber(properties: Properties, node: NodeData, { item }: ItemKeys, fallback: number): number {
  const items = properties.resource(node, 'theme_items');
  return items ? properties.number(items, item, fallback) : fallback;
}

export function themeColor(
  out: Float64Array,
  properties: Properties,
  node: NodeData,
  name: string,
  fallback: ArrayLike<number> = BLACK,
): Float64Array {
  const { item, override } = colorKeys(name);
  const items = properties.resource(node, 'theme_items');
  properties.vector(out, node, override, Number.NaN);
  if (Number.isNaN(out[0]) && items) properties.vector(out, items, item, Number.NaN);
  if (Number.isNaN(out[0])) out.set(fallback);
  return out;
}

/** Constants are whole numbers, also while a track blends between two. */
export function themeConstant(properties: Properties, node: NodeData, name: string, fallback = 0): number {
  const keys = constantKeys(name);
  return Math.trunc(properties.number(node, keys.override, itemNumber(properties, node, keys, fallback)));
}

export function themeFontSize(properties: Properties, node: NodeData, name: string): number {
  const keys = fontSizeKeys(name);
  const override = Math.trunc(properties.number(node, keys.override));
  return override > 0 ? override : itemNumber(properties, node, keys, DEFAULT_FONT_SIZE);
}

/** `undefined` stands for the default font. */
export function themeFont(properties: Properties, node: NodeData, name: string): Resource | undefined {
  return themeResource(properties, node, fontKeys(name));
}

export function themeStyle(properties: Properties, node: NodeData, name: string): Resource | undefined {
  return themeResource(properties, node, styleKeys(name));
}

export function themeIcon(properties: Properties, node: NodeData, name: string): Resource | undefined {
  return themeResource(properties, node, iconKeys(name));
}
