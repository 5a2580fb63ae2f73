/** The font of text that names none: the project's custom font, or else Godot's own, which is Open Sans SemiBold. */
import unicodeRanges from '@fontsource/open-sans/unicode.json' with { type: 'json' };
import type { ResourceJson } from '../../src/format/schema.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { DEFAULT_FONT } from '../../src/text/font.ts';
import type { Context } from '../convert/context.ts';
import type { ReferenceTarget } from '../loader.ts';
import { RES } from '../paths.ts';
import { asReference, asText } from '../variant.ts';

const OPEN_SANS = 'builtin://open_sans';
const SETTINGS = { file: `${RES}project.godot` };
const OPTIONS = ['antialiasing', 'hinting', 'subpixel_positioning', 'multichannel_signed_distance_field'];

/** The package has the font in parts, by alphabet. The first that has a character draws it. */
export const SUBSETS = [
  ...(['latin', 'latin-ext', 'cyrillic', 'cyrillic-ext', 'greek', 'greek-ext'] as const),
  ...(['vietnamese', 'hebrew', 'math'] as const),
];

export function subsetFile(subset: string): string {
  return `@fontsource/open-sans/files/open-sans-${subset}-600-normal.woff2`;
}

function neededSubsets(texts: string[]): (typeof SUBSETS)[number][] {
  let rest = texts.join('').normalize();
  return SUBSETS.filter((subset) => {
    const { length } = rest;
    rest = rest.replace(new RegExp(`[${unicodeRanges[subset].replace(/(?:,?U\+)?(\w+)/g, '\\u{$1}')}]`, 'gu'), '');
    return subset === 'latin' || rest.length < length;
  });
}

/** Its metrics are part of the runtime, so an asset holds only the files that draw it. */
function openSans(texts: string[], context: Context): ResourceJson {
  const settings = context.loader.settings('project.godot');
  const options = OPTIONS.flatMap((name) => {
    const value = settings.get(`gui/theme/default_font_${name}`);
    return value === undefined ? [] : [[name, context.value(value)]];
  });
  context.media.addFromPackage('open-sans-LICENSE.txt', '@fontsource/open-sans/LICENSE');
  const subsets = neededSubsets(texts).map((subset) =>
    context.addResource(`${OPEN_SANS}/${subset}`, () => ({
      type: 'FontFile',
      url: context.media.addFromPackage(`open-sans-${subset}.woff2`, subsetFile(subset)),
    })),
  );
  return { type: 'FontFile', properties: { is_open_sans: true, subsets, ...Object.fromEntries(options) } };
}

function settingTarget(name: string, type: string, { loader }: Context): ReferenceTarget | undefined {
  const path = asText(loader.settings('project.godot').get(`gui/theme/${name}`));
  return path ? loader.targetOfPath(path, type, SETTINGS) : undefined;
}

export function addDefaultFont(texts: string[], context: Context): void {
  const custom = settingTarget('custom_font', 'Font', context);
  context.addResource(DEFAULT_FONT, () => {
    if (!custom) return openSans(texts, context);
    return { type: 'FontVariation', properties: { base_font: { resource: context.keepTarget(custom) } } };
  });
}

/** What a FontVariation with no base font varies: the font of the project's theme, or else the default one. */
export function implicitBase(variationKey: string, context: Context): ValueJson {
  const theme = settingTarget('custom', 'Theme', context);
  const font = asReference(theme && context.tolerate(() => context.loader.load(theme))?.properties.get('default_font'));
  if (font && context.loader.target(font).key !== variationKey) return { resource: context.keep(font) };
  if (settingTarget('custom_font', 'Font', context)?.key === variationKey) {
    return context.addResource(OPEN_SANS, () => openSans([], context));
  }
  addDefaultFont([], context);
  return { resource: DEFAULT_FONT };
}
