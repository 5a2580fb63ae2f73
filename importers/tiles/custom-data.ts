import { dictionary, type Variant } from '../resource.ts';

/** In the order of Godot's `Variant.Type`, what a value of each type is until it is set. Lists of every kind come last. */
const ZEROS = Object.values<Variant>({
  Nil: null,
  bool: false,
  int: 0,
  float: 0,
  String: '',
  Vector2: [0, 0],
  Vector2i: [0, 0],
  Rect2: [0, 0, 0, 0],
  Rect2i: [0, 0, 0, 0],
  Vector3: [0, 0, 0],
  Vector3i: [0, 0, 0],
  Transform2D: [1, 0, 0, 1, 0, 0],
  Vector4: [0, 0, 0, 0],
  Vector4i: [0, 0, 0, 0],
  Plane: [0, 0, 0, 0],
  Quaternion: [0, 0, 0, 1],
  AABB: [0, 0, 0, 0, 0, 0],
  Basis: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  Transform3D: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0],
  Projection: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
  Color: [0, 0, 0, 1],
  StringName: '',
  NodePath: '',
  RID: null,
  Object: null,
  Callable: null,
  Signal: null,
  Dictionary: dictionary({}),
});

/** The custom data of a tile that was given none, for a layer of this type. */
export function zeroOfType(type = 0): Variant {
  return type >= ZEROS.length ? [] : (ZEROS[type] ?? null);
}
