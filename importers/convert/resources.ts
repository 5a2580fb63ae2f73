import type { ResourceJson } from '../../src/format/schema.ts';
import { isA, isEngineClass } from '../classes.ts';
import type { LoadedResource, ReferenceTarget } from '../loader.ts';
import { isNative } from '../paths.ts';
import type { Reference } from '../resource.ts';
import { asBytes, asText } from '../variant.ts';
import type { Context } from './context.ts';
import { imageUrl, soundUrl } from './embedded-media.ts';
import { defined } from './json.ts';
import { importedProperties, isUsable, mediaClass, sourceOfImported } from './media.ts';
import { weigh } from './values.ts';

/** Classes whose content no 2D view or track needs. Their files are not read, and may be missing. */
const STUBS = [
  ...['Script', 'GDScript', 'CSharpScript', 'Shader', 'ShaderInclude', 'Font', 'Theme', 'PackedScene', 'TileSet'],
  ...['ArrayMesh', 'MultiMesh', 'MeshLibrary', 'Skin', 'Image', 'BitMap', 'VideoStream', 'OggPacketSequence'],
  ...['ConcavePolygonShape3D', 'ConvexPolygonShape3D', 'HeightMapShape3D', 'Occluder3D', 'NavigationMesh'],
  ...['NavigationPolygon', 'LightmapGIData', 'VoxelGIData', 'Animation', 'AnimationLibrary', 'AnimationNode'],
];
/** Classes whose pictures are drawn only in 3D or by particles. */
const UNDRAWN_PICTURES = ['BaseMaterial3D', 'Environment', 'Sky', 'ParticleProcessMaterial'];
/** The property that holds the pixels or samples of a picture or sound that has no file of its own. */
const EMBEDDED_CONTENT = new Map([
  ['ImageTexture', 'image'],
  ['PortableCompressedTexture2D', '_data'],
  ['AudioStreamWAV', 'data'],
  ['AudioStreamMP3', 'data'],
  ['AudioStreamOggVorbis', 'packet_sequence'],
]);

/** Converts the resources that the asset's values refer to, and those that they refer to in turn. */
export class ResourceTable {
  readonly entries = new Map<string, ResourceJson>();
  /** The project paths of the files that have a `url`. */
  readonly media = new Set<string>();
  readonly #context: Context;
  readonly #urlOf: (path: string) => string;
  readonly #unneeded = new Map<string, ReferenceTarget>();

  constructor(context: Context, urlOf: (path: string) => string) {
    this.#context = context;
    this.#urlOf = urlOf;
    // A Map's iterator also visits what is added on the way.
    for (const [key, target] of context.referenced) this.entries.set(key, defined(this.#convert(target)));
    for (const [key, { type }] of this.#unneeded) {
      if (!this.entries.has(key)) this.entries.set(key, { type: mediaClass(key) ?? type });
    }
  }

  #convert(target: ReferenceTarget): ResourceJson {
    const { loader } = this.#context;
    const { key, type, embedded } = target;
    const media = embedded ? undefined : mediaClass(key);
    if (isA(type, ...STUBS)) return { type };
    if (media) {
      if (target.path === undefined) loader.warnMissing(target);
      return this.#mediaFile(media, target.path);
    }
    // What a plugin imports or loads is opaque to us, and only a picture or a sound would be missed.
    if (!embedded && !isNative(key) && !isA(type, 'Texture2D', 'AudioStream', 'SpriteFrames')) return { type };
    if (!embedded && target.path === undefined && (!isEngineClass(type) || isA(type, 'Material'))) return { type };
    const resource = loader.tolerate(() => loader.load(target));
    return resource ? this.#content(resource) : { type };
  }

  #content(resource: LoadedResource): ResourceJson {
    const { type, properties, place } = resource;
    const context = this.#context;
    if (isA(type, ...STUBS)) return { type };
    if (type === 'CompressedTexture2D') {
      const copy = asText(properties.get('load_path')) ?? '';
      const source = sourceOfImported(copy, context.loader);
      if (source === undefined) context.warn(place, `the picture that was imported as ${copy} is missing.`);
      return this.#mediaFile(type, source);
    }
    const content = EMBEDDED_CONTENT.get(type);
    const kept = new Map([...properties].filter(([name, value]) => name !== content && !asBytes(value)));
    const keep = isA(type, ...UNDRAWN_PICTURES) ? this.#keepWithoutPictures : context.keep;
    const url = content && properties.get(content) ? this.#embeddedUrl(resource) : undefined;
    return { type, url, properties: context.properties(kept, keep) };
  }

  #embeddedUrl({ type, properties, place }: LoadedResource): string | undefined {
    const context = this.#context;
    const image = context.loader.tolerate(() => context.follow(properties.get('image'), 'Image'));
    context.spend(weigh(image?.properties.get('data') ?? properties.get('data') ?? null) / 4);
    const url = image ? imageUrl(image.properties) : soundUrl(type, properties);
    if (!url)
      context.warn(place, `this ${type} is in a form that browsers cannot play or show. Give it a file of its own.`);
    return url;
  }

  readonly #keepWithoutPictures = (reference: Reference): string => {
    const target = this.#context.loader.target(reference);
    if (!isA(target.type, 'Texture')) return this.#context.keep(reference);
    this.#unneeded.set(target.key, target);
    return target.key;
  };

  #mediaFile(type: string, path: string | undefined): ResourceJson {
    const { loader } = this.#context;
    if (path === undefined || !isUsable(path, loader)) return { type };
    this.media.add(path);
    return { type, url: this.#urlOf(path), properties: this.#context.properties(importedProperties(path, loader)) };
  }
}
