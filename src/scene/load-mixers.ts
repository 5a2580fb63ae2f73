import { definedOf } from '../base/settings.ts';
import type { AnimationLibrary } from '../clip/library.ts';
import type { NodeJson, PlayerJson, TreeJson } from '../format/schema.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { AnimationPlayer, blendKey } from '../player/player.ts';
import type { AnimationNode } from '../tree/animation-node.ts';
import { AnimationTree } from '../tree/tree.ts';
import { type JsonPlace, loadTable, lookUp, type ValueLoader } from './loader.ts';

export interface MixerFactory {
  create(node: SceneNode): AnimationMixer;
  /** Runs once the copy has all its mixers. */
  link?(mixer: AnimationMixer): void;
}

export interface Tables {
  readonly libraries: ReadonlyMap<string, AnimationLibrary>;
  readonly graphs: ReadonlyMap<string, AnimationNode>;
  readonly loader: ValueLoader;
}

function loadLibraries(
  json: Pick<PlayerJson, 'libraries'>,
  tables: Tables,
  place: JsonPlace,
): AnimationMixer['libraries'] {
  return loadTable(json.libraries, (key, name) => lookUp(tables.libraries, key, [...place, 'libraries', name]));
}

function loadPlayer(json: PlayerJson, tables: Tables, place: JsonPlace): MixerFactory {
  const settings = {
    ...definedOf(json),
    libraries: loadLibraries(json, tables, place),
    next: loadTable(json.next, (name) => name),
    blendTimes: new Map(json.blendTimes?.map(([from, to, seconds]) => [blendKey(from, to), Math.fround(seconds)])),
  };
  return { create: (node) => Object.assign(new AnimationPlayer(node), settings) };
}

function loadTree(json: TreeJson, tables: Tables, place: JsonPlace): MixerFactory {
  const { treeRoot, animPlayer, parameters, ...plain } = json;
  const settings = {
    ...definedOf(plain),
    libraries: loadLibraries(json, tables, place),
    treeRoot: treeRoot === undefined ? null : lookUp(tables.graphs, treeRoot, [...place, 'treeRoot']),
    initialParameters: loadTable(parameters, (value, name) =>
      tables.loader.value(value, [...place, 'parameters', name]),
    ),
  };
  return {
    create: (node) => Object.assign(new AnimationTree(node), settings),
    link(tree) {
      if (!animPlayer) return;
      const { node } = tree;
      if (node.getNodeOrNull(animPlayer)?.driver instanceof AnimationPlayer) Object.assign(tree, { animPlayer });
      else
        node.instance.template.warn(
          `"${node.path}" takes its clips from "${animPlayer}", which is no AnimationPlayer.`,
        );
    },
  };
}

/** Does once for an asset what can be done once, and returns what makes each copy's mixer. */
export function loadMixer(json: NodeJson, tables: Tables, place: JsonPlace): MixerFactory | undefined {
  if (json.player || json.type === 'AnimationPlayer')
    return loadPlayer(json.player ?? {}, tables, [...place, 'player']);
  return json.tree || json.type === 'AnimationTree' ? loadTree(json.tree ?? {}, tables, [...place, 'tree']) : undefined;
}
