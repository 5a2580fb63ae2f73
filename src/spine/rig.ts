import { fail } from '../base/errors.ts';
import { AngleChannel, type Channel, ChoiceChannel, DeformChannel, FIRST, NumberChannel, SECOND } from './channels.ts';
import { BONE, COLOR, DARK_COLOR, type Form, IK, PATH, PHYSICS, SLIDER, TRANSFORM } from './forms.ts';
import { listParts, type Part } from './parts.ts';
import {
  type AnimationData,
  type ConstraintKind,
  type Core,
  coreOf,
  type Property,
  type SkeletonData,
  type SpineSkeletonData,
  type Timeline,
} from './runtime.ts';

/** A timeline, joined to the channels that it keys. */
export interface Strand {
  readonly timeline: Timeline;
  /** The time of its first key, before which it has no say. */
  readonly start: number;
  readonly channels: readonly Channel[];
  /** Whether the timeline must pose the skeleton for its channels to read. */
  readonly isRead: boolean;
}

/** A Spine animation, compiled against a rig. */
export interface Move {
  readonly duration: number;
  readonly strands: readonly Strand[];
  /** The root bone, then whatever else it keys. */
  readonly parts: readonly Part[];
  readonly events: readonly Timeline[];
  readonly physicsResets: readonly (readonly [Timeline, Part])[];
}

/** Where each property that blends has its numbers. With no names, it has all of the form's. */
const NUMBERS: { readonly [Name in Property]?: readonly [form: Form, ...names: string[]] } = {
  rotate: [BONE, 'rotation'],
  x: [BONE, 'x'],
  y: [BONE, 'y'],
  scaleX: [BONE, 'scaleX'],
  scaleY: [BONE, 'scaleY'],
  shearX: [BONE, 'shearX'],
  shearY: [BONE, 'shearY'],
  rgb: [COLOR, 'r', 'g', 'b'],
  alpha: [COLOR, 'a'],
  rgb2: [DARK_COLOR, 'r', 'g', 'b'],
  ik: [IK],
  transform: [TRANSFORM],
  pathPosition: [PATH, 'position'],
  pathSpacing: [PATH, 'spacing'],
  pathMix: [PATH, 'mixRotate', 'mixX', 'mixY'],
  physicsInertia: [PHYSICS, 'inertia'],
  physicsStrength: [PHYSICS, 'strength'],
  physicsDamping: [PHYSICS, 'damping'],
  physicsMass: [PHYSICS, 'mass'],
  physicsWind: [PHYSICS, 'wind'],
  physicsGravity: [PHYSICS, 'gravity'],
  physicsMix: [PHYSICS, 'mix'],
  sliderTime: [SLIDER, 'time'],
  sliderMix: [SLIDER, 'mix'],
};

/** When each property that cannot blend is written. IK has its flags besides its numbers. */
const CHOICES: { readonly [Name in Property]?: number } = {
  inherit: FIRST,
  attachment: FIRST,
  drawOrder: FIRST,
  ik: FIRST,
  drawOrderFolder: SECOND,
  sequence: SECOND,
};

/** A skeleton's data, compiled once for all copies. */
export class Rig {
  readonly data: SkeletonData;
  readonly core: Core;
  readonly parts: readonly Part[];
  readonly moves: ReadonlyMap<string, Move>;
  /** In the order of writing. */
  readonly channels: readonly Channel[];
  readonly #channels = new Map<string, Channel[]>();

  constructor(data: SkeletonData) {
    this.data = data;
    this.core = coreOf(data);
    this.parts = listParts(data, this.core);
    this.moves = new Map(data.animations.map((animation) => [animation.name, this.#compile(animation)]));
    this.channels = [...this.#channels.values()].flat().sort((a, b) => a.turn - b.turn);
  }

  #compile({ name, duration, timelines }: AnimationData): Move {
    const strands: Strand[] = [];
    const events: Timeline[] = [];
    const physicsResets: [Timeline, Part][] = [];
    for (const timeline of timelines) {
      const property = this.#propertyOf(timeline.propertyIds[0], name);
      if (property === 'event') events.push(timeline);
      else if (property === 'physicsReset') physicsResets.push([timeline, this.#partsOf(timeline, property)[0]]);
      else strands.push(this.#join(timeline, name));
    }
    const keyed = strands.flatMap(({ channels }) => channels.flatMap(({ part }) => this.parts[part] ?? []));
    return { duration, strands, parts: [...new Set([this.parts[0], ...keyed])], events, physicsResets };
  }

  #propertyOf(id: string, animation: string): Property {
    const property = this.core.properties[Number.parseInt(id, 10)];
    return property ?? fail(`The Spine animation "${animation}" has a timeline of an unknown kind, "${id}".`);
  }

  #join(timeline: Timeline, animation: string): Strand {
    const channels = timeline.propertyIds.flatMap((id) => {
      const property = this.#propertyOf(id, animation);
      const isDrawOrder = property === 'drawOrder' || property === 'drawOrderFolder';
      return (isDrawOrder ? [undefined] : this.#partsOf(timeline, property)).flatMap((part) => {
        // The id of a timeline that keys every physics constraint at once is not that of any one of them.
        const key = `${NUMBERS[property] ? property : id} ${part?.index}`;
        if (!this.#channels.has(key)) this.#channels.set(key, this.#createChannels(property, part, timeline));
        return this.#channels.get(key) as Channel[];
      });
    });
    const isRead = channels.some((channel) => channel instanceof NumberChannel);
    return { timeline, start: timeline.frames[0], channels, isRead };
  }

  #partsOf({ propertyIds, boneIndex, slotIndex, constraintIndex }: Timeline, property: Property): Part[] {
    const kind = /^[a-z]+/.exec(property)?.[0] as ConstraintKind;
    const list = boneIndex !== undefined ? 'bones' : slotIndex !== undefined ? 'slots' : this.core.constraintList(kind);
    const place = boneIndex ?? slotIndex ?? constraintIndex ?? Number(propertyIds[0].split('|')[1]);
    if (place >= 0) return this.parts.filter((part) => part.list === list && part.place === place);
    // A key for no one physics constraint is for all that ask for it. The root stands for them in a reset.
    const asks = `${NUMBERS[property]?.[1]}Global`;
    return this.parts.filter((part) => (property === 'physicsReset' ? part.index === 0 : Reflect.get(part.data, asks)));
  }

  /** Without a part, the property is the whole skeleton's. */
  #createChannels(property: Property, part: Part | undefined, timeline: Timeline): Channel[] {
    const index = part?.index ?? this.parts.length;
    if (property === 'deform') return [new DeformChannel(index, timeline)];
    const turn = CHOICES[property];
    const channels: Channel[] = turn === undefined ? [] : [new ChoiceChannel(index, turn, timeline)];
    const [form, ...names] = NUMBERS[property] ?? [];
    if (!form || !part) return channels;
    const Kind = property === 'rotate' ? AngleChannel : NumberChannel;
    for (const name of names.length > 0 ? names : form.names)
      channels.push(new Kind(part, form, form.names.indexOf(name)));
    return channels;
  }
}

const rigs = /* @__PURE__ */ new WeakMap<SpineSkeletonData, Rig>();

export function rigFor(data: SpineSkeletonData): Rig {
  const rig = rigs.get(data) ?? new Rig(data as SkeletonData);
  rigs.set(data, rig);
  return rig;
}
