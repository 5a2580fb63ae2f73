/**
 * An asset, scene, tree, playback and player narrowed to one scene's own names. These are only types, so they cost a
 * game nothing, and each can be assigned to the class that it narrows. `animtree convert --types` writes the names.
 */
import type { MethodKeyEvent, MixerSignals } from '../mixer/signals.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { AnimationPlayer } from '../player/player.ts';
import type { AnimationNodeStateMachinePlayback } from '../tree/state-machine/playback.ts';
import type { AnimationTree } from '../tree/tree.ts';
import type { Tween } from '../tween/tween.ts';
import type { ValueInput } from '../values/value.ts';
import type { Asset } from './asset.ts';
import type { InstantiateOptions, Scene } from './scene.ts';

declare global {
  /**
   * Has a member for each group that the game knows. Every scene's declarations add their own, since a scene finds the
   * members of groups in the scenes that are added to it. A game adds those that it makes at run time.
   */
  interface AnimtreeGroups {}
}

type GroupName = keyof AnimtreeGroups;

interface PlayerNames {
  clip: string;
  /** Of the methods that its keys call. */
  method: string;
}

interface TreeNames extends PlayerNames {
  /** The type of each parameter, by its path. */
  parameters: object;
  readOnly: string;
  /** The states of each playback, by its path. */
  playbacks: object;
}

export interface SceneNames {
  /** For each node's path, the methods that keys and signals call on it. */
  nodes: object;
  /** For each node's path, the paths of its properties. */
  properties?: object;
  players: Record<string, PlayerNames>;
  trees: Record<string, TreeNames>;
}

type NameIn<Table> = keyof Table & string;
type ParameterInput<Type> = Type extends readonly [number, number]
  ? ArrayLike<number> | { x: number; y: number }
  : Type;
type Unsubscribe = () => void;

/** The signals whose arguments are narrowed. */
interface NamedSignals<Names extends PlayerNames> {
  animation_started: [name: Names['clip']];
  animation_finished: [name: Names['clip']];
  animation_changed: [from: Names['clip'], to: Names['clip']];
  method_key: [event: MethodKeyEvent & { readonly method: Names['method']; readonly clip: Names['clip'] }];
}

interface Listen<Names extends PlayerNames> {
  <Signal extends keyof NamedSignals<Names>>(
    signal: Signal,
    listener: (...args: NamedSignals<Names>[Signal]) => unknown,
  ): Unsubscribe;
  <Signal extends keyof MixerSignals>(
    signal: Signal,
    listener: (...args: MixerSignals[Signal]) => unknown,
  ): Unsubscribe;
}

/** Methods whose first argument is a clip, or the empty name where Godot allows it. */
type WithClip<Method, Clip> = Method extends (name?: string, ...rest: infer Rest) => infer Result
  ? { method(name?: Clip | '', ...rest: Rest): Result }['method']
  : Method extends (name: string, ...rest: infer Rest) => infer Result
    ? { method(name: Clip, ...rest: Rest): Result }['method']
    : never;

export interface TypedPlayer<Names extends PlayerNames> extends AnimationPlayer {
  currentAnimation: Names['clip'] | '';
  assignedAnimation: Names['clip'] | '';
  play: WithClip<AnimationPlayer['play'], Names['clip']>;
  playBackwards: WithClip<AnimationPlayer['playBackwards'], Names['clip']>;
  playSection: WithClip<AnimationPlayer['playSection'], Names['clip']>;
  playSectionBackwards: WithClip<AnimationPlayer['playSectionBackwards'], Names['clip']>;
  playSectionWithMarkers: WithClip<AnimationPlayer['playSectionWithMarkers'], Names['clip']>;
  playSectionWithMarkersBackwards: WithClip<AnimationPlayer['playSectionWithMarkersBackwards'], Names['clip']>;
  playWithCapture: WithClip<AnimationPlayer['playWithCapture'], Names['clip']>;
  queue: WithClip<AnimationPlayer['queue'], Names['clip']>;
  finished: WithClip<AnimationPlayer['finished'], Names['clip']>;
  getAnimation: WithClip<AnimationPlayer['getAnimation'], Names['clip']>;
  getAnimationList(): Names['clip'][];
  on: Listen<Names>;
  once: Listen<Names>;
}

