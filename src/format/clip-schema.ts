import {
  array,
  type Entries,
  type Infer,
  nothing,
  number,
  object,
  oneOf,
  optional,
  type Schema,
  text,
  union,
} from './json-schema.ts';
import {
  maybeEnum,
  maybeFlag,
  maybeNumber,
  numbers,
  quaternion,
  valueSchema,
  vector2,
  vector3,
} from './value-schema.ts';

function track<const Type extends string, Key, Extra extends Entries>(type: Type, key: Schema<Key>, extra: Extra) {
  return object({
    type: oneOf(type),
    /** From the mixer's root node, as Godot spells it: `Body:position:x`, `%Hitbox:disabled`, `Skeleton3D:hip`. */
    path: text,
    enabled: maybeFlag,
    interpolation: maybeEnum(5),
    loopWrap: maybeFlag,
    /** Ascending, with one of `values` for each. */
    times: numbers,
    /** Each key's easing. Left out when all are 1. */
    transitions: optional(numbers),
    values: array(key),
    ...extra,
  });
}

/** In the compact form, each of `values` is the change from the key before it, in multiples of `deltaUnit`. */
const compact = { deltaUnit: maybeNumber };

export const trackSchema = union(
  track('value', valueSchema, {
    updateMode: maybeEnum(3),
    /** Godot's name for the keys' type (`float`, `int`, `Vector2`, `Object`, `Nil`), or one a key if they differ. */
    valueType: union(text, array(text)),
  }),
  track('position_3d', vector3, compact),
  track('rotation_3d', quaternion, compact),
  track('scale_3d', vector3, compact),
  track('blend_shape', number, {}),
  track('method', object({ method: text, args: array(valueSchema) }), {}),
  track('bezier', object({ value: number, inHandle: vector2, outHandle: vector2 }), {}),
  track('audio', object({ stream: union(text, nothing), startOffset: maybeNumber, endOffset: maybeNumber }), {
    useBlend: maybeFlag,
  }),
  track('animation', text, {}),
);

export const clipSchema = object({
  length: number,
  loopMode: maybeEnum(3),
  markers: optional(array(object({ name: text, time: number }))),
  tracks: array(trackSchema),
});

export type TrackJson = Infer<typeof trackSchema>;
export type ClipJson = Infer<typeof clipSchema>;
