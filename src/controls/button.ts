/** The content of a Button and its subclasses: a text, an icon beside, above or behind it, and a mark at one end. */
import { remeasuring } from '../behaviours/control.ts';
import type { ControlClass } from '../behaviours/control-rect.ts';
import { Alignment } from '../text/enums.ts';
import { TextBlock } from '../text/text-block.ts';
import type { Resource } from '../values/value.ts';
import { DRAW_DISABLED, DRAW_HOVER_PRESSED } from './base-button.ts';
import { styleMargins } from './style-box.ts';
import { Widget } from './widget.ts';

/** By draw mode. */
const STYLES = ['normal', 'pressed', 'hover', 'disabled', 'hover_pressed'];
const ICON_ALIGNMENTS = ['icon_alignment', 'vertical_icon_alignment'];
/** By alignment, the share of the spare room that comes first. */
const SHARES = [0, 0.5, 1, 0];

const own = /* @__PURE__ */ new Float64Array(4);
const iconSize = /* @__PURE__ */ new Float64Array(2);

export class Button extends Widget {
  readonly block: TextBlock = new TextBlock();
  // `arrange` fills these, each with an x, a y, a width and a height.
  readonly iconRect: Float64Array = new Float64Array(4);
  readonly textRect: Float64Array = new Float64Array(4);
  readonly markRect: Float64Array = new Float64Array(4);
  readonly #margins = new Float64Array(4);

  get currentStyle(): Resource | undefined {
    const mode = this.number('draw_mode');
    return this.style(STYLES[mode]) ?? (mode === DRAW_HOVER_PRESSED ? this.style('pressed') : undefined);
  }

  get text(): string {
    return this.properties.text(this.data, `${this.#itemPrefix(this.number('selected', -1))}text`);
  }

  get currentIcon(): Resource | undefined {
    return this.resource(`${this.#itemPrefix(this.number('selected', -1))}icon`) ?? this.icon('icon');
  }

  /** A CheckBox's box, a CheckButton's switch or an OptionButton's arrow. */
  get mark(): Resource | undefined {
    if (this.data.type === 'OptionButton') return this.icon('arrow');
    const isRadio = this.data.type === 'CheckBox' && this.resource('button_group');
    const state = this.flag('button_pressed') ? 'checked' : 'unchecked';
    return this.icon(
      `${isRadio ? 'radio_' : ''}${state}${this.number('draw_mode') === DRAW_DISABLED ? '_disabled' : ''}`,
    );
  }

