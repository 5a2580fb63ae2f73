import { DOMAdapter, type ICanvasRenderingContext2D, ImageSource, Texture, type TextureSource } from 'pixi.js';

export const PAGE_SIZE = 1024;
const PAGES_PER_BANK = 4;
/** The range of the largest font size that glyphs are rasterised at, in pixels. Larger ones are stretched. */
const [LEAST_DETAIL, MOST_DETAIL] = [16, 512];
/** A bank that fills sooner than the first, in milliseconds, cannot hold what is shown. One that lasts the second can. */
const [TOO_SOON, LONG_ENOUGH] = [250, 5000];

/** A glyph's pixels, and the way from the pen to their top left corner. */
export interface GlyphImage {
  pixels: ImageData;
  left: number;
  top: number;
  /** Whether it has colours of its own, as an emoji has. */
  isColored: boolean;
}

export interface AtlasEntry extends Omit<GlyphImage, 'pixels'> {
  page: AtlasPage;
  /** Its x, y, width and height on the page. */
  region: number[];
}

/** The pixels stay in a canvas in main memory, from which Pixi uploads them again after a lost context. */
export class AtlasPage {
  readonly texture: Texture;
  /** Pixi needs a source for each way of sampling the page. */
  readonly sources = new Set<TextureSource>();
  isChanged = false;
  readonly #context: ICanvasRenderingContext2D;
  /** Rows of glyphs of about one height. */
  #shelves: { top: number; height: number; used: number }[] = [];

  constructor() {
    const canvas = DOMAdapter.get().createCanvas(PAGE_SIZE, PAGE_SIZE);
    this.#context = canvas.getContext('2d', { willReadFrequently: true }) as ICanvasRenderingContext2D;
    this.texture = new Texture({ source: new ImageSource({ resource: canvas, label: 'glyph atlas' }) });
  }

  /** Gives where the pixels were put, unless there is no room. */
  add(pixels: ImageData): number[] | undefined {
    const { width, height } = pixels;
    const shelves = this.#shelves;
    let shelf = shelves.find(
      (row) => row.height >= height && row.height <= 1.5 * height && row.used + width <= PAGE_SIZE,
    );
    if (!shelf) {
      const top = shelves.reduce((sum, row) => sum + row.height, 0);
      if (top + height > PAGE_SIZE) return undefined;
      shelf = { top, height: Math.ceil(height / 4) * 4, used: 0 };
      shelves.push(shelf);
    }
    this.#context.putImageData(pixels, shelf.used, shelf.top);
    this.isChanged = true;
    shelf.used += width;
    return [shelf.used - width, shelf.top, width, height];
  }

  clear(): void {
    this.#shelves = [];
    this.#context.clearRect(0, 0, PAGE_SIZE, PAGE_SIZE);
  }
}

/**
 * The glyphs of all text, in all views. There are two banks of pages. When one is full, the other is wiped and takes
 * over, so that text which is already painted stays right until it has been painted again.
 */
class GlyphAtlas {
  /** Changes whenever painted text has to be painted again. */
  revision = 0;
  /** The largest font size that glyphs are rasterised at. It drops while there is too much large text to hold. */
  detail = MOST_DETAIL;
  #pages: AtlasPage[] = [];
  #resting: AtlasPage[] = [];
  #swappedAt = -Infinity;
  /** `null` is a glyph without pixels. */
  readonly #entries = new Map<string, AtlasEntry | null>();

  /** The entry with that key, which is rasterised if it is not there yet. */
  entry(key: string, rasterize: () => GlyphImage | undefined): AtlasEntry | null {
    let entry = this.#entries.get(key);
    if (entry !== undefined) return entry;
    const image = rasterize();
    entry = image ? this.#add(image) : null;
    this.#entries.set(key, entry);
    return entry;
  }

  /** Sends the pages that have new glyphs to the GPU. */
  upload(): void {
    this.#pages.forEach(uploadPage);
    this.#resting.forEach(uploadPage);
  }

  #add({ pixels, ...placement }: GlyphImage): AtlasEntry {
    for (let i = 0; ; i++) {
      if (i === PAGES_PER_BANK) return this.#swap().#add({ pixels, ...placement });
      this.#pages[i] ??= new AtlasPage();
      const region = this.#pages[i].add(pixels);
      if (region) return { ...placement, page: this.#pages[i], region };
    }
  }

  #swap(): this {
    const lasted = performance.now() - this.#swappedAt;
    if (lasted < TOO_SOON) this.detail = Math.max(Math.round(this.detail / Math.SQRT2), LEAST_DETAIL);
    if (lasted > LONG_ENOUGH) this.detail = Math.min(this.detail * 2, MOST_DETAIL);
    this.#swappedAt = performance.now();
    [this.#pages, this.#resting] = [this.#resting, this.#pages];
    for (const page of this.#pages) page.clear();
    this.#entries.clear();
    this.revision++;
    return this;
  }
}

function uploadPage(page: AtlasPage): void {
  if (!page.isChanged) return;
  page.isChanged = false;
  for (const source of page.sources) source.update();
}

export const atlas: GlyphAtlas = new GlyphAtlas();
