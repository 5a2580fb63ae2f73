/** Hands an asset's font files to the browser, and names them for a canvas. */
import { DOMAdapter, type ICanvasRenderingContext2D } from 'pixi.js';
import type { Asset } from '../../scene/asset.ts';
import { browser, type Face, numberOf } from '../../text/face.ts';
import { fontOf, resourcesOf } from '../../text/font.ts';
import type { Resource } from '../../values/value.ts';
import { atlas } from './glyph-atlas.ts';

const OPEN_SANS_WEIGHT = 600;
const NORMAL_WEIGHT = 400;
const GENERIC_FAMILIES = ['serif', 'sans-serif', 'monospace', 'cursive', 'fantasy', 'system-ui'];
/** Text is measured at this size, and the result scaled, so that hinting has no say. */
const MEASURING_SIZE = 1000;

interface WebFont {
  family: string;
  loading: Promise<FontFace>;
  users: number;
}

/** By the file's URL and its descriptors, so that assets share a font. */
const webFonts = new Map<string, WebFont>();
/** By what `measuredResource` gives. */
const families = new WeakMap<Resource, string[]>();
let familyCount = 0;

/** A variation that was measured has tables of its own. */
function measuredResource({ variation, file }: Face): Resource {
  return variation?.get('metrics') ? variation : file;
}

function tagsOf(face: Face, table: 'axes' | 'features'): Map<unknown, unknown> {
  const tags = measuredResource(face).get(table);
  return tags instanceof Map ? tags : new Map();
}

function weightOf(face: Face): number {
  if (face.isSystem) return numberOf(face.file, 'font_weight', NORMAL_WEIGHT);
  return face.file.get('is_open_sans') ? OPEN_SANS_WEIGHT : Number(tagsOf(face, 'axes').get('wght') ?? NORMAL_WEIGHT);
}

/** A browser sets a variable font's weight and width by these descriptors, even where it ignores the rest. */
function descriptorsOf(face: Face): FontFaceDescriptors & { variationSettings: string } {
  const list = (table: 'axes' | 'features'): string =>
    Array.from(tagsOf(face, table), ([tag, value]) => `${JSON.stringify(tag)} ${Number(value)}`).join() || 'normal';
  return {
    weight: `${weightOf(face)}`,
    stretch: `${Number(tagsOf(face, 'axes').get('wdth') ?? 100)}%`,
    featureSettings: list('features'),
    variationSettings: list('axes'),
  };
}

/** The value for a canvas's `font`. What the face lacks is drawn in the machine's own fonts. */
export function cssFont(face: Face, size: number): string {
  const { file } = face;
  const installed = file.get('is_open_sans') ? ['Open Sans'] : [file.get('font_names') ?? []].flat().map(String);
  const names = [...(families.get(measuredResource(face)) ?? []), ...installed, 'sans-serif'].map((name) =>
    GENERIC_FAMILIES.includes(name.toLowerCase()) ? name : JSON.stringify(name),
  );
  return `${file.get('font_italic') ? 'italic ' : ''}${weightOf(face)} ${size}px ${names.join()}`;
}

async function fetchFont(family: string, url: string, descriptors: FontFaceDescriptors): Promise<FontFace> {
  const response = await DOMAdapter.get().fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  const font = await new FontFace(family, await response.arrayBuffer(), descriptors).load();
  DOMAdapter.get().getFontFaceSet()?.add(font);
  return font;
}

function acquire(key: string, url: string, descriptors: FontFaceDescriptors): WebFont {
  let font = webFonts.get(key);
  if (!font) {
    const family = `animtree ${++familyCount}`;
    font = { family, loading: fetchFont(family, url, descriptors), users: 0 };
    webFonts.set(key, font);
  }
  font.users++;
  return font;
}

async function release(key: string): Promise<void> {
  const font = webFonts.get(key);
  if (!font || --font.users > 0) return;
  webFonts.delete(key);
  const loaded = await font.loading.catch(() => undefined);
  if (loaded) DOMAdapter.get().getFontFaceSet()?.delete(loaded);
}

let measuring: ICanvasRenderingContext2D | null | undefined;

function measure(face: Face, text: string): TextMetrics {
  const context = measuring as ICanvasRenderingContext2D;
  context.font = cssFont(face, MEASURING_SIZE);
  return context.measureText(text);
}

function lendMeasurer(): void {
  measuring ??= DOMAdapter.get().createCanvas(1, 1).getContext('2d');
  if (!measuring) return;
  browser.measurer = {
    width: (face, text) => measure(face, text).width / MEASURING_SIZE,
    extent(face) {
      const { fontBoundingBoxAscent, fontBoundingBoxDescent } = measure(face, ' ');
      return { ascent: fontBoundingBoxAscent / MEASURING_SIZE, descent: fontBoundingBoxDescent / MEASURING_SIZE };
    },
  };
}

/** A font that fails gives a warning, and its text is drawn in another. Returns what frees the fonts again. */
export async function loadFonts(asset: Asset): Promise<(() => unknown) | undefined> {
  if (typeof FontFace === 'undefined') return undefined;
  lendMeasurer();
  const resources = [...asset.resources.values()].filter((resource) => resource.isClass('Font'));
  const faces = new Set(resources.flatMap((resource) => fontOf(asset, resource).faces));
  const keys: string[] = [];
  const load = async (face: Face, { url, path }: Resource): Promise<string[]> => {
    if (!url) return [];
    try {
      const descriptors = descriptorsOf(face);
      keys.push(JSON.stringify([url, descriptors]));
      const { family, loading } = acquire(keys[keys.length - 1], url, descriptors);
      await loading;
      return [family];
    } catch (error) {
      asset.template.warn(`The font "${path}" could not be loaded, so another is used. ${(error as Error).message}`);
      return [];
    }
  };
  await Promise.all(
    Array.from(faces, async (face) => {
      const files = [face.file, ...resourcesOf(face.file, 'subsets')];
      families.set(measuredResource(face), (await Promise.all(files.map((file) => load(face, file)))).flat());
    }),
  );
  atlas.revision++;
  return () => Promise.all(keys.map(release));
}
