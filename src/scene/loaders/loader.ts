/** How an asset reaches the code for its mixers and graph nodes, without importing the code that it does not need. */
import type { AnimationLibrary } from '../../clip/library.ts';
import type { GraphJson } from '../../format/graph-schema.ts';
import type { NodeJson } from '../../format/schema.ts';
import type { AnimationMixer } from '../../mixer/mixer.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import type { SceneTemplate } from '../../nodes/template.ts';
import type { AnimationNode } from '../../tree/animation-node.ts';
import type { Value } from '../../values/value.ts';
import type { JsonPlace, ValueLoader } from '../value-loader.ts';

/** Makes the game's counterpart of a scripted node, from the script's exported properties. */
export type CustomNodeFactory = (properties: Record<string, Value>) => AnimationNode;

export interface LoadContext {
  readonly values: ValueLoader;
  readonly libraries: ReadonlyMap<string, AnimationLibrary>;
  readonly customNodes: Readonly<Record<string, CustomNodeFactory>>;
  /** By its key in the asset's table. */
  graph(key: string, place: JsonPlace): AnimationNode;
  loadGraph(json: GraphJson, place: JsonPlace): AnimationNode;
  warn(message: string): void;
}

export interface MixerFactory {
  create(node: SceneNode): AnimationMixer;
  /** Runs once the copy has all its mixers. */
  link?(mixer: AnimationMixer): void;
}

/** Does once for an asset what can be done once, and returns what makes each copy's mixer. */
export type MixerLoader = (json: NodeJson, context: LoadContext, place: JsonPlace) => MixerFactory;

export type GraphLoader<Type extends GraphJson['type']> = (
  json: GraphJson & { type: Type },
  context: LoadContext,
  place: JsonPlace,
) => AnimationNode;

export type MixerType = 'AnimationPlayer' | 'AnimationTree';

/** By the name of the mixer's class, or by the graph node's `type`. `Kernel` brings in the blending kernel. */
export type Loaders = { readonly Kernel?: (template: SceneTemplate) => void } & {
  readonly [Type in MixerType]?: MixerLoader;
} & {
  readonly [Type in GraphJson['type']]?: GraphLoader<Type>;
};

export function mixerTypeOf({ type, player, tree }: NodeJson): MixerType | undefined {
  if (player || type === 'AnimationPlayer') return 'AnimationPlayer';
  return tree || type === 'AnimationTree' ? 'AnimationTree' : undefined;
}
