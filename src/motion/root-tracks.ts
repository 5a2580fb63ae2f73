import { BEZIER, POSITION_3D, ROTATION_3D, VALUE } from '../clip/track-data.ts';

/** What a track does to a root. The last four are a 2D node's. */
export type RootComponent = 'position' | 'quaternion' | 'xy' | 'x' | 'y' | 'angle';

const PROPERTIES: readonly [RootComponent, string][] = [
  ['xy', ':position'],
  ['x', ':position:x'],
  ['y', ':position:y'],
  ['angle', ':rotation'],
];

export function rootPartOf({ type, path }: { type: number; path: string }, root: string): RootComponent | undefined {
  if (type === VALUE || type === BEZIER) return PROPERTIES.find(([, property]) => path === root + property)?.[0];
  if (path !== root) return undefined;
  return type === POSITION_3D ? 'position' : type === ROTATION_3D ? 'quaternion' : undefined;
}

export function trackPathOf(part: RootComponent, root: string): string {
  return root + (PROPERTIES.find(([other]) => other === part)?.[1] ?? '');
}

/** The root that a track would move, if it moves any. */
export function rootOf(track: { type: number; path: string }): string | undefined {
  return [track.path, track.path.split(':')[0]].find((root) => rootPartOf(track, root));
}
