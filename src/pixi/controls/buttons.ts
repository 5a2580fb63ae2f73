import { DRAW_DISABLED, DRAW_NORMAL } from '../../controls/base-button.ts';
import { type Button, button } from '../../controls/button.ts';
import { TextBlock } from '../../text/text-block.ts';
import type { Resource } from '../../values/value.ts';
import { TextureRectPainter } from '../painters/controls.ts';
import { ControlPainter } from './control-painter.ts';

/** By draw mode, and last for a button at rest that shows the focus. */
const STATES = ['normal', 'pressed', 'hover', 'disabled', 'hover_pressed', 'focus'];
const FOCUSED = 5;
const FONT_COLORS = STATES.map((state) => (state === 'normal' ? 'font_color' : `font_${state}_color`));
const ICON_COLORS = STATES.map((state) => `icon_${state}_color`);
const [UNDERLINE_ALWAYS, UNDERLINE_ON_HOVER] = [0, 1];

const rect = new Float64Array(4);

abstract class BaseButtonPainter extends ControlPainter {
  /** An index into `STATES`. */
  protected get state(): number {
    const mode = this.number('draw_mode');
    return mode === DRAW_NORMAL && this.flag('shows_focus') ? FOCUSED : mode;
  }

  protected get fontColor(): Float64Array {
    return this.color(FONT_COLORS[this.state]);
  }
}

export class ButtonPainter extends BaseButtonPainter {
  protected draw(): void {
    const content = this.node.stateOf(button) as Button;
    const { textRect } = content;
    content.arrange();
    if (!this.flag('flat')) this.drawBox(content.currentStyle);
    this.drawFocus();
    this.drawTexture(content.currentIcon, content.iconRect, this.color(ICON_COLORS[this.state]));
    this.drawText(content.block, textRect[0], textRect[1], this.fontColor, textRect[2]);
    this.drawTexture(content.mark, content.markRect, this.#markColor);
    if (this.data.type === 'ColorPickerButton') this.#drawSwatch(content);
  }

  get #markColor(): Float64Array {
    if (this.widget.constant('modulate_arrow')) return this.fontColor;
    const kind = this.data.type === 'CheckBox' ? 'checkbox' : 'button';
    return this.color(`${kind}_${this.flag('button_pressed') ? 'checked' : 'unchecked'}_color`);
  }

  #drawSwatch(content: Button): void {
    const drawing = this.nextDrawing();
    this.vector(drawing.triangles.color, 'color', 1);
    drawing.triangles.addQuad(drawing.setTexture(undefined), content.contentRect(rect));
  }
}

export class LinkButtonPainter extends BaseButtonPainter {
  readonly #block = new TextBlock();

  protected draw(): void {
    const { font, fontSize } = this.widget;
    const block = this.#block;
    const mode = this.number('draw_mode');
    const underline = this.number('underline');
    block.layOut(this.properties.text(this.data, 'text'), font, fontSize);
    this.drawFocus();
    this.drawText(block, 0, 0, this.fontColor);
    const isPointedAt = mode !== DRAW_NORMAL && mode !== DRAW_DISABLED;
    if (underline !== UNDERLINE_ALWAYS && !(underline === UNDERLINE_ON_HOVER && isPointedAt)) return;
    const drawing = this.nextDrawing();
    const { underlinePosition, underlineThickness, unitsPerEm } = font.faces[0].metrics;
    const scale = fontSize / unitsPerEm;
    const y = Math.trunc(
      font.getAscent(fontSize) + this.widget.constant('underline_spacing') + underlinePosition * scale,
    );
    const thickness = Math.max(Math.trunc(underlineThickness * scale), 1);
    drawing.triangles.color.set(this.fontColor);
    drawing.triangles.addQuad(drawing.setTexture(undefined), [0, y - thickness / 2, block.width, thickness]);
  }
}

/** By draw mode, the textures that it shows, the first choice first. */
const TEXTURES = [[], ['pressed', 'hover'], ['hover'], ['disabled'], ['pressed', 'hover']].map((states) =>
  [...states, 'normal'].map((state) => `texture_${state}`),
);

export class TextureButtonPainter extends TextureRectPainter {
  override paint(): void {
    const { item } = this;
    const texture = this.#texture;
    const focus = this.flag('shows_focus') ? this.resource('texture_focused') : undefined;
    const covered = this.stretch(item.drawing(), texture ?? focus);
    item.clear(1);
    if (!texture || !focus) return;
    const drawing = item.drawing(1);
    const picture = drawing.setTexture(focus);
    if (!picture.isBlank)
      drawing.triangles.addQuad(picture, covered, undefined, this.flag('flip_h'), this.flag('flip_v'));
  }

  get #texture(): Resource | undefined {
    const names = TEXTURES[this.number('draw_mode')] ?? [];
    return names.map((name) => this.resource(name)).find(Boolean);
  }
}
