/** A picture file of the project, as its import options make it. Where they change nothing, it is served as it is. */
import type { ResourceContent } from '../convert/class-converter.ts';
import type { Context } from '../convert/context.ts';
import { ImportOptions } from '../import-options.ts';
import { LIMITS } from '../limits.ts';
import { endingOf, nameOf, projectPath, RES } from '../paths.ts';
import { decodeText } from '../text/decode.ts';
import { colorEdits } from './color-options.ts';
import { checkTint } from './dpi-texture.ts';
import { importedPicture, pictureHeader } from './packed.ts';
import { decodePng, encodePng, type RgbaPixels, usedRect } from './pixels.ts';
import { Svg } from './svg.ts';

export const PICTURE = 'CompressedTexture2D';
export const WEB_PICTURES = ['png', 'jpg', 'jpeg', 'webp', 'svg', 'bmp', 'gif', 'avif'];

/** A picture states its size near its start, though a JPEG may put thumbnails and colour profiles before it. */
const HEAD_BYTES = 2 ** 20;
const REMEDY = 'Save it as PNG, or run `godot --headless --import` in the project.';

function isSameSize(a: number[], b: number[]): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

class PictureImport {
  readonly #path: string;
  readonly #context: Context;
  readonly #options: ImportOptions;
  readonly #header: ReturnType<typeof pictureHeader>;

  constructor(path: string, context: Context) {
    const { loader } = context;
    this.#path = path;
    this.#context = context;
    this.#options = new ImportOptions(loader.settings(`${path}.import`));
    const head = loader.head(path, HEAD_BYTES);
    this.#header = endingOf(path) === 'svg' ? undefined : pictureHeader(head);
  }

  run(): ResourceContent {
    const content = this.#content();
    const hasMipmaps = this.#options.flag('mipmaps/generate') || this.#options.flag('flags/mipmaps');
    if (content.url && hasMipmaps) content.properties = { ...content.properties, mipmaps: true };
    return this.#isCropped ? this.#cropped(content) : content;
  }

  get #isCropped(): boolean {
    return this.#options.flag('crop_to_region') && this.#options.flag('trim_alpha_border_from_region', true);
  }

  #content(): ResourceContent {
    const ending = endingOf(this.#path);
    const size = this.#header?.size;
    const edits = colorEdits(this.#options);
    const isShrunk = size && !isSameSize(size, this.#limited(size));
    const isServable = WEB_PICTURES.includes(ending);
    const imported =
      !isServable || edits.length > 0 || isShrunk || this.#header?.isTurned ? this.#importedCopy() : undefined;
    if (imported) return imported;
    if (!isServable) {
      this.#warn(`browsers cannot show this kind of picture. ${REMEDY}`);
      return {};
    }
    if (this.#header?.isTurned)
      this.#warn(`browsers turn this picture as its Exif data says, and Godot does not. ${REMEDY}`);

    const pixels = edits.length > 0 ? this.#pixels(edits.map(({ option }) => option).join(', '), REMEDY) : undefined;
    if (!pixels) return ending === 'svg' ? this.#drawing() : this.#sized(this.#context.media.copy(this.#path));
    for (const edit of edits) edit.apply(pixels.data);
    return this.#sized(this.#context.media.add(nameOf(this.#path), encodePng(pixels)));
  }

  /** What Godot made of the file, if that is at hand and a browser can show it. */
  #importedCopy(): ResourceContent | undefined {
    const { loader, media } = this.#context;
    const path = projectPath(this.#options.importedCopy ?? '');
    const bytes = path && endingOf(path) === 'ctex' ? loader.tolerate(() => loader.bytes(path)) : undefined;
    const picture = bytes && importedPicture(bytes);
    if (!picture) return undefined;
    return {
      url: media.add(`${nameOf(this.#path)}.${picture.ending}`, picture.bytes),
      properties: { size: picture.size },
    };
  }

  /** The view stretches a picture to its `size_override`. */
  #sized(url: string): ResourceContent {
    const own = this.#header?.size;
    if (!own) return { url };
    const size = this.#limited(own);
    return { url, properties: isSameSize(size, own) ? { size } : { size, size_override: size } };
  }

  #drawing(): ResourceContent {
    const { loader, media } = this.#context;
    const options = this.#options;
    checkTint((name) => options.get(name), { file: RES + this.#path }, loader.warn);
    const scale = options.number(options.importer === 'svg' ? 'base_scale' : 'svg/scale', 1);
    const svg = Svg.read(decodeText(loader.bytes(this.#path) ?? new Uint8Array()));
    if (!svg) {
      this.#warn('this SVG states no size, so a browser may show it at another one than Godot. Give it a viewBox.');
      return { url: media.copy(this.#path), properties: { scale } };
    }
    const size = this.#limited(svg.sizeAt(scale));
    if (
      !svg.isPlain ||
      !isSameSize(
        size,
        svg.size.map((length) => length * scale),
      )
    ) {
      return { url: media.add(nameOf(this.#path), svg.resized(size)), properties: { size } };
    }
    return { url: media.copy(this.#path), properties: scale === 1 ? { size } : { scale, size } };
  }

  /** The atlas importer packs pictures into one, which shows only where it also crops them. */
  #cropped(whole: ResourceContent): ResourceContent {
    const pixels = this.#pixels('crop_to_region', 'Save it as PNG.');
    if (!pixels) return whole;
    const atlas = this.#context.addResource(`${RES}${this.#path}::whole`, () => ({ type: PICTURE, ...whole }));
    return { type: 'AtlasTexture', properties: { atlas, region: usedRect(pixels) } };
  }

  #limited(size: number[]): number[] {
    // Godot 3 has the option at the top level.
    const limit = this.#options.number('process/size_limit', this.#options.number('size_limit', 0));
    const longest = Math.max(...size);
    return limit > 0 && longest > limit ? size.map((side) => Math.max(Math.floor((side * limit) / longest), 1)) : size;
  }

  /** The picture's pixels, or a warning that the options which need them are ignored. */
  #pixels(wantedBy: string, remedy: string): RgbaPixels | undefined {
    const [width = 0, height = 0] = this.#header?.size ?? [];
    const canDecode = this.#header?.ending === 'png' && width * height <= LIMITS.pixels;
    const bytes = canDecode ? this.#context.loader.bytes(this.#path) : undefined;
    const pixels = bytes && decodePng(bytes);
    if (!pixels) this.#warn(`its pixels cannot be read here, so the import option ${wantedBy} is ignored. ${remedy}`);
    return pixels;
  }

  #warn(message: string): void {
    this.#context.warn({ file: RES + this.#path }, message);
  }
}

export function convertPictureFile(path: string, context: Context): ResourceContent {
  return new PictureImport(path, context).run();
}
