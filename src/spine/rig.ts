import { fail } from '../base/errors.ts';
import {
  AngleChannel,
  ChoiceChannel,
  DeformChannel,
  FIRST,
  NumberChannel,
  SECOND,
  type SpineChannel,
} from './channels.ts';
import { BONE, COLOR, DARK_COLOR, type Form, MIXES, PHYSICS, SETTINGS } from './forms.ts';
import { listParts, type SpinePart } from './parts.ts';
import {
  type AnimationData,
  type ConstraintKind,
  type Core,
  coreOf,
  type SkeletonData,
  type SpineProperty,
  type SpineSkeletonData,
  type SpineTimeline,
} from './runtime.ts';

/** A timeline, joined to the channels that it keys. */
export interface Strand {
  readonly timeline: SpineTimeline;
  /** The time of its first key, before which it has no say. */
  readonly start: number;
  readonly channels: readonly SpineChannel[];
  /** Whether the timeline must pose the skeleton for its channels to read. */
  readonly isRead: boolean;
}

/** A Spine animation, compiled against a rig. */
export interface Move {
  readonly duration: number;
  readonly strands: readonly Strand[];
  /** The root bone, then whatever else it keys. */
  readonly parts: readonly SpinePart[];
  readonly events: readonly SpineTimeline[];
  readonly physicsResets: readonly (readonly [SpineTimeline, SpinePart])[];
}

/** The numbers of each property that blends, with the form that reaches them. */
const NUMBERS: { readonly [Name in SpineProperty]?: Readonly<Record<string, Form>> } = {
  rotate: { rotation: BONE },
  x: { x: BONE },
  y: { y: BONE },
  scaleX: { scaleX: BONE },
  scaleY: { scaleY: BONE },
  shearX: { shearX: BONE },
  shearY: { shearY: BONE },
  rgb: { r: COLOR, g: COLOR, b: COLOR },
  alpha: { a: COLOR },
  rgb2: { r: DARK_COLOR, g: DARK_COLOR, b: DARK_COLOR },
  ik: { mix: MIXES, softness: SETTINGS },
  transform: { mixRotate: MIXES, mixX: MIXES, mixY: MIXES, mixScaleX: MIXES, mixScaleY: MIXES, mixShearY: MIXES },
  pathPosition: { position: SETTINGS },
  pathSpacing: { spacing: SETTINGS },
  pathMix: { mixRotate: MIXES, mixX: MIXES, mixY: MIXES },
  physicsInertia: { inertia: PHYSICS },
  physicsStrength: { strength: PHYSICS },
  physicsDamping: { damping: PHYSICS },
  physicsMass: { mass: PHYSICS },
  physicsWind: { wind: PHYSICS },
  physicsGravity: { gravity: PHYSICS },
  physicsMix: { mix: MIXES },
  sliderTime: { time: SETTINGS },
  sliderMix: { mix: MIXES },
};

/** When each property that cannot blend is written. IK has its flags besides its numbers. */
const CHOICES: { readonly [Name in SpineProperty]?: number } = {
  inherit: FIRST,
  attachment: FIRST,
  drawOrder: FIRST,
  ik: FIRST,
  drawOrderFolder: SECOND,
  sequence: SECOND,
};

/** A skeleton's data, compiled once for all copies. */
export class SpineRig {
  readonly data: SkeletonData;
  readonly core: Core;
  readonly parts: readonly SpinePart[];
  readonly moves: ReadonlyMap<string, Move>;
  /** In the order of writing. */
  readonly channels: readonly SpineChannel[];
  readonly #channels = new Map<string, SpineChannel[]>();

  constructor(data: SkeletonData) {
    this.data = data;
    this.core = coreOf(data);
    this.parts = listParts(data, this.core);
    this.moves = new Map(data.animations.map((animation) => [animation.name, this.#compile(animation)]));
    this.channels = [...this.#channels.values()].flat().sort((a, b) => a.turn - b.turn);
  }

  #compile({ name, duration, timelines }: AnimationData): Move {
    const strands: Strand[] = [];
    const events: SpineTimeline[] = [];
    const physicsResets: [SpineTimeline, SpinePart][] = [];
    for (const timeline of timelines) {
      const property = this.#propertyOf(timeline.propertyIds[0], name);
      if (property === 'event') events.push(timeline);
      else if (property === 'physicsReset') physicsResets.push([timeline, this.#partsOf(timeline, property)[0]]);
      else strands.push(this.#join(timeline, name));
    }
    const keyed = strands.flatMap(({ channels }) => channels.flatMap(({ part }) => this.parts[part] ?? []));
    return { duration, strands, parts: [...new Set([this.parts[0], ...keyed])], events, physicsResets };
  }

  #propertyOf(id: string, animation: string): SpineProperty {
    const property = this.core.properties[Number.parseInt(id, 10)];
    return property ?? fail(`The Spine animation "${animation}" has a timeline of an unknown kind, "${id}".`);
  }

  #join(timeline: SpineTimeline, animation: string): Strand {
    const channels = timeline.propertyIds.flatMap((id) => {
      const property = this.#propertyOf(id, animation);
      const isDrawOrder = property === 'drawOrder' || property === 'drawOrderFolder';
      return (isDrawOrder ? [undefined] : this.#partsOf(timeline, property)).flatMap((part) => {
        // Numbers go by their part alone, since a timeline that keys every physics constraint has an id of its own.
        const key = `${NUMBERS[property] ? property : id} ${part?.index}`;
        if (!this.#channels.has(key)) this.#channels.set(key, this.#createChannels(property, part, timeline));
        return this.#channels.get(key) as SpineChannel[];
      });
    });
    const isRead = channels.some((channel) => channel instanceof NumberChannel);
    return { timeline, start: timeline.frames[0], channels, isRead };
  }

  #partsOf(
    { propertyIds, boneIndex, slotIndex, constraintIndex }: SpineTimeline,
    property: SpineProperty,
  ): SpinePart[] {
    const kind = /^[a-z]+/.exec(property)?.[0] as ConstraintKind;
    const list = boneIndex !== undefined ? 'bones' : slotIndex !== undefined ? 'slots' : this.core.constraintList(kind);
    const place = boneIndex ?? slotIndex ?? constraintIndex ?? Number(propertyIds[0].split('|')[1]);
    if (place >= 0) return this.parts.filter((part) => part.list === list && part.place === place);
    // A key for no one physics constraint is for all that ask for it. The root stands for them in a reset.
    const asks = `${property.replace('physics', '').toLowerCase()}Global`;
    return this.parts.filter((part) => (property === 'physicsReset' ? part.index === 0 : Reflect.get(part.data, asks)));
  }

  /** Without a part, the property is the whole skeleton's. */
  #createChannels(property: SpineProperty, part: SpinePart | undefined, timeline: SpineTimeline): SpineChannel[] {
    const index = part?.index ?? this.parts.length;
    if (property === 'deform') return [new DeformChannel(index, timeline)];
    const turn = CHOICES[property];
    const channels: SpineChannel[] = turn === undefined ? [] : [new ChoiceChannel(index, turn, timeline)];
    if (!part) return channels;
    const Kind = property === 'rotate' ? AngleChannel : NumberChannel;
    for (const [name, form] of Object.entries(NUMBERS[property] ?? {})) channels.push(new Kind(part, form, name));
    return channels;
  }
}

const rigs = /* @__PURE__ */ new WeakMap<SpineSkeletonData, SpineRig>();

export function rigFor(data: SpineSkeletonData): SpineRig {
  const rig = rigs.get(data) ?? new SpineRig(data as SkeletonData);
  rigs.set(data, rig);
  return rig;
}