  get #separation(): number {
    return Math.max(this.constant('h_separation'), 0);
  }

  /** Whether the text may be narrower than it would like. */
  get #yields(): boolean {
    return this.flag('clip_text') || this.flag('text_overrun_behavior') || this.flag('autowrap_mode');
  }

  measure(out: Float64Array): void {
    const margins = this.#readMargins();
    const fitsAll = this.flag('fit_to_longest_item');
    if (this.flag('autowrap_mode')) this.arrange();
    this.#growTo(out, this.text, this.currentIcon);
    for (let i = 0; fitsAll && this.data.get(`popup/item_${i}/id`) !== undefined; i++) {
      const prefix = this.#itemPrefix(i);
      this.#growTo(out, this.properties.text(this.data, `${prefix}text`), this.resource(`${prefix}icon`));
    }
    const { mark } = this;
    if (mark) {
      this.#limit(this.#sizeOf(mark));
      out[0] += iconSize[0] + (out[0] > 0 || this.data.type === 'OptionButton' ? this.#separation : 0);
      out[1] = Math.max(out[1], iconSize[1]);
    }
    for (let axis = 0; axis < 2; axis++) out[axis] += margins[axis] + margins[axis + 2];
  }

  /** Fills `out` with the rectangle that its style box leaves. */
  contentRect(out: Float64Array): Float64Array {
    const margins = this.#readMargins();
    for (let axis = 0; axis < 2; axis++) {
      out[axis] = margins[axis];
      out[axis + 2] = this.rect.size[axis] - margins[axis] - margins[axis + 2];
    }
    return out;
  }

  /** The mark takes its part of the room first, then the icon, and the text has what is left. */
  arrange(): void {
    const { textRect: room, text, currentIcon, block } = this;
    this.#placeMark(this.contentRect(room));
    if (currentIcon) this.#placeIcon(currentIcon, room, text);
    const width = Math.ceil(Math.max(room[2], 1));
    this.#layOut(text, width);
    if (this.number('alignment') === Alignment.CENTER) room[0] += (room[2] - width) / 2;
    room[1] += (room[3] - block.height) / 2;
    room[2] = width;
    room[3] = block.height;
  }

  /** An OptionButton shows the text and icon of its selected item. */
  #itemPrefix(item: number): string {
    return item >= 0 ? `popup/item_${item}/` : '';
  }

  #readMargins(): Float64Array {
    const margins = styleMargins(this.#margins, this.properties, this.currentStyle);
    if (!this.constant('align_to_largest_stylebox')) return margins;
    for (const name of STYLES) {
      styleMargins(own, this.properties, this.style(name));
      for (let side = 0; side < 4; side++) margins[side] = Math.max(margins[side], own[side]);
    }
    return margins;
  }

  #layOut(text: string, width: number): void {
    this.block.layOut(text, this.font, this.fontSize, {
      width,
      autowrap: this.number('autowrap_mode'),
      overrun: this.number('text_overrun_behavior'),
      alignment: this.number('alignment'),
      lineSpacing: this.constant('line_spacing'),
    });
  }

  /** Makes `out` large enough for a text and an icon. */
  #growTo(out: Float64Array, text: string, icon: Resource | undefined): void {
    const { block } = this;
    this.#layOut(text, this.flag('autowrap_mode') ? this.textRect[2] : 0);
    let width = this.#yields ? 0 : block.width;
    let height = text ? block.height : 0;
    const isStacked = this.#iconAlignment(1) !== Alignment.CENTER;
    if (icon && !this.flag('expand_icon')) {
      this.#limit(this.#sizeOf(icon));
      const isBeside = this.#iconAlignment(0) !== Alignment.CENTER;
      width = isBeside ? width + iconSize[0] + (text ? this.#separation : 0) : Math.max(width, iconSize[0]);
      height = isStacked ? height + iconSize[1] : Math.max(height, iconSize[1]);
    }
    // Godot counts a line once more where the icon goes above or below, even if there is no icon.
    if (text && isStacked) height += this.font.getHeight(this.fontSize);
    out[0] = Math.max(out[0], width);
    out[1] = Math.max(out[1], height);
  }

  #iconAlignment(axis: number): number {
    return this.number(ICON_ALIGNMENTS[axis], axis ? Alignment.CENTER : Alignment.BEGIN);
  }

  #sizeOf(texture: Resource): Float64Array {
    for (let axis = 0; axis < 2; axis++) iconSize[axis] = this.textureLength(texture, axis);
    return iconSize;
  }

  /** Scales a size down to the theme's `icon_max_width`. */
  #limit(size: Float64Array): void {
    const limit = this.constant('icon_max_width');
    if (limit <= 0 || size[0] <= limit) return;
    size[1] *= limit / size[0];
    size[0] = limit;
  }

  #placeMark(room: Float64Array): void {
    const { mark, markRect } = this;
    if (!mark) return;
    const { type } = this.data;
    const [width, height] = this.rect.size;
    const normal = styleMargins(own, this.properties, this.style('normal'));
    this.#limit(this.#sizeOf(mark));
    markRect.set(iconSize, 2);
    markRect[0] = width - iconSize[0] - (type === 'OptionButton' ? this.constant('arrow_margin') : normal[2]);
    markRect[1] = Math.trunc((height - iconSize[1]) / 2) + this.constant('check_v_offset');
    room[2] -= iconSize[0] + this.#separation;
    if (type !== 'CheckBox') return;
    markRect[0] = normal[0];
    room[0] += iconSize[0] + this.#separation;
  }

  #placeIcon(icon: Resource, room: Float64Array, text: string): void {
    const { iconRect } = this;
    const size = this.#sizeOf(icon);
    if (this.flag('expand_icon')) this.#expand(size, room, text);
    this.#limit(size);
    for (let axis = 0; axis < 2; axis++) {
      const alignment = this.#iconAlignment(axis);
      const length = Math.round(size[axis]);
      iconRect[axis] = Math.floor(room[axis] + (room[axis + 2] - length) * (SHARES[alignment] ?? 0));
      iconRect[axis + 2] = length;
      if (alignment === Alignment.CENTER) continue;
      const taken = length + (axis ? 0 : this.#separation);
      room[axis + 2] -= taken;
      if (alignment === Alignment.BEGIN) room[axis] += taken;
    }
  }

  /** Scales an icon to what the text leaves of the room. */
  #expand(size: Float64Array, room: Float64Array, text: string): void {
    const { block } = this;
    this.#layOut(text, 0);
    const isBeside = text !== '' && !this.#yields && this.#iconAlignment(0) !== Alignment.CENTER;
    const width = room[2] - (isBeside ? block.width + this.#separation : 0);
    const height = room[3] - (text && this.#iconAlignment(1) !== Alignment.CENTER ? block.height : 0);
    const scale = Math.max(Math.min(width / size[0], height / size[1]), 0) || 0;
    size[0] *= scale;
    size[1] *= scale;
  }
}

export const button: ControlClass<Button> = {
  name: 'Button',
  create: (node) => new Button(node),
  properties: /* @__PURE__ */ remeasuring<Button>(
    ...['text', 'icon', 'clip_text', 'expand_icon', 'autowrap_mode', 'text_overrun_behavior', ...ICON_ALIGNMENTS],
    ...['selected', 'fit_to_longest_item'],
  ),
  minimumSize: (content, out) => content.measure(out),
  resized(content) {
    if (content.flag('autowrap_mode')) content.rect.updateMinimumSize();
  },
};
