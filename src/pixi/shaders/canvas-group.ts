/**
 * A CanvasGroup's shader finds the group's members in the screen texture, and draws a rectangle around them in their
 * stead. Here the members are drawn into the texture of the group's filter, and that rectangle comes last in it.
 */
import { type BLEND_MODES, Bounds, Matrix, Rectangle, type WebGLRenderer } from 'pixi.js';
import { CompositeGroup } from '../group.ts';
import { Painter } from '../painter.ts';
import { Drawing, place } from '../render/drawing.ts';
import { TRANSPARENT } from './screen-copy.ts';
import { ShadedDrawing } from './shaded-drawing.ts';
import { Shadings } from './shadings.ts';

const DEFAULT_FIT_MARGIN = 10;

const bounds = new Bounds();
const toLocal = new Matrix();
const rect = new Float64Array(4);

class ShadedGroup extends ShadedDrawing {
  /** The group's filter does the blending that the shader asks for. */
  protected override get blendMode(): BLEND_MODES {
    return 'normal';
  }

  protected override captureScreen(renderer: WebGLRenderer, toClip: Matrix): void {
    this.shadings.copyGroup(renderer, this.drawing.item, toClip);
    renderer.gl.clearBufferfv(renderer.gl.COLOR, 0, TRANSPARENT);
  }
}

export class CanvasGroupPainter extends Painter {
  readonly #shadings = this.item.canvas.plugin(Shadings);
  readonly #sheet = new Drawing(this.item);
  readonly #shaded = new ShadedGroup(this.#shadings, this.#sheet);
  readonly #area = new Rectangle();

  paint(): void {
    this.#sheet.element.shading = this.#shaded;
    this.#sheet.measurable = false;
  }

  override update(): void {
    const { item } = this;
    const { group } = item;
    if (!(group instanceof CompositeGroup)) return;
    const { surface } = this.#shaded;
    const isShaded = this.#shadings.hasShader(item, surface);
    const blendMode = isShaded ? (surface.blending.mode ?? 'normal') : undefined;
    if (blendMode !== group.shaderBlendMode) {
      group.shaderBlendMode = blendMode;
      item.refreshGroups();
    }
    this.#sheet.visible = isShaded;
    if (isShaded) this.#cover(group);
    group.filterArea = isShaded ? this.#area : undefined;
  }

  override destroy(): void {
    this.#sheet.destroy();
  }

  #cover(group: CompositeGroup): void {
    const { item } = this;
    const sheet = this.#sheet;
    if (sheet.parent !== group) group.addChild(sheet);
    place(sheet, item);
    bounds.clear().addBounds(group.getLocalBounds(), toLocal.copyFrom(sheet.localTransform).invert());
    bounds.pad(this.number('fit_margin', DEFAULT_FIT_MARGIN) / item.pixelScale);
    rect[0] = bounds.x;
    rect[1] = bounds.y;
    rect[2] = bounds.width;
    rect[3] = bounds.height;
    sheet.triangles.addQuad(sheet.clear().setTexture(undefined), rect);
    bounds.applyMatrix(sheet.localTransform);
    this.#area.copyFromBounds(bounds);
  }
}
