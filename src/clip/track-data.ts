import type { Resource, Value } from '../values/value.ts';

// Godot's numbers, which `Animation` also offers under Godot's names.
export const VALUE = 0;
export const POSITION_3D = 1;
export const ROTATION_3D = 2;
export const SCALE_3D = 3;
export const BLEND_SHAPE = 4;
export const METHOD = 5;
export const BEZIER = 6;
export const AUDIO = 7;
export const PLAYBACK = 8;

export const NEAREST = 0;
export const LINEAR = 1;
export const CUBIC = 2;
export const LINEAR_ANGLE = 3;
export const CUBIC_ANGLE = 4;

export const CONTINUOUS = 0;
export const DISCRETE = 1;
export const CAPTURE = 2;

export interface MethodKey {
  readonly method: string;
  readonly args: readonly Value[];
}

export interface BezierKey {
  readonly value: number;
  /** In seconds and units, from the key. */
  readonly inHandle: readonly number[];
  readonly outHandle: readonly number[];
}

export interface AudioKey {
  readonly stream: Resource | null;
  /** Seconds cut from the sound's start and from its end. */
  readonly startOffset: number;
  readonly endOffset: number;
}

export type KeyValue = Value | MethodKey | BezierKey | AudioKey;

/** A type of ours for keys that do not blend. Without a RESET key, they rest at the node's own value. */
export const UNBLENDED = 'Variant';

const VALUE_TYPES = ['', 'Vector3', 'Quaternion', 'Vector3', 'float', '', 'float'];

/** One track of an `Animation`. */
export class TrackData {
  declare readonly type: number;
  path = '';
  enabled = true;
  interpolation: number = LINEAR;
  loopWrap = true;
  updateMode: number = CONTINUOUS;
  useBlend = true;
  /** Godot's name for the keys' type, or one for each key. Empty where it is inferred from the values. */
  declare valueType: string | readonly string[];
  // These lists are replaced, never changed, since what was compiled from them may still be playing.
  times: readonly number[] = [];
  /** Each key's easing. It is empty when all are 1. */
  transitions: readonly number[] = [];
  values: readonly KeyValue[] = [];

  constructor(type: number) {
    this.type = type;
    this.valueType = VALUE_TYPES[type] ?? '';
  }

  get isDiscrete(): boolean {
    return this.type === VALUE && this.updateMode === DISCRETE;
  }

  get isCaptured(): boolean {
    return this.type === VALUE && this.updateMode === CAPTURE;
  }

  get isAngle(): boolean {
    return this.interpolation >= LINEAR_ANGLE;
  }

  get isCubic(): boolean {
    return this.interpolation === CUBIC || this.interpolation === CUBIC_ANGLE;
  }

  /** The value that a key animates, without a Bézier key's handles. */
  valueAt(key: number): Value {
    return this.type === BEZIER ? (this.values[key] as BezierKey).value : (this.values[key] as Value);
  }
}
