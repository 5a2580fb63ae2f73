/** Finds what the tracks of a mixer's clips animate, and the rest value of each. */
import type { Animation } from '../clip/animation.ts';
import { keyType } from '../clip/samplers.ts';
import {
  BEZIER,
  BLEND_SHAPE,
  POSITION_3D,
  ROTATION_3D,
  SCALE_3D,
  type TrackData,
  UNBLENDED,
  VALUE,
} from '../clip/track-data.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import type { ObjectData, Value } from '../values/value.ts';
import { toLanes, type ValueType, valueType } from '../values/value-type.ts';
import type { Channel } from './channels.ts';

/** One value that tracks animate. */
export interface Binding {
  readonly target: Target;
  readonly owner: ObjectData;
  /** The property, then its components. It is empty where there is nothing to write to. */
  readonly names: readonly string[];
  /** `undefined` for a value that does not blend. */
  readonly type: ValueType | undefined;
  readonly rest: readonly number[];
  readonly restValue: Value;
  /** A skeleton's `motion_scale`, for a bone's position. */
  readonly scale: number;
  isAngle: boolean;
  /** For the root-motion track: `POSITION_3D`, `ROTATION_3D` or `SCALE_3D`. Otherwise 0. */
  rootPart: number;
  /** For a 2D root's `position:x` or `position:y`: 0 or 1. Otherwise -1. */
  rootLane: number;
  channel?: Channel;
}

/** What tracks of one kind with one path animate. It has one weight, so a bone's three values share a target. */
export interface Target {
  readonly index: number;
  readonly path: string;
  readonly kind: number;
  readonly node: NodeData;
  /** A transform's are at `POSITION_3D`, `ROTATION_3D` and `SCALE_3D`, and any other at its kind. */
  readonly bindings: (Binding | undefined)[];
}

const PARTS = ['', 'position', 'rotation', 'scale'] as const;
const NEUTRAL = [[0], [0, 0, 0], [0, 0, 0, 1], [1, 1, 1], [0]];

export function bindingIndex(track: TrackData): number {
  return track.type === BEZIER ? VALUE : track.type;
}

function kindOf(track: TrackData): number {
  return track.type === ROTATION_3D || track.type === SCALE_3D ? POSITION_3D : bindingIndex(track);
}

function emptyLike(value: Value): Value {
  return typeof value === 'string' ? '' : Array.isArray(value) ? [] : value instanceof Map ? new Map() : null;
}

export class Targets {
  readonly all: Target[] = [];
  readonly #byKey = new Map<string, Target>();
  readonly #template: SceneTemplate;
  readonly #root: NodeData | undefined;
  /** The RESET clip's first track of each type and path. */
  readonly #resets = new Map<string, TrackData>();

  constructor(template: SceneTemplate, root: NodeData | undefined, reset: Animation | undefined) {
    this.#template = template;
    this.#root = root;
    for (const track of [...(reset?.tracks ?? [])].reverse()) this.#resets.set(`${track.type}${track.path}`, track);
  }

  find(track: TrackData): Target | undefined {
    return track.enabled ? this.#byKey.get(`${kindOf(track)}${track.path}`) : undefined;
  }

  /** Tracks must be added in the order of their clips' names: the first to reach a value decides its type. */
  add(track: TrackData): void {
    if (!track.enabled) return;
    const known = this.find(track);
    const target = known ?? this.#create(track);
    if (!target) return;
    const index = bindingIndex(track);
    if (index === VALUE) target.bindings[index] ??= this.#bindValue(target, track);
    else if (index <= BLEND_SHAPE) target.bindings[index] ??= this.#bindPart(target, index, !known && track);
    const binding = target.bindings[index];
    if (binding && track.type === VALUE) binding.isAngle ||= track.isAngle;
  }

