import { styleMargins } from '../../controls/style-box.ts';
import { Alignment } from '../../text/enums.ts';
import { TextBlock } from '../../text/text-block.ts';
import { ControlPainter } from './control-painter.ts';

const margins = new Float64Array(4);

/** Shows a LineEdit's frame and its text or placeholder. It has no caret, since nothing here edits it. */
export class LineEditPainter extends ControlPainter {
  readonly #block = new TextBlock();

  protected draw(): void {
    const { widget } = this;
    const block = this.#block;
    const isEditable = this.flag('editable', true);
    const style = widget.style(isEditable ? 'normal' : 'read_only');
    const icon = this.resource('right_icon');
    const iconWidth = widget.textureLength(icon, 0);
    const [left, top, right, bottom] = styleMargins(margins, this.properties, style);
    const [, , width, height] = this.bounds;
    const room = width - left - right - iconWidth;
    if (!this.flag('flat')) this.drawBox(style);
    this.drawFocus();
    this.drawCentered(icon, [width - right - iconWidth / 2, height / 2]);

    const text = this.#text;
    const alignment = this.number('alignment');
    const share = alignment === Alignment.FILL ? 0 : alignment / 2;
    const color = text ? (isEditable ? 'font_color' : 'font_uneditable_color') : 'font_placeholder_color';
    block.layOut(text || this.properties.text(this.data, 'placeholder_text'), widget.font, widget.fontSize);
    const x = left + Math.trunc(Math.max(room - block.width, 0) * share);
    const y = Math.trunc(top + (height - top - bottom - block.height) / 2);
    this.drawText(block, x, y, this.color(color), room);
  }

  get #text(): string {
    const text = this.properties.text(this.data, 'text');
    const [mask = '•'] = this.properties.text(this.data, 'secret_character');
    return this.flag('secret') ? mask.repeat([...text].length) : text;
  }
}
