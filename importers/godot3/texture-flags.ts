/** Godot 3 filters and repeats a picture as its import settings say. Godot 4 asks the node that draws it. */
import { isA } from '../classes.ts';
import type { Loader } from '../loader.ts';
import { isNative } from '../paths.ts';
import { int, type StoredProperties, type Variant } from '../resource.ts';
import { asArray, asFlag, asMap, asNumber, asReference } from '../variant.ts';

const DRAWERS = ['Sprite2D', 'AnimatedSprite2D', 'Polygon2D', 'Line2D', 'TextureRect', 'NinePatchRect'];
const Filter = { nearest: 1, linear: 2 } as const;
/** A SpriteFrames holds an AtlasTexture, which holds the picture. */
const MAX_WRAPPERS = 4;

export class TextureFlags {
  readonly #loader: Loader;
  readonly #byPicture = new Map<string | undefined, StoredProperties>();

  constructor(loader: Loader) {
    this.#loader = loader;
  }

  /** The properties that make a node draw `texture`, a texture or a SpriteFrames, as Godot 3 did. */
  of(type: string, texture: Variant | undefined): StoredProperties {
    if (!isA(type, ...DRAWERS)) return new Map();
    const picture = this.#pictureOf(texture, MAX_WRAPPERS);
    const flags = this.#byPicture.get(picture) ?? this.#read(picture);
    this.#byPicture.set(picture, flags);
    return flags;
  }

  #read(picture: string | undefined): StoredProperties {
    const own = picture === undefined ? undefined : this.#loader.settings(`${picture}.import`);
    const preset = asMap(this.#loader.settings('project.godot').get('importer_defaults/texture'));
    const flag = (name: string): Variant | undefined =>
      own?.get(`params/flags/${name}`) ?? preset?.get(`flags/${name}`);
    const properties = new Map([
      ['texture_filter', int(asFlag(flag('filter')) === false ? Filter.nearest : Filter.linear)],
    ]);
    // Godot 4 counts from "as the parent does", and then as Godot 3 did.
    const repeat = asNumber(flag('repeat'));
    return repeat ? properties.set('texture_repeat', int(repeat + 1)) : properties;
  }

  #pictureOf(value: Variant | undefined, wrappers: number): string | undefined {
    const reference = asReference(value);
    if (!reference || wrappers < 0) return undefined;
    const target = this.#loader.target(reference);
    if (!target.embedded && !isNative(target.path ?? '')) return target.path;
    const properties = this.#loader.tolerate(() => this.#loader.load(target))?.properties;
    const frames = asArray(properties?.get('animations'))?.flatMap((each) => asArray(asMap(each)?.get('frames')) ?? []);
    return this.#pictureOf(properties?.get('atlas') ?? asMap(frames?.[0])?.get('texture'), wrappers - 1);
  }
}

/** Whether the project's one setting should be "nearest", for whatever has no filter of its own. */
export function areUnfiltered(media: Iterable<string>, loader: Loader): boolean {
  const flags = [...media].map((path) => asFlag(loader.settings(`${path}.import`).get('params/flags/filter')));
  return flags.includes(false) && !flags.includes(true);
}
