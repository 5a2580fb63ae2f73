import { DOMAdapter } from 'pixi.js';
import { Antialiasing, Hinting } from '../../text/enums.ts';
import { type Face, numberOf } from '../../text/face.ts';
import { type GlyphImage, PAGE_SIZE } from './glyph-atlas.ts';

/** Lengths are in the pixels of the image. */
export interface GlyphStyle {
  face: Face;
  /** As `cssFont` gives it. */
  font: string;
  size: number;
  /** With an `outline_size`, only the outline is drawn. */
  outline: number;
}

/** Godot's outline reaches a quarter of `outline_size` to each side, and emboldening by 1 adds a 16th of the size. */
const [OUTLINE_WIDTH, EMBOLDEN_WIDTH] = [1 / 2, 1 / 16];
/** Clear pixels around a glyph, which keep its neighbours from bleeding in and allow for hinting. */
const PADDING = 2;

let scratch: CanvasRenderingContext2D | null | undefined;

/** Makes every pixel clear or opaque if asked to. Returns whether any has a colour. */
function finish({ data }: ImageData, isCrisp: boolean): boolean {
  let isColored = false;
  for (let at = 0; at < data.length; at += 4) {
    if (isCrisp) data[at + 3] = data[at + 3] < 128 ? 0 : 255;
    isColored ||= data[at + 3] === 255 && Math.min(data[at], data[at + 1], data[at + 2]) < 224;
  }
  return isColored;
}

/**
 * Draws a cluster in white, `shift` of a pixel to the right. One that comes out wider than `room`, because another
 * font stands in for the one that it was measured in, is narrowed to that.
 */
export function rasterize(text: string, style: GlyphStyle, shift: number, room: number): GlyphImage | undefined {
  const { face, font, size, outline } = style;
  scratch ??= DOMAdapter.get()
    .createCanvas(PAGE_SIZE, PAGE_SIZE)
    .getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D | null;
  if (!scratch) return undefined;
  const context = scratch;
  const isHinted = numberOf(face.file, 'hinting', Hinting.LIGHT) !== Hinting.NONE;
  context.font = font;
  context.textRendering = isHinted ? 'optimizeLegibility' : 'geometricPrecision';
  context.fillStyle = context.strokeStyle = '#fff';
  const ink = context.measureText(text);
  const narrowing = room > 0 && ink.width > room + 1 ? room / ink.width : 1;

  // Godot's transform has its y axis up, and emboldening leaves a glyph's left and bottom edges where they were.
  const [xx, xy, yx, yy] = face.transform;
  const [a, b, c, d] = [xx * narrowing, -yx * narrowing, -xy, yy];
  const bold = face.embolden * size * EMBOLDEN_WIDTH;
  const stroke = Math.max(bold, 0) + outline * OUTLINE_WIDTH;
  const corners = [-ink.actualBoundingBoxLeft - stroke, ink.actualBoundingBoxRight + stroke].flatMap((x) =>
    [-ink.actualBoundingBoxAscent - stroke, ink.actualBoundingBoxDescent + stroke].map((y) => [
      a * x + c * y,
      b * x + d * y,
    ]),
  );
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const reaches = corners.map((corner) => corner[axis]);
    const start = Math.floor(Math.min(...reaches)) - PADDING;
    return [start, Math.min(Math.ceil(Math.max(...reaches)) + PADDING - start, PAGE_SIZE)];
  });
  if (!(width > 0 && height > 0)) return undefined;

  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(a, b, c, d, shift - left, -top);
  if (bold > 0) context.translate(bold / 2, -bold / 2);
  context.lineJoin = outline > 0 ? 'round' : 'miter';
  context.miterLimit = 2;
  context.lineWidth = stroke;
  if (stroke > 0) context.strokeText(text, 0, 0);
  if (outline === 0) context.fillText(text, 0, 0);
  const pixels = context.getImageData(0, 0, width, height);
  const isColored = finish(pixels, numberOf(face.file, 'antialiasing', Antialiasing.GRAY) === Antialiasing.NONE);
  return { pixels, left, top, isColored };
}
