import { memoize } from '../base/memoize.ts';
import { Resource, type Value } from '../values/value.ts';
import { Face, numberOf } from './face.ts';
import { TEXT_LIMITS } from './limits.ts';
import { Metrics } from './metrics.ts';
import { OPEN_SANS } from './open-sans.ts';

/** The key of the resource that stands for the project's default font, in an asset that has text. */
export const DEFAULT_FONT = 'builtin://default_font';

/** The key of the resource that lists the fonts and pictures which the asset's BBCode names, by their paths there. */
export const BBCODE_FILES = 'builtin://bbcode_files';

/** An asset, or anything else that has its resources. */
export interface FontSource {
  readonly resources: ReadonlyMap<string, Resource>;
}

/** A font with its fallbacks. */
export class Font {
  /** In the order in which they are asked for a character. There is at least one. */
  readonly faces: readonly Face[];
  /** Whether the machine's fonts draw what no face has. Otherwise such a character is a box. */
  readonly allowsSystemFallback: boolean;

  constructor(faces: readonly Face[]) {
    this.faces = faces;
    this.allowsSystemFallback = numberOf(faces[0].file, 'allow_system_fallback', 1) !== 0;
  }

  getAscent(size: number): number {
    return Math.max(...this.faces.map((face) => face.ascent(size))) + this.faces[0].spacing.top;
  }

  getDescent(size: number): number {
    return Math.max(...this.faces.map((face) => face.descent(size))) + this.faces[0].spacing.bottom;
  }

  getHeight(size: number): number {
    const { top, bottom } = this.faces[0].spacing;
    return Math.max(...this.faces.map((face) => face.ascent(size) + face.descent(size))) + top + bottom;
  }
}

const openSans = memoize(() => new Metrics(OPEN_SANS));
const metricsOf = memoize((resource: Resource) => Metrics.from(resource.get('metrics')));

export function resourcesOf(font: Resource, name: string): Resource[] {
  return [font.get(name)].flat().filter((value) => value instanceof Resource);
}

/** The font, then each font that it is a variation of. */
function basesOf(font: Resource): Resource[] {
  const bases = new Set([font]);
  for (const base of bases) for (const next of resourcesOf(base, 'base_font')) bases.add(next);
  return [...bases];
}

/** Only the outermost variation counts, as in Godot. A file that could not be read gives no face. */
const faceOf = memoize((font: Resource): Face | undefined => {
  const file = basesOf(font).at(-1) as Resource;
  const isBuiltIn = file.type === 'SystemFont' || file.get('is_open_sans') === true;
  const metrics = metricsOf(font) ?? metricsOf(file) ?? (isBuiltIn ? openSans(OPEN_SANS) : undefined);
  return metrics && new Face(file, metrics, font === file ? undefined : font);
});

function facesOf(font: Resource): Face[] {
  const seen = new Set<Resource>();
  const visit = (resource: Resource, fallbacks: Resource[]): void => {
    if (seen.has(resource) || seen.size >= TEXT_LIMITS.nesting) return;
    seen.add(resource);
    for (const fallback of fallbacks) visit(fallback, resourcesOf(fallback, 'fallbacks'));
  };
  const inherited = basesOf(font).map((base) => resourcesOf(base, 'fallbacks'));
  visit(font, inherited.find((fallbacks) => fallbacks.length > 0) ?? []);
  return [...seen].flatMap((resource) => faceOf(resource) ?? []);
}

const loadFont = memoize((resource: Resource): Font | undefined => {
  const faces = facesOf(resource);
  return faces.length > 0 ? new Font(faces) : undefined;
});

/** Stands in for the default font of an asset that has no font data. */
const BARE_DEFAULT = new Resource(DEFAULT_FONT, 'FontFile');
BARE_DEFAULT.properties.set('is_open_sans', true);

export function defaultFontResource({ resources }: FontSource): Resource {
  const standIn = resources.get(DEFAULT_FONT);
  // A project's own font may be a variation, which the one that points to it must not hide.
  const resource = standIn && (resourcesOf(standIn, 'base_font')[0] ?? standIn);
  return resource && loadFont(resource) ? resource : BARE_DEFAULT;
}

const variationsOf = memoize((_: Resource) => new Map<string, Resource>());
/** A game may animate a tag's options through its text, so only so many variations of a font are remembered. */
const MOST_VARIATIONS = 256;

/** A FontVariation of a font with those properties. */
export function varyFont(base: Resource, properties: Readonly<Record<string, Value>> | undefined): Resource {
  if (!properties) return base;
  const [variations, key] = [variationsOf(base), JSON.stringify(properties)];
  let variation = variations.get(key);
  if (!variation) {
    variation = new Resource(base.path, 'FontVariation');
    for (const [name, value] of Object.entries({ ...properties, base_font: base }))
      variation.properties.set(name, value);
    if (variations.size >= MOST_VARIATIONS) variations.clear();
    variations.set(key, variation);
  }
  return variation;
}

/** The font of a Font resource. For none, or for one that could not be read, it is the project's default font. */
export function fontOf(source: FontSource, resource: Resource | undefined): Font {
  return (resource && loadFont(resource)) ?? (loadFont(defaultFontResource(source)) as Font);
}
