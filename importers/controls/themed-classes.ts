/** The controls whose theme the runtime reads. The items of any other would only make an asset larger. */
import { isA } from '../classes.ts';

/** The controls of which only the frame is drawn, each with the item that is its frame. */
export const FRAMES: Record<string, string> = {
  ItemList: 'styles/panel',
  Tree: 'styles/panel',
  TextEdit: 'styles/normal',
  CodeEdit: 'styles/normal',
};

export const THEMED_CLASSES = [
  ...['HBoxContainer', 'VBoxContainer', 'BoxContainer', 'GridContainer', 'MarginContainer', 'PanelContainer'],
  ...['HFlowContainer', 'VFlowContainer', 'FlowContainer', 'HSplitContainer', 'VSplitContainer', 'SplitContainer'],
  ...['ScrollContainer', 'TabContainer', 'Panel', 'Label', 'RichTextLabel', 'HSeparator', 'VSeparator', 'LineEdit'],
  ...['Button', 'CheckBox', 'CheckButton', 'OptionButton', 'MenuButton', 'LinkButton', 'ColorPickerButton'],
  ...['ProgressBar', 'HSlider', 'VSlider', 'HScrollBar', 'VScrollBar', 'SpinBox'],
  ...Object.keys(FRAMES),
];

/** The controls that Godot builds into a control. An item of a part is named after it, as in `styles/v_scroll/grabber`. */
export const PARTS: Record<string, Record<string, string>> = {
  ScrollContainer: { h_scroll: 'HScrollBar', v_scroll: 'VScrollBar' },
  RichTextLabel: { v_scroll: 'VScrollBar' },
  SpinBox: { line_edit: 'LineEdit' },
};

export function isThemed(type: string): boolean {
  return isA(type, ...THEMED_CLASSES);
}
