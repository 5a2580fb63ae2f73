import {
  array,
  type Entries,
  type Infer,
  named,
  nothing,
  number,
  object,
  oneOf,
  optional,
  type Schema,
  text,
  tuple,
  union,
} from './json-schema.ts';
import { maybeEnum, maybeFlag, maybeNumber, maybeText, properties, vector2 } from './value-schema.ts';

/** A curve's points, each as x, y, left tangent, right tangent. */
const curve = optional(array(tuple(number, number, number, number)));
const filtered = { sync: maybeFlag, filterEnabled: maybeFlag, filters: optional(array(text)) };

function kind<const Type extends string, Own extends Entries>(type: Type, entries: Own) {
  return object({ type: oneOf(type), ...entries });
}

const leafSchemas = [
  kind('Animation', {
    animation: text,
    playMode: maybeEnum(2),
    advanceOnStart: maybeFlag,
    useCustomTimeline: maybeFlag,
    timelineLength: maybeNumber,
    stretchTimeScale: maybeFlag,
    startOffset: maybeNumber,
    loopMode: maybeEnum(3),
  }),
  kind('Blend2', filtered),
  kind('Blend3', filtered),
  kind('Add2', filtered),
  kind('Add3', filtered),
  kind('Sub2', filtered),
  kind('TimeScale', {}),
  kind('TimeSeek', { explicitElapse: maybeFlag }),
  kind('OneShot', {
    ...filtered,
    mixMode: maybeEnum(2),
    fadeinTime: maybeNumber,
    fadeinCurve: curve,
    fadeoutTime: maybeNumber,
    fadeoutCurve: curve,
    breakLoopAtEnd: maybeFlag,
    abortOnReset: maybeFlag,
    autorestart: maybeFlag,
    autorestartDelay: maybeNumber,
    autorestartRandomDelay: maybeNumber,
  }),
  kind('Transition', {
    sync: maybeFlag,
    xfadeTime: maybeNumber,
    xfadeCurve: curve,
    allowTransitionToSelf: maybeFlag,
    inputs: array(object({ name: text, autoAdvance: maybeFlag, breakLoopAtEnd: maybeFlag, reset: maybeFlag })),
  }),
  /** A node whose behaviour is a script of the game's. */
  kind('Custom', { ...filtered, script: text, properties: optional(properties) }),
] as const;

const transitionSchema = object({
  from: text,
  to: text,
  switchMode: maybeEnum(3),
  advanceMode: maybeEnum(3),
  advanceCondition: maybeText,
  advanceExpression: maybeText,
  xfadeTime: maybeNumber,
  xfadeCurve: curve,
  breakLoopAtEnd: maybeFlag,
  reset: maybeFlag,
  priority: maybeNumber,
});

export type TransitionJson = Infer<typeof transitionSchema>;

export interface BlendTreeJson {
  type: 'BlendTree';
  /** The name of the node that feeds the output. */
  output?: string;
  /** `inputs` names the node on each input, or has `null` for an open one. */
  nodes: { name: string; position?: [number, number]; inputs?: (string | null)[]; node: GraphJson }[];
}

export interface StateMachineJson {
  type: 'StateMachine';
  stateMachineType?: number;
  allowTransitionToSelf?: boolean;
  resetEnds?: boolean;
  /** `Start` and `End` have no node, and are listed only for their positions, over which `travel` searches. */
  states: { name: string; position?: [number, number]; node?: GraphJson }[];
  transitions: TransitionJson[];
}

interface BlendSpaceJson<Position> {
  blendMode?: number;
  /** 1 is Godot 4.6's `sync = true`. */
  syncMode?: number;
  cyclicLength?: number;
  minSpace?: Position;
  maxSpace?: Position;
  points: { name?: string; position: Position; node: GraphJson }[];
}

export interface BlendSpace1DJson extends BlendSpaceJson<number> {
  type: 'BlendSpace1D';
}

export interface BlendSpace2DJson extends BlendSpaceJson<[number, number]> {
  type: 'BlendSpace2D';
  /** Left out when the triangles are automatic. */
  triangles?: [number, number, number][];
}

export type GraphJson =
  Infer<(typeof leafSchemas)[number]> | BlendTreeJson | StateMachineJson | BlendSpace1DJson | BlendSpace2DJson;

export const graphSchema: Schema<GraphJson> = named('Graph');
const placed = { name: text, position: optional(vector2) };

function blendSpace<Position>(position: Schema<Position>) {
  return {
    blendMode: maybeEnum(3),
    syncMode: maybeEnum(4),
    cyclicLength: maybeNumber,
    minSpace: optional(position),
    maxSpace: optional(position),
    points: array(object({ name: maybeText, position, node: graphSchema })),
  };
}

export const graphDefinition: Schema<GraphJson> = union(
  ...leafSchemas,
  kind('BlendTree', {
    output: maybeText,
    nodes: array(object({ ...placed, inputs: optional(array(union(text, nothing))), node: graphSchema })),
  }),
  kind('StateMachine', {
    stateMachineType: maybeEnum(3),
    allowTransitionToSelf: maybeFlag,
    resetEnds: maybeFlag,
    states: array(object({ ...placed, node: optional(graphSchema) })),
    transitions: array(transitionSchema),
  }),
  kind('BlendSpace1D', blendSpace(number)),
  kind('BlendSpace2D', {
    ...blendSpace(vector2),
    triangles: optional(array(tuple(number, number, number))),
  }),
);
