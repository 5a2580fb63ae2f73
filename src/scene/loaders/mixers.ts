/** A loader for each kind of mixer, named after its class. */
import { definedOf } from '../../base/settings.ts';
import type { PlayerJson } from '../../format/schema.ts';
import type { Libraries } from '../../mixer/program.ts';
import { blendKey, AnimationPlayer as Player } from '../../player/player.ts';
import { AnimationTree as Tree } from '../../tree/tree.ts';
import { type JsonPlace, loadTable, lookUp } from '../value-loader.ts';
import type { LoadContext, MixerLoader } from './loader.ts';

function loadLibraries(json: Pick<PlayerJson, 'libraries'>, context: LoadContext, place: JsonPlace): Libraries {
  return loadTable(json.libraries, (key, name) => lookUp(context.libraries, key, [...place, 'libraries', name]));
}

export const AnimationPlayer: MixerLoader = ({ player = {} }, context, place) => {
  const settings = {
    ...definedOf(player),
    libraries: loadLibraries(player, context, [...place, 'player']),
    next: loadTable(player.next, (name) => name),
    blendTimes: new Map(player.blendTimes?.map(([from, to, seconds]) => [blendKey(from, to), Math.fround(seconds)])),
  };
  return { create: (node) => Object.assign(new Player(node), settings) };
};

export const AnimationTree: MixerLoader = ({ tree: json = {} }, context, nodePlace) => {
  const { treeRoot, animPlayer, parameters, ...plain } = json;
  const place = [...nodePlace, 'tree'];
  const settings = {
    ...definedOf(plain),
    libraries: loadLibraries(json, context, place),
    treeRoot: treeRoot === undefined ? null : context.graph(treeRoot, [...place, 'treeRoot']),
    initialParameters: loadTable(parameters, (value, name) =>
      context.values.value(value, [...place, 'parameters', name]),
    ),
  };
  return {
    create(node) {
      return Object.assign(new Tree(node), settings, { seed: Math.imul(node.instance.seed, 7919) + node.data.index });
    },
    link(tree) {
      if (!animPlayer) return;
      const { node } = tree;
      if (node.data.find(animPlayer)?.lineage.includes('AnimationPlayer')) Object.assign(tree, { animPlayer });
      else context.warn(`"${node.path}" takes its clips from "${animPlayer}", which is no AnimationPlayer.`);
    },
  };
};
