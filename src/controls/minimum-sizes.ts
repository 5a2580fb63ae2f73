/** The controls that have nothing to do but take up room. */

import { remeasuring } from '../behaviours/control.ts';
import { type ControlClass, sideNames } from '../behaviours/control-rect.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { TextBlock } from '../text/text-block.ts';
import { Widget } from './widget.ts';

/** A separator is at least this long. */
const SEPARATOR_LENGTH = 3;
const BAR_TEXTURES = ['texture_under', 'texture_progress', 'texture_over'];
const BUTTON_TEXTURES = ['texture_normal', 'texture_pressed', 'texture_hover'];
export const STRETCH_MARGINS: readonly string[] = /* @__PURE__ */ sideNames('stretch_margin');

const block = /* @__PURE__ */ new TextBlock();
const viewportSize = /* @__PURE__ */ new Float64Array(2);

/** `length` gives the minimum size along one axis, and `settings` are the properties that it reads. */
function measured(
  name: string,
  settings: readonly string[],
  length: (widget: Widget, axis: number) => number,
): ControlClass<Widget> {
  return {
    name,
    create: (node: SceneNode) => new Widget(node),
    properties: remeasuring<Widget>(...settings),
    minimumSize(widget, out) {
      for (let axis = 0; axis < 2; axis++) out[axis] = length(widget, axis);
    },
  };
}

function textLength({ font, fontSize }: Widget, text: string, axis: number): number {
  block.layOut(text, font, fontSize);
  return axis ? Math.max(block.height, font.getHeight(fontSize)) : block.width;
}

function progressBarLength(bar: Widget, axis: number): number {
  const background = bar.styleLength('background', axis);
  const showsText = bar.flag('show_percentage', true);
  const content = showsText ? axis && background + textLength(bar, '100%', axis) : 1;
  return Math.max(background, bar.styleLength('fill', axis), content);
}

function textureBarLength(bar: Widget, axis: number): number {
  if (bar.flag('nine_patch_stretch')) return bar.number(STRETCH_MARGINS[axis]) + bar.number(STRETCH_MARGINS[axis + 2]);
  return Math.max(1, ...BAR_TEXTURES.map((name) => bar.textureLength(bar.resource(name), axis)));
}

function textureButtonLength(button: Widget, axis: number): number {
  const texture = BUTTON_TEXTURES.map((name) => button.resource(name)).find(Boolean);
  return button.flag('ignore_texture_size') ? 0 : button.textureLength(texture, axis);
}

/** `part` goes before the names of the theme items, where the field is a part of another control. */
function lineEditLength(field: Widget, axis: number, part = ''): number {
  const frame = Math.max(field.styleLength(`${part}normal`, axis), field.styleLength(`${part}read_only`, axis));
  const icon = field.textureLength(field.resource('right_icon'), axis);
  if (axis) return frame + Math.max(textLength(field, '', axis), icon);
  block.layOut('W', field.font, field.fontSize);
  const least = field.constant(`${part}minimum_character_width`) * (block.lines[0]?.glyphs[0]?.advance ?? 0);
  const text = field.properties.text(field.data, 'text') || field.properties.text(field.data, 'placeholder_text');
  const whole = field.flag('expand_to_text_length') ? textLength(field, text, axis) + field.constant('caret_width') : 0;
  return frame + Math.max(least, whole) + icon;
}

function spinBoxLength(box: Widget, axis: number): number {
  const buttons = box.constant('buttons_width') + box.constant('field_and_buttons_separation');
  return lineEditLength(box, axis, 'line_edit/') + (axis ? 0 : buttons);
}

function viewportsLength(container: Widget, axis: number): number {
  const viewports = container.flag('stretch')
    ? []
    : container.node.getChildren().filter((child) => child.isClass('SubViewport'));
  return Math.max(
    0,
    ...viewports.map(({ instance, data }) => propertiesOf(instance).vector(viewportSize, data, 'size')[axis]),
  );
}

export const measuredControls: readonly ControlClass<Widget>[] = [
  measured('HSeparator', [], (separator, axis) => (axis ? separator.constant('separation') : SEPARATOR_LENGTH)),
  measured('VSeparator', [], (separator, axis) => (axis ? SEPARATOR_LENGTH : separator.constant('separation'))),
  measured('ProgressBar', ['show_percentage'], progressBarLength),
  measured('TextureProgressBar', ['nine_patch_stretch', ...STRETCH_MARGINS, ...BAR_TEXTURES], textureBarLength),
  measured('TextureButton', ['ignore_texture_size', ...BUTTON_TEXTURES], textureButtonLength),
  measured('LinkButton', ['text'], (link, axis) => textLength(link, link.properties.text(link.data, 'text'), axis)),
  measured('LineEdit', ['text', 'placeholder_text', 'expand_to_text_length', 'right_icon'], (field, axis) =>
    lineEditLength(field, axis),
  ),
  measured('SpinBox', [], spinBoxLength),
  measured('SubViewportContainer', ['stretch'], viewportsLength),
];
