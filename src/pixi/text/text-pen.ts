import { Matrix } from 'pixi.js';
import { memoize } from '../../base/memoize.ts';
import { type Face, numberOf } from '../../text/face.ts';
import { type Glyph, missingBoxSize } from '../../text/glyph.ts';
import { MISSING_BOX_ASCENT } from '../../text/line.ts';
import { unitsOf } from '../../text/shape.ts';
import type { TextBlock } from '../../text/text-block.ts';
import { isNumbers, Resource } from '../../values/value.ts';
import type { CanvasPlugin } from '../canvas.ts';
import type { NodeItem } from '../node-item.ts';
import { atlas, PAGE_SIZE } from './glyph-atlas.ts';
import { PixelGrid } from './pixel-grid.ts';
import { QuadWriter } from './quad-writer.ts';
import { rasterize } from './rasterize.ts';
import { Resolution } from './resolution.ts';
import { cssFont } from './web-fonts.ts';

export type TextColor = ArrayLike<number>;

/** The share of an atlas page's width that one cluster may take, which leaves room for what hangs over. */
const WIDEST_CLUSTER = 0.75 * PAGE_SIZE;

const matrix = new Matrix();

/** A bitmap font's glyphs by code point, each with its page, its region there, and its offset from the pen. */
const bitmapGlyphsOf = memoize((file: Resource) => {
  const rows = file.get('glyphs');
  return Array.isArray(rows) ? new Map(rows.filter(isNumbers).map((row) => [row[0], row])) : undefined;
});

/** Allows for a place that is a whole number but for rounding. */
function floorPixel(place: number): number {
  return Math.floor(place + 1e-4);
}

class AtlasUploader implements CanvasPlugin {
  update(): void {
    atlas.upload();
  }
}

/** What decides a face's glyph images, apart from their size. Faces of different assets that look alike share them. */
function lookOf(face: Face): string {
  const options = ['antialiasing', 'hinting'].map((name) => numberOf(face.file, name, 1));
  return [cssFont(face, 1), face.embolden, face.transform, options].join();
}

/** Draws text into a node's drawings. A painter keeps one, calls `update` from its own, and paints between `begin` and `end`. */
export class TextPen {
  readonly quads: QuadWriter;
  readonly #item: NodeItem;
  readonly #resolution = new Resolution();
  readonly #grid = new PixelGrid();
  readonly #looks = new Map<Face, string>();
  /** The atlas's revision when glyphs from it were last painted. */
  #revision: number | undefined;
  #revisionAtBegin = 0;

  constructor(item: NodeItem) {
    this.#item = item;
    this.quads = new QuadWriter(item);
    item.canvas.plugin(AtlasUploader);
  }

