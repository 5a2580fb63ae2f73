/** A font that is a file of the project, with what its import settings say. */
import { ScaleMode, Subpixel } from '../../src/text/enums.ts';
import type { ForeignFile, ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { ImportError } from '../errors.ts';
import { endingOf, nameOf, RES } from '../paths.ts';
import { decodeText } from '../text/decode.ts';
import { asNumber } from '../variant.ts';
import { bitmapProperties } from './bitmap-font.ts';
import { readBmFont } from './bmfont.ts';
import { bitmapFontOf } from './bmfont-pages.ts';
import {
  byTag,
  type FontBytes,
  measuredProperties,
  mendedBytes,
  type PropertiesJson,
  resolveSubpixel,
} from './font-data.ts';
import { readImageFont } from './image-font.ts';

export const OUTLINE_ENDINGS = ['ttf', 'otf', 'woff', 'woff2', 'ttc', 'otc', 'pfb', 'pfm'];
export const BMFONT_ENDINGS = ['fnt', 'font'];

/** The import options that change how text looks, which have the names of FontFile's properties. */
export const LOOK_OPTIONS = [
  ...['antialiasing', 'hinting', 'subpixel_positioning', 'keep_rounding_remainders', 'oversampling'],
  ...['multichannel_signed_distance_field', 'msdf_size', 'allow_system_fallback', 'modulate_color_glyphs'],
];

export function fontBytes(path: string, { loader }: Context): FontBytes {
  const place = { file: RES + path };
  const bytes = loader.bytes(path);
  if (!bytes) throw new ImportError(place, 'there is no such file.');
  return { key: place.file, place, bytes };
}

/** An import file names other fonts by path, in a form that the reader of settings leaves out. */
function fallbacksOf(path: string, context: Context): PropertiesJson {
  const place = { file: `${RES}${path}.import` };
  const [line = ''] =
    /^fallbacks=.*/m.exec(decodeText(context.loader.bytes(`${path}.import`) ?? new Uint8Array())) ?? [];
  const fallbacks = [...line.matchAll(/"((?:res|uid):[^"]*)"\)/g)].map(([, fallback]) => ({
    resource: context.keepTarget(context.loader.targetOfPath(fallback, 'Font', place)),
  }));
  return fallbacks.length > 0 ? { fallbacks } : {};
}

export function outlineFile(path: string, context: Context): ResourceContent {
  const source = fontBytes(path, context);
  const settings = context.loader.settings(`${path}.import`);
  const options = LOOK_OPTIONS.flatMap((name) => {
    const value = settings.get(`params/${name}`);
    return value === undefined ? [] : [[name, context.value(value)]];
  });
  const subpixel = asNumber(settings.get('params/subpixel_positioning')) ?? Subpixel.UNLESS_PIXEL_FONT;
  const properties = {
    ...Object.fromEntries(options),
    subpixel_positioning: resolveSubpixel(subpixel, source),
    ...measuredProperties(source, { axes: {}, features: byTag(settings.get('params/opentype_features')) }, context),
    ...fallbacksOf(path, context),
  };
  const mended = mendedBytes(source);
  return { url: mended ? context.media.add(nameOf(path), mended) : context.media.copy(path), properties };
}

export function fontFile({ path }: ForeignFile, context: Context): ResourceContent {
  if (OUTLINE_ENDINGS.includes(endingOf(path))) return outlineFile(path, context);
  const { bytes, place } = fontBytes(path, context);
  const isBmFont = BMFONT_ENDINGS.includes(endingOf(path));
  const font = isBmFont ? bitmapFontOf(readBmFont(bytes, place), path, context) : readImageFont(path, context);
  const scaleMode = asNumber(context.loader.settings(`${path}.import`).get('params/scaling_mode'));
  const properties = {
    ...bitmapProperties(font, place, context),
    fixed_size_scale_mode: scaleMode ?? ScaleMode.ENABLED,
    allow_system_fallback: false,
    subpixel_positioning: isBmFont ? Subpixel.AUTO : Subpixel.DISABLED,
    ...fallbacksOf(path, context),
  };
  return { properties };
}
