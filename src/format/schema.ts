/**
 * The asset format. This one definition gives the types, the checks of `parseAsset` and `schema.json`.
 * Libraries, clips, graphs and resources are kept once, in tables, under the path that Godot knows them by:
 * `res://hero.png`, or `res://hero.tscn::Animation_x1y2z` for an embedded one.
 */
import { clipSchema } from './clip-schema.ts';
import { graphDefinition, graphSchema } from './graph-schema.ts';
import { array, type Infer, number, object, oneOf, optional, type Schema, table, text, tuple } from './json-schema.ts';
import {
  maybeEnum,
  maybeFlag,
  maybeNumber,
  maybeText,
  properties,
  quaternion,
  valueDefinition,
  valueSchema,
  vector3,
} from './value-schema.ts';

/** Version 2 only adds fields, so a file of version 1 is read as it is. */
export const FORMAT_VERSION = 2;

const names = table(text);
const texts = array(text);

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
  libraries: optional(names),
};

const playerSchema = object({
  ...mixer,
  autoplay: maybeText,
  speedScale: maybeNumber,
  playbackDefaultBlendTime: maybeNumber,
  playbackAutoCapture: maybeFlag,
  playbackAutoCaptureDuration: maybeNumber,
  playbackAutoCaptureTransitionType: maybeEnum(12),
  playbackAutoCaptureEaseType: maybeEnum(4),
  next: optional(names),
  blendTimes: optional(array(tuple(text, text, number))),
});

const treeSchema = object({
  ...mixer,
  /** A key of the `graphs` table. */
  treeRoot: maybeText,
  animPlayer: maybeText,
  advanceExpressionBaseNode: maybeText,
  /** By their whole path, as in `parameters/Move/blend_position`. */
  parameters: optional(properties),
});

const pose = object({ position: vector3, rotation: quaternion, scale: vector3 });

const nodeSchema = object({
  /** From the root, which is `.` and comes first. Nodes are in tree order. */
  path: text,
  /** The engine's class, whatever script is attached. */
  type: text,
  /** The root of the instanced scene that the node came from. Left out where that is the asset's own root. */
  owner: maybeText,
  /** Whether `%Name` finds it from within its owner. */
  unique: maybeFlag,
  groups: optional(texts),
  properties: optional(properties),
  /** A Skeleton3D's bones. `parent` is an index, or -1. */
  bones: optional(array(object({ name: text, parent: number, rest: pose, pose }))),
  /** The names of a MeshInstance3D's blend shapes. Their weights are the properties `blend_shapes/<name>`. */
  blendShapes: optional(texts),
  player: optional(playerSchema),
  tree: optional(treeSchema),
});

const connectionSchema = object({
  signal: text,
  from: text,
  to: text,
  method: text,
  binds: optional(array(valueSchema)),
  unbinds: maybeNumber,
  /** Godot's ConnectFlags: 1 is deferred and 4 is one-shot. */
  flags: maybeNumber,
});

const resourceSchema = object({
  type: text,
  /** Where the picture or sound is, relative to the asset. Left out for a file that the project lacks. */
  url: maybeText,
  properties: optional(properties),
});

const classSchema = object({
  extends: maybeText,
  /** Every property that the class itself declares, with its default, and the inherited defaults that it changes. */
  defaults: properties,
  /** The signals that the class itself declares. */
  signals: optional(texts),
});

export const assetSchema = object({
  $schema: maybeText,
  format: oneOf('animtree'),
  version: oneOf(1, FORMAT_VERSION),
  /** The file that was converted. For a lone clip, library or graph, this is also its key in its table. */
  source: maybeText,
  /** What the scene calls its root. */
  name: maybeText,
  /** The version of Godot that last saved the project, as in `4.6`. */
  engine: maybeText,
  /** The project's settings that change what is seen, by Godot's names. Those at their default are left out. */
  settings: optional(properties),
  /** The project's `default_texture_filter`, where 0 is nearest. Left out when it is 1, linear. */
  textureFilter: maybeEnum(4),
  /** The entries of the tables that lie in a file which several assets share. Its `url` is relative to the asset. */
  shared: optional(object({ url: text, clips: texts, resources: texts, classes: texts })),
  nodes: optional(array(nodeSchema)),
  connections: optional(array(connectionSchema)),
  graphs: optional(table(graphSchema)),
  /** Each library has keys of the `clips` table, by the clip's name. */
  libraries: optional(table(names)),
  clips: optional(table(clipSchema)),
  resources: optional(table(resourceSchema)),
  /** The engine's classes that the nodes and resources have, and their ancestors. */
  classes: optional(table(classSchema)),
});

/** The parts that hold themselves, by name. */
export const definitions: Readonly<Record<string, Schema>> = { Value: valueDefinition, Graph: graphDefinition };

export type AssetJson = Infer<typeof assetSchema>;
/** The tables whose entries may lie in a shared file. */
export type SharedTable = 'clips' | 'resources' | 'classes';
export type NodeJson = Infer<typeof nodeSchema>;
export type PlayerJson = Infer<typeof playerSchema>;
export type TreeJson = Infer<typeof treeSchema>;
export type ConnectionJson = Infer<typeof connectionSchema>;
export type ResourceJson = Infer<typeof resourceSchema>;
export type ClassJson = Infer<typeof classSchema>;
