import type { AnimationLibrary } from '../clip/library.ts';
import type { NodeJson, PlayerJson } from '../format/schema.ts';
import type { AnimationMixer } from '../mixer/mixer.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { AnimationPlayer, blendKey } from '../player/player.ts';
import { definedOf } from './load-clip.ts';
import { loadTable, lookUp, type Place } from './loader.ts';

export type MixerFactory = (node: SceneNode) => AnimationMixer;

export interface Tables {
  readonly libraries: ReadonlyMap<string, AnimationLibrary>;
}

function loadLibraries(json: Pick<PlayerJson, 'libraries'>, tables: Tables, place: Place): AnimationMixer['libraries'] {
  return loadTable(json.libraries, (key, name) => lookUp(tables.libraries, key, [...place, 'libraries', name]));
}

function loadPlayer(json: PlayerJson, tables: Tables, place: Place): MixerFactory {
  const settings = {
    ...definedOf(json),
    libraries: loadLibraries(json, tables, place),
    next: loadTable(json.next, (name) => name),
    blendTimes: new Map(json.blendTimes?.map(([from, to, seconds]) => [blendKey(from, to), Math.fround(seconds)])),
  };
  return (node) => Object.assign(new AnimationPlayer(node), settings);
}

/** Does once for an asset what can be done once, and returns what makes each copy's mixer. */
export function loadMixer(json: NodeJson, tables: Tables, place: Place): MixerFactory | undefined {
  if (json.player || json.type === 'AnimationPlayer')
    return loadPlayer(json.player ?? {}, tables, [...place, 'player']);
  return undefined;
}
