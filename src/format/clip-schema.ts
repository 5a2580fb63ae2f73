import * as v from 'valibot';
import {
  byType,
  maybeEnum,
  maybeFlag,
  maybeNumber,
  number,
  numbers,
  numericList,
  quaternion,
  text,
  valueSchema,
  vector2,
  vector3,
} from './value-schema.ts';

function track<const Type extends string, Key extends v.GenericSchema, Extra extends v.ObjectEntries>(
  type: Type,
  key: Key,
  extra: Extra,
) {
  return v.strictObject({
    type: v.literal(type),
    /** From the mixer's root node, as Godot spells it: `Body:position:x`, `%Hitbox:disabled`, `Skeleton3D:hip`. */
    path: text,
    enabled: maybeFlag,
    interpolation: maybeEnum(5),
    loopWrap: maybeFlag,
    /** Ascending, with one of `values` for each. */
    times: numbers,
    /** Each key's easing. Left out when all are 1. */
    transitions: v.optional(numbers),
    values: numericList(key),
    ...extra,
  });
}

/** In the compact form, each of `values` is the change from the key before it, in multiples of `deltaUnit`. */
const compact = { deltaUnit: maybeNumber };

export const trackSchema = byType([
  track('value', valueSchema, {
    updateMode: maybeEnum(3),
    /** Godot's name for the keys' type (`float`, `int`, `Vector2`, `Object`, `Nil`), or one a key if they differ. */
    valueType: v.union([text, v.array(text)]),
  }),
  track('position_3d', vector3, compact),
  track('rotation_3d', quaternion, compact),
  track('scale_3d', vector3, compact),
  track('blend_shape', number, {}),
  track('method', v.strictObject({ method: text, args: v.array(valueSchema) }), {}),
  track('bezier', v.strictObject({ value: number, inHandle: vector2, outHandle: vector2 }), {}),
  track(
    'audio',
    v.strictObject({ stream: v.union([text, v.null()]), startOffset: maybeNumber, endOffset: maybeNumber }),
    {
      useBlend: maybeFlag,
    },
  ),
  track('animation', text, {}),
]);

export const clipSchema = v.strictObject({
  length: number,
  loopMode: maybeEnum(3),
  markers: v.optional(v.array(v.strictObject({ name: text, time: number }))),
  tracks: v.array(trackSchema),
});

export type TrackJson = v.InferInput<typeof trackSchema>;
export type ClipJson = v.InferInput<typeof clipSchema>;