  /** Marks the values whose motion goes to the game instead of to the scene: a bone's, a Node3D's or a 2D node's. */
  markRootMotion(path: string): void {
    const transform = this.#byKey.get(`${POSITION_3D}${path}`);
    for (let part = POSITION_3D; part <= SCALE_3D; part++) {
      if (transform) transform.bindings[part] ??= { ...this.#bindPart(transform, part, false), names: [] };
      const flat = this.#byKey.get(`${VALUE}${path}:${PARTS[part]}`)?.bindings[VALUE];
      const is2D = part < SCALE_3D && flat?.rest.length === 3 - part && flat.type?.rounds === 'no';
      const binding = transform?.bindings[part] ?? (is2D ? flat : undefined);
      if (binding) binding.rootPart = part;
    }
    for (const [rootLane, axis] of ['x', 'y'].entries()) {
      const binding = this.#byKey.get(`${VALUE}${path}:position:${axis}`)?.bindings[VALUE];
      const is2D = binding?.type?.form === 'number' && !binding.target.node.isClass('Node3D');
      if (is2D) Object.assign(binding, { rootPart: POSITION_3D, rootLane });
    }
  }

  warn(path: string, cause: string): void {
    this.#template.warn(`The track "${path}" does not play: ${cause}.`);
  }

  #create(track: TrackData): Target | undefined {
    const { path } = track;
    const kind = kindOf(track);
    const node = this.#root?.find(path);
    const name = path.split(':')[1];
    if (!node) this.warn(path, 'there is no such node');
    else if (kind === POSITION_3D && node.engineClass && !node.isClass('Node3D')) this.warn(path, 'it needs a Node3D');
    else if (kind === BLEND_SHAPE && !node.blendShapes.includes(name)) this.warn(path, 'there is no such blend shape');
    else if (kind !== VALUE || track.times.length > 0) {
      const target = { index: this.all.length, path, kind, node, bindings: [] };
      this.all.push(target);
      this.#byKey.set(`${kind}${path}`, target);
      return target;
    }
    return undefined;
  }

  /** The track of the RESET clip that gives the rest value for `track`. */
  #resetOf({ path, type }: TrackData): TrackData | undefined {
    const track = this.#resets.get(`${type}${path}`);
    return track?.enabled && track.times.length > 0 ? track : undefined;
  }

  #bindValue(target: Target, track: TrackData): Binding {
    const [owner, names] = this.#template.layout.owner(target.node, target.path.split(':').slice(1));
    const reset = this.#resetOf(track);
    const own = track.valueType === UNBLENDED ? owner.get(names[0]) : undefined;
    const restValue = reset ? reset.valueAt(0) : (own ?? emptyLike(track.valueAt(0)));
    const type = keyType(track, 0) && keyType(reset ?? track, 0);
    const zero = !type || type.form === 'list' || type.form === 'text' ? [] : type.zero;
    const rest = (type && toLanes(type, restValue)) ?? zero;
    return { target, owner, names, type, rest, restValue, scale: 1, isAngle: false, rootPart: 0, rootLane: -1 };
  }

  /** Godot looks in RESET only for the part that `first`, the target's first track, animates. */
  #bindPart(target: Target, part: number, first: TrackData | false): Binding {
    const { node, path } = target;
    const name = path.split(':')[1];
    const bone = node.findBone(name);
    const type = valueType(
      part === BLEND_SHAPE ? 'float' : part === ROTATION_3D ? 'Quaternion' : 'Vector3',
    ) as ValueType;
    let rest = toLanes(type, (first && this.#resetOf(first)?.valueAt(0)) ?? null) ?? NEUTRAL[part];
    let names: string[] = [part === ROTATION_3D ? 'quaternion' : PARTS[part]];
    let scale = 1;
    if (part === BLEND_SHAPE) {
      names = [`blend_shapes/${name}`];
    } else if (bone >= 0) {
      names = [`bones/${bone}/${PARTS[part]}`];
      rest = node.bones[bone].rest[PARTS[part] || 'position'];
      if (part === POSITION_3D) scale = Number(node.get('motion_scale') ?? 1);
    } else if (name !== undefined && node.isClass('Skeleton3D')) {
      names = [];
      this.warn(path, 'there is no such bone');
    }
    return {
      target,
      owner: node,
      names,
      type,
      rest,
      restValue: rest,
      scale,
      isAngle: false,
      rootPart: 0,
      rootLane: -1,
    };
  }
}