  /** Has the node painted again if its scale or place on screen, or the atlas, calls for that. */
  update(): void {
    const isRescaled = this.#resolution.follow(this.#item.pixelScale);
    const hasChanged = this.#grid.follow(this.#item.toScreen(matrix)) || isRescaled;
    if (this.#revision !== undefined && (hasChanged || this.#revision !== atlas.revision)) this.#item.repaint();
  }

  /** The node's drawings before `firstDrawing` are left as they are. */
  begin(firstDrawing = 0): void {
    this.quads.begin(firstDrawing);
    this.#looks.clear();
    this.#revision = undefined;
    this.#revisionAtBegin = atlas.revision;
  }

  /** Gives the index of the first drawing that is still free. */
  end(): number {
    return this.quads.end();
  }

  /** `x` and `y` are the block's top left corner. Glyphs that reach past `room` are left out. */
  drawBlock(
    block: TextBlock,
    x: number,
    y: number,
    color: TextColor,
    outlineSize = 0,
    outlineColor: TextColor = color,
    room = Infinity,
  ): void {
    for (const outline of outlineSize > 0 ? [outlineSize, 0] : [0]) {
      let top = y;
      for (const line of block.lines) {
        let left = x + Math.max(block.startOf(line), 0);
        for (const glyph of line.glyphs) {
          if (left + glyph.advance > x + room) break;
          this.drawGlyph(glyph, left, top + line.ascent, outline > 0 ? outlineColor : color, outline);
          left += glyph.advance;
        }
        top += line.ascent + line.descent + block.lineSpacing;
      }
    }
  }

  /** `x` and `y` are on the baseline. With an `outline` size, it draws the glyph's outline and not the glyph. */
  drawGlyph(glyph: Glyph, x: number, y: number, color: TextColor, outline = 0): void {
    const { kind, face, span } = glyph;
    if (!(color[3] > 0)) return;
    if (kind === 'missing' && outline === 0) this.#drawMissing(glyph, x, y, color);
    if (kind !== 'ink') return;
    const baseline = y + face.baselineShift(span.size);
    const row = bitmapGlyphsOf(face.file)?.get(glyph.text.normalize().codePointAt(0) ?? 0);
    if (row) this.#drawBitmap(glyph, row, x, baseline, color, outline);
    else this.#drawOutlined(glyph, x, baseline, color, outline);
  }

  drawRect(x: number, y: number, width: number, height: number, color: TextColor): void {
    if (color[3] > 0) this.quads.add(undefined, [x, y, width, height], undefined, color);
  }

  #drawMissing({ text, span }: Glyph, x: number, y: number, color: TextColor): void {
    const [advance, height] = missingBoxSize(text, span.size);
    const line = height / 15;
    const [top, width] = [y - height * MISSING_BOX_ASCENT, advance - line];
    for (const edge of [x, x + width - line]) this.drawRect(edge, top, line, height, color);
    for (const edge of [top, top + height - line]) this.drawRect(x + line, edge, width - 2 * line, line, color);
  }

  #drawBitmap(
    { face, span }: Glyph,
    row: readonly number[],
    x: number,
    y: number,
    color: TextColor,
    outline: number,
  ): void {
    const [, pageIndex, u, v, width, height, left, top] = row;
    const pages = face.file.get(outline > 0 ? 'outline_pages' : 'pages');
    const page = Array.isArray(pages) ? pages[pageIndex] : undefined;
    const scale = face.scale(span.size);
    const [penX, penY] = scale === 1 ? [Math.floor(x), Math.floor(y)] : [x, y];
    const to = [penX + left * scale, penY + top * scale, width * scale, height * scale];
    if (page instanceof Resource) this.quads.add(page, to, [u, v, width, height], color);
  }

  #drawOutlined({ face, span, text, advance }: Glyph, x: number, y: number, color: TextColor, outline: number): void {
    const fontSize = face.sourceSize(span.size) * face.scale(span.size);
    const wanted = numberOf(face.file, 'oversampling') || this.#resolution.value;
    const widest = Math.max(advance, fontSize) + 2 * outline;
    const resolution = Math.min(wanted, atlas.detail / fontSize, WIDEST_CLUSTER / widest);
    const size = fontSize * resolution;
    const steps = face.subpixelSteps(size);
    // At its own size, Godot rounds a glyph's place down to a whole pixel. Enlarged, it does not round at all.
    const snap = resolution === 1 ? floorPixel : Math.round;
    const exactX = steps > 1 ? Math.round(x * resolution * steps) / steps : snap(x * resolution);
    const [pixelX, pixelY] = [Math.floor(exactX), snap(y * resolution)];
    const shift = exactX - pixelX;

    if (!this.#looks.has(face)) this.#looks.set(face, lookOf(face));
    const entry = atlas.entry(`${size} ${outline * resolution} ${shift} ${this.#looks.get(face)} ${text}`, () => {
      const style = { face, size, font: cssFont(face, size), outline: outline * resolution };
      return rasterize(text, style, shift, (unitsOf(face, text) * size) / face.metrics.unitsPerEm);
    });
    this.#revision = this.#revisionAtBegin;
    if (!entry) return;
    const { page, region, left, top, isColored } = entry;
    const { nudge } = this.#grid;
    const to = [pixelX + left, pixelY + top, region[2], region[3]].map(
      (pixels, i) => pixels / resolution + (nudge[i] ?? 0),
    );
    const keepsColors = isColored && !numberOf(face.file, 'modulate_color_glyphs');
    const drawing = this.quads.add(page.texture, to, region, keepsColors ? [1, 1, 1, color[3]] : color);
    page.sources.add(drawing.triangles.texture.source);
  }
}
