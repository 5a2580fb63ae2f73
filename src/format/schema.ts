/**
 * The asset format. This one definition gives the types, the checks of `parseAsset` and `schema.json`.
 * Libraries, clips, graphs and resources are kept once, in tables, under the path that Godot knows them by:
 * `res://hero.png`, or `res://hero.tscn::Animation_x1y2z` for an embedded one.
 */
import * as v from 'valibot';
import { clipSchema } from './clip-schema.ts';
import { graphSchema } from './graph-schema.ts';
import {
  maybeEnum,
  maybeFlag,
  maybeNumber,
  maybeText,
  number,
  properties,
  quaternion,
  table,
  text,
  valueSchema,
  vector3,
} from './value-schema.ts';

/** Version 2 only adds fields, so a file of version 1 is read as it is. */
export const FORMAT_VERSION = 2;

const names = table(text);
const texts = v.array(text);

const mixer = {
  active: maybeFlag,
  deterministic: maybeFlag,
  rootNode: maybeText,
  rootMotionTrack: maybeText,
  rootMotionLocal: maybeFlag,
  audioMaxPolyphony: maybeNumber,
  callbackModeProcess: maybeEnum(3),
  callbackModeMethod: maybeEnum(2),
  callbackModeDiscrete: maybeEnum(3),
  /** Keys of the `libraries` table, by the library's name. The default library's name is empty. */
  libraries: v.optional(names),
};

const playerSchema = v.strictObject({
  ...mixer,
  autoplay: maybeText,
  speedScale: maybeNumber,
  playbackDefaultBlendTime: maybeNumber,
  playbackAutoCapture: maybeFlag,
  playbackAutoCaptureDuration: maybeNumber,
  playbackAutoCaptureTransitionType: maybeEnum(12),
  playbackAutoCaptureEaseType: maybeEnum(4),
  next: v.optional(names),
  blendTimes: v.optional(v.array(v.strictTuple([text, text, number]))),
});

const treeSchema = v.strictObject({
  ...mixer,
  /** A key of the `graphs` table. */
  treeRoot: maybeText,
  animPlayer: maybeText,
  advanceExpressionBaseNode: maybeText,
  /** By their whole path, as in `parameters/Move/blend_position`. */
  parameters: v.optional(properties),
});

const pose = v.strictObject({ position: vector3, rotation: quaternion, scale: vector3 });

const nodeSchema = v.strictObject({
  /** From the root, which is `.` and comes first. Nodes are in tree order. */
  path: text,
  /** The engine's class, whatever script is attached. */
  type: text,
  /** The root of the instanced scene that the node came from. Left out where that is the asset's own root. */
  owner: maybeText,
  /** Whether `%Name` finds it from within its owner. */
  unique: maybeFlag,
  groups: v.optional(texts),
  properties: v.optional(properties),
  /** A Skeleton3D's bones. `parent` is an index, or -1. */
  bones: v.optional(v.array(v.strictObject({ name: text, parent: number, rest: pose, pose }))),
  /** The names of a MeshInstance3D's blend shapes. Their weights are the properties `blend_shapes/<name>`. */
  blendShapes: v.optional(texts),
  player: v.optional(playerSchema),
  tree: v.optional(treeSchema),
});

const connectionSchema = v.strictObject({
  signal: text,
  from: text,
  to: text,
  method: text,
  binds: v.optional(v.array(valueSchema)),
  unbinds: maybeNumber,
  /** Godot's ConnectFlags: 1 is deferred and 4 is one-shot. */
  flags: maybeNumber,
});

const resourceSchema = v.strictObject({
  type: text,
  /** Where the picture or sound is, relative to the asset. Left out for a file that the project lacks. */
  url: maybeText,
  properties: v.optional(properties),
});

const classSchema = v.strictObject({
  extends: maybeText,
  /** Every property that the class itself declares, with its default, and the inherited defaults that it changes. */
  defaults: properties,
  /** The signals that the class itself declares. */
  signals: v.optional(texts),
});

export const assetSchema = v.strictObject({
  $schema: maybeText,
  format: v.literal('animtree'),
  version: v.picklist([1, FORMAT_VERSION]),
  /** The file that was converted. For a lone clip, library or graph, this is also its key in its table. */
  source: maybeText,
  /** What the scene calls its root. */
  name: maybeText,
  /** The version of Godot that last saved the project, as in `4.6`. */
  engine: maybeText,
  /** The project's settings that change what is seen, by Godot's names. Those at their default are left out. */
  settings: v.optional(properties),
  /** The project's `default_texture_filter`, where 0 is nearest. Left out when it is 1, linear. */
  textureFilter: maybeEnum(4),
  /** The entries of the tables that lie in a file which several assets share. Its `url` is relative to the asset. */
  shared: v.optional(v.strictObject({ url: text, clips: texts, resources: texts, classes: texts })),
  nodes: v.optional(v.array(nodeSchema)),
  connections: v.optional(v.array(connectionSchema)),
  graphs: v.optional(table(graphSchema)),
  /** Each library has keys of the `clips` table, by the clip's name. */
  libraries: v.optional(table(names)),
  clips: v.optional(table(clipSchema)),
  resources: v.optional(table(resourceSchema)),
  /** The engine's classes that the nodes and resources have, and their ancestors. */
  classes: v.optional(table(classSchema)),
});

/** The parts that `schema.json` defines once, by name. */
export function namedSchemas(): Record<string, v.GenericSchema> {
  return { Value: valueSchema, Graph: graphSchema, Clip: clipSchema, Node: nodeSchema };
}

export type AssetJson = v.InferInput<typeof assetSchema>;
/** The tables whose entries may lie in a shared file. */
export type SharedTable = 'clips' | 'resources' | 'classes';
export type NodeJson = v.InferInput<typeof nodeSchema>;
export type PlayerJson = v.InferInput<typeof playerSchema>;
export type TreeJson = v.InferInput<typeof treeSchema>;
export type ConnectionJson = v.InferInput<typeof connectionSchema>;
export type ResourceJson = v.InferInput<typeof resourceSchema>;
export type ClassJson = v.InferInput<typeof classSchema>;
