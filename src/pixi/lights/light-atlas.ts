import { DOMAdapter, ImageSource, Rectangle, Texture, type TextureSource } from 'pixi.js';

/** Every GPU that has WebGL 2 in practice can hold this. Pictures that do not fit together are shrunk. */
const LARGEST_SIDE = 4096;
/** The clear pixels around each picture, which keep it from blending with the next. */
const BORDER = 1;

/** The pictures of all point lights in one texture, since a shader has fewer samplers than a thing may have lights. */
class LightAtlas {
  /** In pixels. */
  readonly #places = new Map<TextureSource, Rectangle>();
  #packed: ImageSource | undefined;

  /** It is packed anew when it is next asked for after a change. */
  get texture(): TextureSource {
    if (this.#places.size === 0) return Texture.EMPTY.source;
    this.#packed ??= this.#pack();
    return this.#packed;
  }

  /** Returns false for a compressed texture, or one that was rendered to, whose pixels a canvas cannot copy. */
  add(source: TextureSource): boolean {
    if (this.#places.has(source)) return true;
    if (source.uploadMethodId !== 'image') return false;
    this.#places.set(source, new Rectangle());
    this.#invalidate();
    source.on('update', this.#invalidate, this).once('destroy', () => {
      this.#places.delete(source);
      this.#invalidate();
    });
    return true;
  }

  /** Where a source lies in `texture`. */
  placeOf(source: TextureSource | undefined): Rectangle | undefined {
    return source && this.#places.get(source);
  }

  #invalidate(): void {
    this.#packed?.destroy();
    this.#packed = undefined;
  }

  #pack(): ImageSource {
    const entries = [...this.#places].sort(([a], [b]) => b.pixelHeight - a.pixelHeight);
    let size = arrange(entries, 1);
    for (let scale = 0.5; Math.max(...size) > LARGEST_SIDE && scale > 1 / LARGEST_SIDE; scale /= 2)
      size = arrange(entries, scale);
    const canvas = DOMAdapter.get().createCanvas(size[0], size[1]);
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    for (const [{ resource }, { x, y, width, height }] of entries) context.drawImage(resource, x, y, width, height);
    return new ImageSource({ resource: canvas, label: 'light atlas', scaleMode: 'linear' });
  }
}

/** Puts the pictures in rows, and gives the width and height that they take. */
function arrange(entries: readonly [TextureSource, Rectangle][], scale: number): [number, number] {
  let [left, top, width, height] = [BORDER, BORDER, 0, 0];
  for (const [{ pixelWidth, pixelHeight }, place] of entries) {
    place.width = Math.ceil(pixelWidth * scale);
    place.height = Math.ceil(pixelHeight * scale);
    if (left > BORDER && left + place.width + BORDER > LARGEST_SIDE) [left, top] = [BORDER, height];
    place.x = left;
    place.y = top;
    left = place.right + BORDER;
    width = Math.max(width, left);
    height = Math.max(height, place.bottom + BORDER);
  }
  return [width, height];
}

/** All views share it. A picture leaves it when its asset is unloaded. */
export const lightAtlas: LightAtlas = new LightAtlas();
