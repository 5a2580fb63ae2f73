/** A mixer's clips as plain data: their lengths, their events, and what they write that only a game can act on. */
import { AUDIO, BEZIER, METHOD, PLAYBACK, type TrackData, VALUE } from '../../src/clip/track-data.ts';
import type { Animation, AudioKey, MethodKey, SceneNode, Value } from '../../src/index.ts';

export type EventOutline = { time: number; node: string } & (
  | { kind: 'method'; method: string; args: readonly Value[] }
  | { kind: 'sound'; sound: string }
  | { kind: 'playback'; animation: string }
);

export interface ClipOutline {
  name: string;
  length: number;
  loop: 'none' | 'linear' | 'ping-pong';
  tracks: number;
  markers: { name: string; time: number }[];
  events: EventOutline[];
}

const LOOPS = ['none', 'linear', 'ping-pong'] as const;

/** Times are kept in 32 bits, and are shown as they were typed. */
const tidy = (seconds: number): number => Number(seconds.toPrecision(6));

/** The enabled tracks that reach a node from the mixer's root. */
function reachingTracks(animation: Animation, root: SceneNode | null): [TrackData, SceneNode][] {
  return animation.tracks.flatMap((track): [TrackData, SceneNode][] => {
    const node = track.enabled && root?.getNodeOrNull(track.path);
    return node ? [[track, node]] : [];
  });
}

function eventsOf({ type, times, values }: TrackData, { path: node }: SceneNode): EventOutline[] {
  return values.flatMap((key, i): EventOutline[] => {
    const time = tidy(times[i]);
    if (type === METHOD) return [{ time, node, kind: 'method', ...(key as MethodKey) }];
    if (type === PLAYBACK) return [{ time, node, kind: 'playback', animation: key as string }];
    const stream = type === AUDIO && (key as AudioKey).stream;
    return stream ? [{ time, node, kind: 'sound', sound: stream.path }] : [];
  });
}

export function outlineClip(name: string, animation: Animation, root: SceneNode | null): ClipOutline {
  return {
    name,
    length: tidy(animation.length),
    loop: LOOPS[animation.loopMode],
    tracks: animation.getTrackCount(),
    markers: animation
      .getMarkerNames()
      .map((marker) => ({ name: marker, time: tidy(animation.getMarkerTime(marker)) })),
    events: reachingTracks(animation, root)
      .flatMap(([track, node]) => eventsOf(track, node))
      .sort((a, b) => a.time - b.time),
  };
}

/** Each node and property that the clip's value tracks write. */
export function writtenProperties(animation: Animation, root: SceneNode | null): [SceneNode, string][] {
  return reachingTracks(animation, root)
    .filter(([{ type, path }]) => (type === VALUE || type === BEZIER) && path.includes(':'))
    .map(([{ path }, node]) => [node, path.slice(path.indexOf(':') + 1)]);
}
