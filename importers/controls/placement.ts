/**
 * A scene stores a control's `layout_mode` and `anchors_preset` beside its anchors and offsets, and setting either
 * moves those. So where an instance overrides them, the result depends on the order of all that the files set.
 */
import {
  type AnchorPair,
  GROW_END,
  keepsSize,
  MODE_ANCHORS,
  MODE_POSITION,
  MODE_UNCONTROLLED,
  PRESET_TOP_LEFT,
  PRESETS,
  presetGrowth,
  presetOffsets,
} from '../../src/controls/presets.ts';
import type { ValueJson } from '../../src/format/value-schema.ts';
import { shortestFloat32 } from '../convert/float32.ts';
import type { StoredProperties, Variant } from '../resource.ts';
import { asNumber, asNumbers } from '../variant.ts';

/** A control along one axis, before it has a parent: its anchors are fractions of nothing. */
class AxisPlacement {
  anchors: AnchorPair = [0, 0];
  offsets = [0, 0];
  grow = GROW_END;
  minimum = 0;
  readonly #sides: string[];
  readonly #growName: string;

  constructor(sides: string[], growName: string) {
    this.#sides = sides;
    this.#growName = growName;
  }

  get length(): number {
    return Math.max(this.offsets[1] - this.offsets[0], this.minimum);
  }

  set(name: string, value: number): void {
    if (name === this.#growName) this.grow = value;
    for (const [end, side] of this.#sides.entries()) {
      if (name === `offset_${side}`) this.offsets[end] = value;
      if (name !== `anchor_${side}`) continue;
      // An anchor pushes the opposite one along.
      this.anchors = end ? [Math.min(this.anchors[0], value), value] : [value, Math.max(this.anchors[1], value)];
    }
  }

  applyPreset(anchors: AnchorPair, length: number): void {
    this.anchors = anchors;
    this.offsets = presetOffsets(anchors, length);
    this.grow = presetGrowth(anchors);
  }

  place(start: number, length: number): void {
    this.offsets = [start, start + Math.max(length, this.minimum)];
  }

  /** Each property with its value and its default. */
  properties(): [name: string, value: number, byDefault: number][] {
    return [
      ...this.#sides.map((side, end): [string, number, number] => [`anchor_${side}`, this.anchors[end], 0]),
      ...this.#sides.map((side, end): [string, number, number] => [`offset_${side}`, this.offsets[end], 0]),
      [this.#growName, this.grow, GROW_END],
    ];
  }
}

export const PLACEMENT = /^((anchor|offset)_(left|top|right|bottom)|grow_(horizontal|vertical)|position|size)$/;

/** The anchors, offsets and grow directions that a control ends up with. `layers` are in the order that Godot sets them. */
export function replayPlacement(layers: readonly StoredProperties[]): Record<string, ValueJson> {
  const extents = [
    new AxisPlacement(['left', 'right'], 'grow_horizontal'),
    new AxisPlacement(['top', 'bottom'], 'grow_vertical'),
  ];
  let mode = MODE_POSITION;

  const applyPreset = (preset: readonly AnchorPair[]): void => {
    for (const [axis, extent] of extents.entries())
      extent.applyPreset(preset[axis], keepsSize(preset) ? extent.length : 0);
  };
  const setNumber = (name: string, value: number): void => {
    if (name === 'layout_mode') mode = value;
    if (name === 'layout_mode' && mode === MODE_POSITION) applyPreset(PRESETS[PRESET_TOP_LEFT]);
    const takesPresets = mode === MODE_ANCHORS || mode === MODE_UNCONTROLLED;
    if (name === 'anchors_preset' && takesPresets && value in PRESETS) applyPreset(PRESETS[value]);
    for (const extent of extents) extent.set(name, value);
  };
  const set = (name: string, value: Variant): void => {
    const number = asNumber(value);
    if (number !== undefined && Number.isFinite(number)) setNumber(name, number);
    const vector = asNumbers(value);
    if (vector?.length !== 2 || !vector.every(Number.isFinite)) return;
    for (const [axis, extent] of extents.entries()) {
      if (name === 'custom_minimum_size') extent.minimum = vector[axis];
      if (name === 'position') extent.place(vector[axis], extent.length);
      if (name === 'size') extent.place(extent.offsets[0], vector[axis]);
    }
  };

  for (const layer of layers) for (const [name, value] of layer) set(name, value);
  const changed = extents
    .flatMap((extent) => extent.properties())
    .filter(([, value, byDefault]) => value !== byDefault);
  return Object.fromEntries(changed.map(([name, value]) => [name, shortestFloat32(value)]));
}