export interface TypedPlayback<State extends string> extends AnimationNodeStateMachinePlayback {
  travel(toNode: State, resetOnTeleport?: boolean): void;
  start(node: State, reset?: boolean): void;
  getCurrentNode(): State | '';
  getFadingFromNode(): State | '';
  getTravelPath(): State[];
  on(signal: 'state_started' | 'state_finished', listener: (state: State) => unknown): Unsubscribe;
  once(signal: 'state_started' | 'state_finished', listener: (state: State) => unknown): Unsubscribe;
}

type Playbacks<Names extends TreeNames> = {
  [Path in NameIn<Names['playbacks']>]: TypedPlayback<Names['playbacks'][Path] & string>;
};

export interface TypedTree<Names extends TreeNames> extends AnimationTree {
  get<Path extends NameIn<Names['playbacks']>>(playback: Path): Playbacks<Names>[Path];
  get<Path extends NameIn<Names['parameters']>>(parameter: Path): Names['parameters'][Path];
  set<Path extends Exclude<NameIn<Names['parameters']>, Names['readOnly']>>(
    parameter: Path,
    value: ParameterInput<Names['parameters'][Path]> & ValueInput,
  ): void;
  playback<Path extends NameIn<Names['playbacks']> = 'parameters/playback' & NameIn<Names['playbacks']>>(
    path?: Path,
  ): Playbacks<Names>[Path];
  finished: WithClip<AnimationTree['finished'], Names['clip']>;
  getAnimation: WithClip<AnimationTree['getAnimation'], Names['clip']>;
  getAnimationList(): Names['clip'][];
  on: Listen<Names>;
  once: Listen<Names>;
}

/** Only a typed node's properties are known. Any other object takes any path. */
type PropertyPathOf<Target> = Target extends { '~properties'?: infer Path extends string } ? Path : string;

export interface TypedTween extends Tween {
  tweenProperty<Target extends object>(
    object: Target,
    property: PropertyPathOf<Target>,
    finalValue: ValueInput,
    duration: number,
  ): ReturnType<Tween['tweenProperty']>;
}

export interface TypedNode<Methods, PropertyPath extends string = string> extends SceneNode {
  /** Carries the paths to `tweenProperty`. It has no value. */
  readonly '~properties'?: PropertyPath;
  createTween(): TypedTween;
  isInGroup(group: GroupName): boolean;
  addToGroup(group: GroupName): void;
  removeFromGroup(group: GroupName): void;
  handle<Method extends NameIn<Methods>>(
    method: Method,
    handler: Methods[Method] & ((...args: never[]) => unknown),
  ): Unsubscribe;
}

export interface TypedScene<Names extends SceneNames> extends Scene {
  readonly asset: TypedAsset<Names>;
  node<Path extends NameIn<Names['nodes']> = '.' & NameIn<Names['nodes']>>(
    path?: Path,
  ): TypedNode<Names['nodes'][Path], Names['properties'] extends Record<Path, infer Own extends string> ? Own : string>;
  getNodesInGroup(group: GroupName): SceneNode[];
  getFirstNodeInGroup(group: GroupName): SceneNode | null;
  callGroup(group: GroupName, method: string, ...args: ValueInput[]): void;
  tree<Path extends NameIn<Names['trees']>>(path?: Path): TypedTree<Names['trees'][Path]>;
  player<Path extends NameIn<Names['players']>>(path?: Path): TypedPlayer<Names['players'][Path]>;
}

export interface TypedAsset<Names extends SceneNames> extends Asset {
  instantiate(options?: InstantiateOptions): TypedScene<Names>;
}
