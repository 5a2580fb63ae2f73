/** What every control gains in a scene with an interface: focus, presets, and the properties that containers read. */

import { isVisibleInTree } from '../behaviours/canvas-item.ts';
import { enterLayout, reacting } from '../behaviours/control.ts';
import { ANCHORS, type ControlRect, GROW_DIRECTIONS, OFFSETS, rectOf } from '../behaviours/control-rect.ts';
import type { NodeClass } from '../nodes/node-class.ts';
import { SIZE_FLAGS } from './containers/container.ts';
import { focusOwner, grabFocus, releaseFocus, takesFocus } from './focus.ts';
import { focusAfter, focusBeside } from './focus-order.ts';
import { handlerOf } from './interactive.ts';
import {
  keepsSize,
  MODE_ANCHORS,
  MODE_POSITION,
  PRESET_TOP_LEFT,
  PRESETS,
  presetGrowth,
  presetOffsets,
} from './presets.ts';

function setAnchors(rect: ControlRect, preset: number): void {
  for (const [axis, anchors] of PRESETS[preset]?.entries() ?? []) {
    for (const [end, anchor] of anchors.entries()) rect.store(ANCHORS[axis + 2 * end], anchor);
  }
}

/** Moves the control to its new anchors, with that size along an axis that it does not span. */
function moveToPreset(rect: ControlRect, preset: number, size: ArrayLike<number>): void {
  for (const [axis, anchors] of PRESETS[preset]?.entries() ?? []) {
    for (const [end, offset] of presetOffsets(anchors, size[axis]).entries())
      rect.store(OFFSETS[axis + 2 * end], offset);
  }
  setAnchors(rect, preset);
  rect.place();
}

/** What choosing a preset in the editor does. */
function choosePreset(rect: ControlRect, preset: number): void {
  if (!(preset in PRESETS)) return;
  for (const [axis, anchors] of PRESETS[preset].entries()) rect.store(GROW_DIRECTIONS[axis], presetGrowth(anchors));
  moveToPreset(rect, preset, keepsSize(PRESETS[preset]) ? rect.size : [0, 0]);
}

function takesPresets(rect: ControlRect): boolean {
  return !rect.parent || (!rect.parent.node.isClass('Container') && rect.number('layout_mode') === MODE_ANCHORS);
}

function warnOfTheme({ node }: ControlRect): void {
  node.instance.template.warn(`The theme of "${node.path}" was fixed at conversion. Set its theme_override_… instead.`);
}

export const anyControl: NodeClass<ControlRect> = {
  name: 'Control',
  signals: ['focus_entered', 'focus_exited', 'mouse_entered', 'mouse_exited'],
  create(node) {
    const rect = rectOf(node);
    node.on('visibility_changed', () => {
      if (!rect || isVisibleInTree(node)) return;
      releaseFocus(rect);
      handlerOf(node)?.cancel?.();
    });
    return rect;
  },
  properties: {
    ...reacting<ControlRect>([...SIZE_FLAGS, 'size_flags_stretch_ratio', 'top_level'], (rect) => {
      rect.place();
      rect.parent?.notify('childChanged');
    }),
    ...reacting<ControlRect>(['focus_mode'], (rect) => takesFocus(rect) || releaseFocus(rect)),
    ...reacting(['theme', 'theme_type_variation'], warnOfTheme),
    anchors_preset: {
      set(rect, preset: number) {
        if (!takesPresets(rect)) return;
        rect.store('anchors_preset', preset);
        choosePreset(rect, preset);
      },
    },
    layout_mode: {
      set(rect, mode: number) {
        rect.store('layout_mode', mode);
        if (mode === MODE_POSITION) choosePreset(rect, PRESET_TOP_LEFT);
      },
    },
  },
  methods: {
    grab_focus: (rect, isHidden = false) => grabFocus(rect, !!isHidden),
    release_focus: releaseFocus,
    has_focus: (rect) => focusOwner(rect.node) === rect,
    find_next_valid_focus: (rect) => focusAfter(rect, 1)?.node ?? null,
    find_prev_valid_focus: (rect) => focusAfter(rect, -1)?.node ?? null,
    find_valid_focus_neighbor: (rect, side: number) => focusBeside(rect, side)?.node ?? null,
    set_anchors_preset(rect, preset: number, keepsOffsets = false) {
      setAnchors(rect, preset);
      if (keepsOffsets) rect.place();
      else rect.setRect(rect.position[0], rect.position[1], rect.size[0], rect.size[1]);
    },
    set_anchors_and_offsets_preset: (rect, preset: number) => moveToPreset(rect, preset, rect.minimum),
  },
  ready(rect) {
    // The anchors may have been running before the classes that measure and arrange arrived.
    if (rect.parent?.node.instance !== rect.node.instance) enterLayout(rect);
  },
  exit(rect) {
    releaseFocus(rect);
    handlerOf(rect.node)?.cancel?.();
  },
  restored(rect) {
    // The focus belongs to the player, and is no part of a snapshot.
    if (focusOwner(rect.node) !== rect) rect.store('shows_focus', 0);
  },
};
