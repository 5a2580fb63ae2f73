/** Godot's LayoutPresets, one axis at a time. */

export type AnchorPair = readonly [start: number, end: number];

const [START, MIDDLE, END, WIDE]: AnchorPair[] = [
  [0, 0],
  [0.5, 0.5],
  [1, 1],
  [0, 1],
];

/** The anchors of each preset, across and down. */
export const PRESETS: readonly (readonly AnchorPair[])[] = [
  [START, START],
  [END, START],
  [START, END],
  [END, END],
  [START, MIDDLE],
  [MIDDLE, START],
  [END, MIDDLE],
  [MIDDLE, END],
  [MIDDLE, MIDDLE],
  [START, WIDE],
  [WIDE, START],
  [END, WIDE],
  [WIDE, END],
  [MIDDLE, WIDE],
  [WIDE, MIDDLE],
  [WIDE, WIDE],
];

export const PRESET_TOP_LEFT = 0;
export const [GROW_BEGIN, GROW_END, GROW_BOTH] = [0, 1, 2];
export const [MODE_POSITION, MODE_ANCHORS, MODE_UNCONTROLLED] = [0, 1, 3];

/** A preset that spans either axis gives up the control's size along both. */
export function keepsSize(preset: readonly AnchorPair[]): boolean {
  return !preset.includes(WIDE);
}

/** The offsets that put a control of that length at its anchors. */
export function presetOffsets([start, end]: AnchorPair, length: number): number[] {
  return start === end ? [0 - start * length, (1 - start) * length] : [0, 0];
}

/** A control grows away from the edge that it is anchored to. */
export function presetGrowth([start, end]: AnchorPair): number {
  return end === 0 ? GROW_END : start === 1 ? GROW_BEGIN : GROW_BOTH;
}
