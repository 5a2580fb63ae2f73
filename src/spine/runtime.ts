/** What is used of spine-core, and how its 4.2 and 4.3 differ. Neither is imported: the game brings its own. */
import { fail } from '../base/errors.ts';

/** A `SkeletonData` of either version. */
export interface SpineSkeletonData {
  readonly bones: readonly { readonly name: string }[];
  readonly animations: readonly { readonly name: string }[];
}

/** A `Skeleton` of either version. */
export interface SpineSkeleton {
  readonly data: SpineSkeletonData;
}

/** A `Spine` of `@esotericsoftware/spine-pixi-v8` or of `@pixi/spine-pixi`. */
export interface SpineView {
  readonly skeleton: SpineSkeleton;
  autoUpdate: boolean;
  update(seconds: number): void;
  on(event: 'destroyed', listener: () => void): unknown;
  off(event: 'destroyed', listener: () => void): unknown;
}

export interface SpineEvent {
  readonly data: { readonly name: string; readonly audioPath: string | null };
  readonly intValue: number;
  readonly floatValue: number;
  readonly stringValue: string | null;
  readonly volume: number;
  readonly balance: number;
}

export interface SpineTimeline {
  /** Each is the number of a property, then `|` and whatever else tells it from others of its kind. */
  readonly propertyIds: readonly string[];
  /** Starts with the time of the first key. Where keys have no values, it is their times. */
  readonly frames: ArrayLike<number>;
  readonly events?: readonly SpineEvent[];
  readonly boneIndex?: number;
  readonly slotIndex?: number;
  readonly constraintIndex?: number;
  apply(
    skeleton: SpineSkeleton,
    lastTime: number,
    time: number,
    events: null,
    alpha: number,
    ...how: (number | boolean)[]
  ): void;
}

/** The pose of a bone, a slot or a constraint. Each kind has only its own members. */
export type PartPose = Record<string, number> & Record<'color' | 'darkColor', Record<string, number>>;

/** The data of a bone, a slot or a constraint. */
export interface PartData {
  readonly name: string;
  readonly index?: number;
  readonly parent?: PartData | null;
  readonly boneData?: PartData;
  readonly bone?: PartData | null;
  readonly bones?: readonly PartData[];
  /** In 4.2 the data is its own setup pose. */
  readonly setupPose?: PartPose;
}

/** A bone, a slot or a constraint of one skeleton. */
export interface PartState {
  /** False where the skin leaves it out. A slot has none, and follows its bone. */
  readonly active?: boolean;
  readonly bone?: PartState;
  /** In 4.2 it is its own pose. */
  readonly pose?: PartPose;
}

export type ConstraintKind = 'ik' | 'transform' | 'path' | 'physics' | 'slider';

/** The name of a list that both a skeleton and its data have. */
export type ListName = 'bones' | 'slots' | 'constraints' | `${ConstraintKind}Constraints`;

export type Lists<Item> = { readonly [Name in ListName]?: readonly Item[] };

export interface AnimationData {
  readonly name: string;
  readonly duration: number;
  readonly timelines: readonly SpineTimeline[];
}

export interface SkeletonData extends Lists<PartData> {
  readonly bones: readonly PartData[];
  readonly animations: readonly AnimationData[];
}

const PROPERTIES = [
  'rotate',
  'x',
  'y',
  'scaleX',
  'scaleY',
  'shearX',
  'shearY',
  'inherit',
  'rgb',
  'alpha',
  'rgb2',
  'attachment',
  'deform',
  'event',
  'drawOrder',
  'drawOrderFolder',
  'ik',
  'transform',
  'pathPosition',
  'pathSpacing',
  'pathMix',
  'physicsInertia',
  'physicsStrength',
  'physicsDamping',
  'physicsMass',
  'physicsWind',
  'physicsGravity',
  'physicsMix',
  'physicsReset',
  'sequence',
  'sliderTime',
  'sliderMix',
] as const;

export type SpineProperty = (typeof PROPERTIES)[number];

/** A time that is before every key, at which a timeline gives the setup pose. */
export const BEFORE_KEYS = -1;

export interface Core {
  /** By the number that starts a property's id. */
  readonly properties: readonly SpineProperty[];
  constraintList(kind: ConstraintKind): ListName;
  /** Poses what the timeline keys: the setup pose, and `alpha` of the timeline's difference from it. */
  set(timeline: SpineTimeline, skeleton: SpineSkeleton, time: number, alpha: number): void;
  /** Adds `alpha` of that difference. Only some timelines can. */
  add(timeline: SpineTimeline, skeleton: SpineSkeleton, time: number, alpha: number): void;
}

// 4.2's `MixBlend` and `MixDirection`.
const BLEND_SETUP = 0;
const BLEND_ADD = 3;
const MIX_IN = 0;

const CORE_4_2: Core = {
  properties: /* @__PURE__ */ PROPERTIES.filter((property) => property !== 'drawOrderFolder'),
  constraintList: (kind) => `${kind}Constraints`,
  set: (timeline, skeleton, time, alpha) =>
    timeline.apply(skeleton, BEFORE_KEYS, time, null, alpha, BLEND_SETUP, MIX_IN),
  add: (timeline, skeleton, time, alpha) => timeline.apply(skeleton, BEFORE_KEYS, time, null, alpha, BLEND_ADD, MIX_IN),
};

// 4.3's `MixFrom`. The flags after it are `add`, `out` and `appliedPose`.
const FROM_CURRENT = 0;
const FROM_SETUP = 1;

const CORE_4_3: Core = {
  properties: PROPERTIES,
  constraintList: () => 'constraints',
  set: (timeline, skeleton, time, alpha) =>
    timeline.apply(skeleton, BEFORE_KEYS, time, null, alpha, FROM_SETUP, false, false, false),
  add: (timeline, skeleton, time, alpha) =>
    timeline.apply(skeleton, BEFORE_KEYS, time, null, alpha, FROM_CURRENT, true, false, false),
};

export function coreOf(data: SkeletonData): Core {
  if (data?.constraints) return CORE_4_3;
  return data?.physicsConstraints ? CORE_4_2 : fail('This is not a skeleton of spine-core 4.2 or 4.3.');
}
