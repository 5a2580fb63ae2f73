/**
 * A scene stores a control's `layout_mode` and `anchors_preset` beside its anchors and offsets, and setting either
 * moves those. So where an instance overrides them, the result depends on the order of all that the files set.
 */
import type { ValueJson } from '../../src/format/value-schema.ts';
import { shortestFloat32 } from '../convert/float32.ts';
import type { StoredProperties, Variant } from '../resource.ts';
import { asNumber, asNumbers } from '../variant.ts';

const [MODE_POSITION, MODE_ANCHORS, MODE_UNCONTROLLED] = [0, 1, 3];
const [GROW_BEGIN, GROW_END, GROW_BOTH] = [0, 1, 2];

type Anchors = [start: number, end: number];
const [START, MIDDLE, END, WIDE]: Anchors[] = [
  [0, 0],
  [0.5, 0.5],
  [1, 1],
  [0, 1],
];
/** The anchors of each LayoutPreset, across and down. */
const PRESETS: Anchors[][] = [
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

/** A control along one axis, before it has a parent: its anchors are fractions of nothing. */
class Extent {
  anchors: Anchors = [0, 0];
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

  applyPreset(anchors: Anchors, length: number): void {
    const [start, end] = anchors;
    this.anchors = anchors;
    this.offsets = start === end ? [-start * length, (1 - start) * length] : [0, 0];
    this.grow = end === 0 ? GROW_END : start === 1 ? GROW_BEGIN : GROW_BOTH;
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
  const extents = [new Extent(['left', 'right'], 'grow_horizontal'), new Extent(['top', 'bottom'], 'grow_vertical')];
  let mode = MODE_POSITION;

  const applyPreset = (preset: Anchors[]): void => {
    // A preset that spans either axis gives up the control's size along both.
    const keepsSize = !preset.includes(WIDE);
    for (const [axis, extent] of extents.entries()) extent.applyPreset(preset[axis], keepsSize ? extent.length : 0);
  };
  const setNumber = (name: string, value: number): void => {
    if (name === 'layout_mode') mode = value;
    if (name === 'layout_mode' && mode === MODE_POSITION) applyPreset([START, START]);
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
