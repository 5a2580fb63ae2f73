/** Searches each control's themes once, so that the runtime only has to read the result. */
import type { NodeJson } from '../../src/format/schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { describeClasses, isA, lineage } from '../classes.ts';
import type { Context } from '../convert/context.ts';
import { parentPath } from '../convert/json.ts';
import type { ReferenceTarget } from '../loader.ts';
import { RES } from '../paths.ts';
import { asNumber, asText } from '../variant.ts';
import { defaultTheme } from './default-theme.ts';
import { readTheme, type ThemeSource } from './theme-source.ts';
import { FRAMES, isThemed, PARTS } from './themed-classes.ts';

const OVERRIDE = 'theme_override_';
/** Items for right-to-left layouts, touch handles, text editing and buttons that we do not draw. */
const UNUSED = /mirrored|touch_dragger|scroll_hint|drop_mark|selection|clear|^\w+\/(up|down|menu|(in|de)crement_)/;

/** The items that a class reads, as in `colors/font_color`. */
function itemsOf(type: string): string[] {
  if (Object.hasOwn(FRAMES, type)) return [FRAMES[type]];
  const names = [...describeClasses([type]).values()].flatMap(({ defaults }) => Object.keys(defaults ?? {}));
  return names.flatMap((name) => (name.startsWith(OVERRIDE) ? name.slice(OVERRIDE.length) : []));
}

/** The themes that apply at some place in a scene, the nearest first. */
class ThemeStack {
  readonly #themes: ThemeSource[];
  /** The `theme_items` of each class and variation that has been resolved here. */
  readonly resolved = new Map<string, ValueJson>();

  constructor(themes: ThemeSource[]) {
    this.#themes = themes;
  }

  under(theme: ThemeSource): ThemeStack {
    return new ThemeStack([theme, ...this.#themes]);
  }

  /** A nearer theme wins over a more exact type. `prefix` goes before each item's name. */
  items(type: string, variation: string, prefix = ''): [string, ValueJson][] {
    const types = [...this.#variations(variation, type), ...lineage(type)];
    return itemsOf(type).flatMap((item) => {
      const value = UNUSED.test(item) ? undefined : this.#find(types, item);
      return value === undefined ? [] : [[item.replace('/', `/${prefix}`), value]];
    });
  }

  #find(types: string[], item: string): ValueJson | undefined {
    for (const theme of this.#themes) {
      for (const type of types) {
        const value = theme.find(type, item);
        if (value !== undefined) return value;
      }
    }
    return undefined;
  }

  /** The nearest theme that declares a variation gives the whole chain of its bases. */
  #variations(variation: string, type: string): Set<string> {
    const theme = this.#themes.find((candidate) => candidate.baseOf(variation));
    const chain = new Set(theme ? [variation] : []);
    // A Set's iterator visits what is added on the way, and a circle of variations ends by itself.
    for (const name of chain) {
      const base = theme?.baseOf(name);
      if (base && base !== type) chain.add(base);
    }
    return chain;
  }
}

function projectThemes(context: Context): ThemeStack {
  const { loader } = context;
  const settings = loader.settings('project.godot');
  const scale = asNumber(settings.get('gui/theme/default_theme_scale')) ?? 1;
  const stack = new ThemeStack([defaultTheme(scale > 0 && scale <= 8 ? scale : 1, context)]);
  const path = asText(settings.get('gui/theme/custom'));
  if (!path) return stack;
  return stack.under(readTheme(loader.targetOfPath(path, 'Theme', { file: `${RES}project.godot` }), context));
}

function ownTheme({ properties }: NodeJson, context: Context): ReferenceTarget | undefined {
  const { resource } = Object(properties?.theme) as { resource?: string };
  return resource === undefined ? undefined : context.referenced.get(resource);
}

/** Gives each control the property `theme_items`. Controls that find the same items share one resource. */
export function resolveThemes(nodes: NodeJson[], context: Context): void {
  if (!nodes.some(({ type }) => isThemed(type))) return;
  const outermost = projectThemes(context);
  const stacks = new Map<string, ThemeStack>();
  const keys = new Map<string, string>();

  const resolve = (stack: ThemeStack, type: string, variation: string): ValueJson => {
    const parts = Object.entries(PARTS[type] ?? {}).flatMap(([part, itsType]) => stack.items(itsType, '', `${part}/`));
    const properties = Object.fromEntries([...stack.items(type, variation), ...parts]);
    const content = JSON.stringify(properties);
    if (!keys.has(content)) keys.set(content, `theme://${type}/${keys.size}`);
    return context.addResource(keys.get(content) as string, () => ({ type: 'Theme', properties }));
  };

  // Any other node between two controls cuts the inner one off from the outer one's theme.
  for (const node of nodes.filter(({ type }) => isA(type, 'Control', 'Window'))) {
    const { path, type, properties } = node;
    const inherited = stacks.get(parentPath(path)) ?? outermost;
    const theme = ownTheme(node, context);
    const stack = theme ? inherited.under(readTheme(theme, context)) : inherited;
    stacks.set(path, stack);
    if (!isThemed(type)) continue;
    const variation = typeof properties?.theme_type_variation === 'string' ? properties.theme_type_variation : '';
    const id = `${type}/${variation}`;
    if (!stack.resolved.has(id)) stack.resolved.set(id, resolve(stack, type, variation));
    node.properties = { ...properties, theme_items: stack.resolved.get(id) as ValueJson };
  }
}
