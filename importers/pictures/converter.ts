import type { ClassConverter, ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import type { LoadedResource } from '../loader.ts';
import { nameOf } from '../paths.ts';
import type { Project } from '../project.ts';
import { asBytes, asNumber, asText } from '../variant.ts';
import { checkTint } from './dpi-texture.ts';
import { type EncodedPicture, portablePicture } from './packed.ts';
import { convertPictureFile, PICTURE, WEB_PICTURES } from './picture-file.ts';
import { encodePng, imagePixels } from './pixels.ts';
import { Svg } from './svg.ts';

const OTHER_PICTURES = ['tga', 'dds', 'ktx', 'exr', 'hdr'];

/** Reads the picture that a texture holds in one of its properties. `undefined` if a browser could not show it. */
type ReadEmbedded = (texture: LoadedResource, context: Context) => EncodedPicture | undefined;

const readImage: ReadEmbedded = ({ properties }, context) => {
  const image = context.follow(properties.get('image'), 'Image');
  const pixels = image && imagePixels(image.properties);
  return pixels && { bytes: encodePng(pixels), ending: 'png', size: [pixels.width, pixels.height] };
};

const readPortable: ReadEmbedded = ({ properties }) =>
  portablePicture(asBytes(properties.get('_data')) ?? new Uint8Array());

const readDrawing: ReadEmbedded = ({ properties, place }, context) => {
  const svg = Svg.read(asText(properties.get('_source')) ?? '');
  if (!svg) return undefined;
  checkTint((name) => properties.get(name), place, context.warn);
  const size = svg.sizeAt(asNumber(properties.get('base_scale')) || 1);
  return { bytes: svg.resized(size), ending: 'svg', size };
};

const EMBEDDED = new Map<string, [property: string, read: ReadEmbedded]>([
  ['ImageTexture', ['image', readImage]],
  ['PortableCompressedTexture2D', ['_data', readPortable]],
  ['DPITexture', ['_source', readDrawing]],
]);

/** A texture that was made unique in the editor names only its imported copy, as `hero.png-<hash>.ctex`. */
function sourceOfImported(copy: string, project: Project): string | undefined {
  const [, name, hash] = /([^/]+)-([\da-f]{32})\.[^/]+$/.exec(copy.slice(-400)) ?? [];
  const candidates = project.paths().filter((path) => nameOf(path) === name);
  const importedThere = candidates.find((path) => project.head(`${path}.import`).includes(hash));
  return importedThere ?? (candidates.length === 1 ? candidates[0] : undefined);
}

function uniqueTexture({ properties, place }: LoadedResource, context: Context): ResourceContent {
  const copy = asText(properties.get('load_path'));
  // The editor's "New CompressedTexture2D" makes one that names nothing, and Godot draws nothing for it.
  if (!copy) return {};
  const path = sourceOfImported(copy, context.loader.project);
  if (path !== undefined) return convertPictureFile(path, context);
  context.warn(place, `the picture that was imported as ${copy} is missing.`);
  return {};
}

function convertTexture(texture: LoadedResource, context: Context): ResourceContent {
  const { type, properties, place } = texture;
  const [property, read] = EMBEDDED.get(type) ?? [];
  if (!property || !read) return uniqueTexture(texture, context);
  // Godot saves a `size_override` that the texture's size does not follow.
  const kept = context.propertiesExcept(properties, property, 'size_override');
  if (!properties.get(property)) return { properties: kept };
  const picture = read(texture, context);
  if (!picture) {
    context.warn(place, `this ${type} is in a form that browsers cannot show. Give it a file of its own.`);
    return { properties: kept };
  }
  return {
    url: context.media.add(`picture.${picture.ending}`, picture.bytes),
    properties: { ...kept, size: picture.size },
  };
}

export const pictures: ClassConverter = {
  classes: [PICTURE, ...EMBEDDED.keys()],
  endings: Object.fromEntries([...WEB_PICTURES, ...OTHER_PICTURES].map((ending) => [ending, PICTURE])),
  file: ({ path }, context) => convertPictureFile(path, context),
  resource: convertTexture,
};
