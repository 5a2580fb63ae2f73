/** What a scene holds, as plain data. `inspect`, `verify`, the declarations and the preview page all start from it. */
import type { AssetJson } from '../../src/format/schema.ts';
import { type AnimationMixer, AnimationTree, parseAsset } from '../../src/index.ts';
import { type Checklist, makeChecklist } from './checklist.ts';
import { type ClipOutline, outlineClip } from './clips.ts';
import { type GraphOutline, graphNodes, outlineGraph, outlineParameters, type ParameterOutline } from './graph.ts';
import { outlineVariables, type VariableOutline } from './variables.ts';

export interface MixerOutline {
  path: string;
  type: 'AnimationPlayer' | 'AnimationTree';
  isActive: boolean;
  autoplay?: string;
  /** The player whose clips a tree uses. */
  clipsFrom?: string;
  rootMotionTrack?: string;
  clips: ClipOutline[];
  graph?: GraphOutline;
  parameters: ParameterOutline[];
  variables: VariableOutline[];
}

export interface Outline {
  source: string;
  nodes: { path: string; type: string; uniqueName?: string }[];
  mixers: MixerOutline[];
  checklist: Checklist;
  unplayable: string[];
}

function outlineMixer(mixer: AnimationMixer, json: AssetJson): MixerOutline {
  const { node, source } = mixer;
  const { player, tree } = json.nodes?.[node.data.index] ?? {};
  const root = source.node.getNodeOrNull(source.rootNode);
  const graphJson = tree?.treeRoot === undefined ? undefined : json.graphs?.[tree.treeRoot];
  const graph = graphJson && outlineGraph(graphJson);
  const transitions = graphNodes(graph).flatMap(({ machine }) => machine?.transitions ?? []);
  const isTree = mixer instanceof AnimationTree;
  return {
    path: node.path,
    type: isTree ? 'AnimationTree' : 'AnimationPlayer',
    isActive: mixer.active,
    autoplay: player?.autoplay || undefined,
    clipsFrom: source === mixer ? undefined : source.node.path,
    rootMotionTrack: mixer.rootMotionTrack || undefined,
    clips: mixer.getAnimationList().map((name) => outlineClip(name, mixer.getAnimation(name), root)),
    graph,
    parameters: isTree ? outlineParameters(mixer, graph) : [],
    variables: outlineVariables(transitions.flatMap(({ expression }) => expression ?? [])),
  };
}

/** A tree says that a clip is missing only when it comes to play it. */
function missingClips({ path, graph, clips }: MixerOutline): string[] {
  return graphNodes(graph)
    .filter(({ animation }) => animation !== undefined && !clips.some(({ name }) => name === animation))
    .map((node) => `"${path}:${node.path}" does not play: there is no animation "${node.animation}".`);
}

/** Throws if the asset is not a scene. */
export function outlineScene(json: AssetJson): Outline {
  const asset = parseAsset(json, { onWarning: () => {} });
  const scene = asset.instantiate();
  const mixers = scene.mixers.map((mixer) => outlineMixer(mixer, json));
  const nodes = (json.nodes ?? []).map(({ path, type, unique, owner }) => ({
    path,
    type,
    uniqueName: unique && !owner && path !== '.' ? `%${path.slice(path.lastIndexOf('/') + 1)}` : undefined,
  }));
  const checklist = makeChecklist(json, scene, mixers);
  return {
    source: asset.source,
    nodes,
    mixers,
    checklist,
    unplayable: [...asset.warnings, ...mixers.flatMap(missingClips)],
  };
}

/** The mixers that a game drives: the trees, then the players that do more than hold a tree's clips. */
export function drivenMixers({ mixers }: Outline): MixerOutline[] {
  const players = mixers.filter(
    ({ type, path, clips }) =>
      type === 'AnimationPlayer' &&
      clips.some(({ name }) => name !== 'RESET') &&
      !mixers.some(({ clipsFrom, graph }) => graph && clipsFrom === path),
  );
  return [...mixers.filter(({ graph }) => graph), ...players];
}
