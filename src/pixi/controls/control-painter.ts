import { themeColor } from '../../controls/theme.ts';
import { Widget } from '../../controls/widget.ts';
import type { TextBlock } from '../../text/text-block.ts';
import type { Resource } from '../../values/value.ts';
import type { CanvasItem } from '../canvas-item.ts';
import { Painter } from '../painter.ts';
import type { Part } from '../part.ts';
import type { Drawing } from '../render/drawing.ts';
import { Resolution } from '../text/resolution.ts';
import { TextPen } from '../text/text-pen.ts';
import { blank, drawStyleBox } from './style-box.ts';

export const WHITE: readonly number[] = [1, 1, 1, 1];

const size = new Float64Array(2);
const color = new Float64Array(4);
const outlineColor = new Float64Array(4);
const iconRect = new Float64Array(4);

/** Draws a control as a row of style boxes, pictures and texts, each over those before. */
export abstract class ControlPainter extends Painter {
  protected readonly widget: Widget = new Widget(this.node);
  /** The control's own rectangle: two zeros, its width and its height. */
  protected readonly bounds: Float64Array = new Float64Array(4);
  readonly #resolution = new Resolution();
  readonly #pen = new TextPen(this.item);
  /** What is being drawn in: the node's item, or after `goOverChildren` a part of it. */
  #target: CanvasItem = this.item;
  #overlay: Part | undefined;
  #nextDrawing = 0;
  #hasSmoothEdges = false;

  protected abstract draw(): void;

  paint(): void {
    this.#target = this.item;
    this.#nextDrawing = 0;
    this.#overlay?.clear();
    this.#hasSmoothEdges = false;
    this.bounds.set(this.vector(size, 'size'), 2);
    this.draw();
    this.#target.clear(this.#nextDrawing);
  }

  override update(): void {
    this.#pen.update();
    if (this.#resolution.follow(this.item.pixelScale) && this.#hasSmoothEdges) this.item.repaint();
  }

  /** The boxes and pictures that follow lie over the node's children. No text may follow. */
  protected goOverChildren(): void {
    this.item.clear(this.#nextDrawing);
    this.#overlay ??= this.item.addPart({ isOverChildren: true });
    this.#target = this.#overlay;
    this.#nextDrawing = 0;
  }

  /** An empty drawing, over all so far. */
  protected nextDrawing(): Drawing {
    return blank(this.#target.drawing(this.#nextDrawing++));
  }

  /** A colour of the theme. What is returned holds until the next call. */
  protected color(name: string, fallback: ArrayLike<number> = WHITE): Float64Array {
    return themeColor(color, this.properties, this.data, name, fallback);
  }

  protected drawBox(style: Resource | undefined, rect: ArrayLike<number> = this.bounds): void {
    if (!style || style.type === 'StyleBoxEmpty') return;
    const isSmooth = drawStyleBox(this.#target.drawing(this.#nextDrawing++), style, rect, this.#resolution.value);
    this.#hasSmoothEdges ||= isSmooth;
  }

  protected drawFocus(): void {
    if (this.flag('shows_focus')) this.drawBox(this.widget.style('focus'));
  }

  protected drawTexture(texture: Resource | undefined, rect: ArrayLike<number>, tint: ArrayLike<number> = WHITE): void {
    if (!texture) return;
    const drawing = this.nextDrawing();
    const picture = drawing.setTexture(texture);
    drawing.triangles.color.set(tint);
    if (!picture.isBlank) drawing.triangles.addQuad(picture, rect);
  }

  /** Draws a texture at its own size, on whole pixels, with its middle at a point. */
  protected drawCentered(texture: Resource | undefined, point: ArrayLike<number>): void {
    for (let axis = 0; axis < 2; axis++) {
      iconRect[axis + 2] = this.widget.textureLength(texture, axis);
      iconRect[axis] = Math.trunc(point[axis] - iconRect[axis + 2] / 2);
    }
    this.drawTexture(texture, iconRect);
  }

  /** The text has the theme's outline. Glyphs that do not lie wholly within `room`, from `x` on, are left out. */
  protected drawText(block: TextBlock, x: number, y: number, tint: ArrayLike<number>, room = Infinity): void {
    if (block.width === 0) return;
    themeColor(outlineColor, this.properties, this.data, 'font_outline_color');
    this.write((pen) => pen.drawBlock(block, x, y, tint, this.widget.constant('outline_size'), outlineColor, room));
  }

  /** Lends the pen for text of any kind. What it draws outside of `clip` is left out. */
  protected write(draw: (pen: TextPen) => void, clip?: ArrayLike<number>): void {
    const pen = this.#pen;
    pen.begin(this.#nextDrawing);
    pen.quads.clip = clip;
    draw(pen);
    this.#nextDrawing = pen.end();
  }
}
