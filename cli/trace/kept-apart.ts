/**
 * Godot's side of a trace keeps what value tracks write apart from the node. That shows only where transform tracks
 * move the same Node3D, so there the value tracks are sent to a property of their own.
 */
import type { AssetJson } from '../../src/index.ts';

export const KEPT = 'kept/';

const TRANSFORM_PROPERTY = /^([^:]*):(position|rotation|quaternion|scale)(:.*)?$/;

export function keepValueTracksApart(json: AssetJson): void {
  const tracks = Object.values(json.clips ?? {}).flatMap((clip) => clip.tracks);
  const moved = new Set(tracks.filter((track) => track.type.endsWith('_3d')).map((track) => track.path));
  const stores = [
    ...(json.nodes ?? []).map((node) => node.properties ?? {}),
    ...Object.values(json.classes ?? {}).map((engineClass) => engineClass.defaults),
  ];
  for (const track of tracks) {
    const [, node, property, part = ''] = TRANSFORM_PROPERTY.exec(track.path) ?? [];
    if (!moved.has(node) || track.type.endsWith('_3d')) continue;
    track.path = `${node}:${KEPT}${property}${part}`;
    for (const store of stores) if (property in store) store[KEPT + property] = store[property];
  }
}
