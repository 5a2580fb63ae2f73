import type { LoadedResource } from '../loader.ts';
import { endingOf, RES } from '../paths.ts';
import { asMap, asNumber, asText } from '../variant.ts';
import type { ClassConverter, ForeignFile, ResourceContent } from './class-converter.ts';
import type { Context } from './context.ts';
import { imageUrl } from './embedded-media.ts';
import { importedProperties, sourceOfImported } from './media.ts';
import { pictureSize } from './picture-size.ts';
import { weigh } from './values.ts';

const PICTURE = 'CompressedTexture2D';
const WEB_PICTURES = ['png', 'jpg', 'jpeg', 'webp', 'svg', 'bmp', 'gif', 'avif'];
const OTHER_PICTURES = ['tga', 'dds', 'ktx', 'exr', 'hdr'];

function pictureFile({ path }: ForeignFile, context: Context): ResourceContent {
  if (OTHER_PICTURES.includes(endingOf(path))) {
    context.warn({ file: RES + path }, 'browsers cannot show this kind of picture. Save it as PNG or WebP.');
    return {};
  }
  const url = context.media.copy(path);
  const properties = importedProperties(path, context.loader);
  const scale = asNumber(properties.get('scale')) ?? 1;
  const numbers = pictureSize(path, context.loader)?.map((length) => Math.round(length * scale));
  if (numbers) properties.set('size', { type: 'Vector2i', numbers });
  return { url, properties: context.properties(properties) };
}

function pictureResource({ type, properties, place }: LoadedResource, context: Context): ResourceContent {
  if (type === PICTURE) {
    const copy = asText(properties.get('load_path')) ?? '';
    const path = sourceOfImported(copy, context.loader);
    if (path !== undefined) return pictureFile({ type, path }, context);
    context.warn(place, `the picture that was imported as ${copy} is missing.`);
    return {};
  }
  const image = context.follow(properties.get('image'), 'Image');
  context.spend(weigh(image?.properties.get('data') ?? null) / 4);
  const url = image && imageUrl(image.properties);
  if (!url && (properties.get('image') || properties.get('_data')))
    context.warn(place, `this ${type} is in a form that browsers cannot play or show. Give it a file of its own.`);
  const fields = asMap(image?.properties.get('data'));
  const size = url ? { size: ['width', 'height'].map((name) => asNumber(fields?.get(name)) ?? 0) } : undefined;
  return { url, properties: { ...context.propertiesExcept(properties, 'image'), ...size } };
}

export const pictures: ClassConverter = {
  classes: [PICTURE, 'ImageTexture', 'PortableCompressedTexture2D'],
  endings: Object.fromEntries([...WEB_PICTURES, ...OTHER_PICTURES].map((ending) => [ending, PICTURE])),
  file: pictureFile,
  resource: pictureResource,
};
