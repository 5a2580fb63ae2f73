/** A font that is saved in a scene or a resource file. */
import { isA } from '../classes.ts';
import type { ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { LIMITS } from '../limits.ts';
import type { LoadedResource } from '../loader.ts';
import { endingOf, isNative, projectPath } from '../paths.ts';
import type { StoredProperties } from '../resource.ts';
import { asBytes, asNumber, asReference, asText } from '../variant.ts';
import { bitmapProperties } from './bitmap-font.ts';
import { implicitBase } from './default-font.ts';
import { byTag, type FontBytes, measuredProperties, mendedBytes, type PropertiesJson } from './font-data.ts';
import { fontBytes, LOOK_OPTIONS, OUTLINE_ENDINGS, outlineFile } from './font-file.ts';
import { readStoredBitmapFont } from './stored-bitmap-font.ts';

const KEPT = [...LOOK_OPTIONS, 'fallbacks', 'fixed_size', 'fixed_size_scale_mode'];
/** A font file's ending, by its first four bytes. Any other is TrueType. */
const SIGNATURES = new Map(Object.entries({ wOF2: 'woff2', wOFF: 'woff', OTTO: 'otf' }));

function embeddedBytes({ key, place, properties }: LoadedResource): FontBytes | undefined {
  const bytes = asBytes(properties.get('data'));
  return bytes?.length ? { key, place, bytes } : undefined;
}

/** The font with outlines that a FontVariation varies, through any others between them. */
function baseBytes(variation: LoadedResource, context: Context): FontBytes | undefined {
  let font: LoadedResource | undefined = variation;
  for (let depth = 0; font?.type === 'FontVariation' && depth < LIMITS.nesting; depth++) {
    const reference = asReference(font.properties.get('base_font'));
    const target = reference && context.loader.target(reference);
    if (target?.path && OUTLINE_ENDINGS.includes(endingOf(target.path))) return fontBytes(target.path, context);
    font = target && (target.embedded || isNative(target.path ?? '')) ? context.loader.load(target) : undefined;
  }
  return font && embeddedBytes(font);
}

function variationProperties(resource: LoadedResource, context: Context): PropertiesJson {
  const { key, properties, place } = resource;
  const [axes, features] = ['variation_opentype', 'opentype_features'].map((name) => byTag(properties.get(name)));
  const source = Object.keys({ ...axes, ...features }).length > 0 ? baseBytes(resource, context) : undefined;
  if (asNumber(properties.get('variation_face_index'))) {
    context.warn(place, 'browsers draw only the first face of a font collection, so that one is used.');
  }
  return {
    ...context.propertiesExcept(properties, 'variation_opentype', 'opentype_features'),
    ...(!properties.get('base_font') && { base_font: implicitBase(key, context) }),
    ...(source && context.tolerate(() => measuredProperties(source, { axes, features }, context))),
  };
}

/** Godot 3's DynamicFont gives a font file a size and spacings, as a FontVariation does. */
function dynamicFontProperties(properties: StoredProperties, context: Context): PropertiesJson {
  const sides = Object.entries({ top: 'top', bottom: 'bottom', glyph: 'char', space: 'space' });
  const isGodot3Scene = context.loader.loadedFiles()[0].engine === 3;
  const fallbacks = [...properties].filter(([name]) => name.startsWith('fallback/'));
  return {
    base_font: context.value(properties.get('font_data') ?? null),
    fallbacks: fallbacks.map(([, font]) => context.value(font)),
    // Godot 4 opens such a font too, but takes only its file.
    ...(isGodot3Scene && {
      fixed_size: asNumber(properties.get('size')) ?? 16,
      ...Object.fromEntries(
        sides.map(([side, old]) => [`spacing_${side}`, asNumber(properties.get(`extra_spacing_${old}`)) ?? 0]),
      ),
    }),
  };
}

function storedFontFile(resource: LoadedResource, context: Context): ResourceContent {
  const { properties, place } = resource;
  if (properties.has('font_data')) return { properties: dynamicFontProperties(properties, context) };
  const path = projectPath(asText(properties.get('font_path')) ?? '');
  if (path) return outlineFile(context.loader.project.find(path) ?? path, context);

  const options = context.properties(new Map([...properties].filter(([name]) => KEPT.includes(name))));
  const source = embeddedBytes(resource);
  if (!source) {
    const font = readStoredBitmapFont(resource, context);
    return { properties: { ...options, ...(font && bitmapProperties(font, place, context)) } };
  }
  const features = byTag(properties.get('opentype_feature_overrides'));
  const measured = measuredProperties(source, { axes: {}, features }, context);
  const ending = SIGNATURES.get(String.fromCharCode(...source.bytes.subarray(0, 4))) ?? 'ttf';
  return {
    url: context.media.add(`font.${ending}`, mendedBytes(source) ?? source.bytes),
    properties: { ...options, ...measured },
  };
}

export function fontResource(resource: LoadedResource, context: Context): ResourceContent {
  if (isA(resource.type, 'FontVariation')) return { properties: variationProperties(resource, context) };
  if (isA(resource.type, 'FontFile')) return storedFontFile(resource, context);
  return { properties: context.propertiesExcept(resource.properties) };
}
