/**
 * A Spine animation as drivers see it. It has one method track for each part that it keys, which gives filters a path to
 * name and the mixer no value to blend.
 *
 * Every one of those tracks holds the animation's events, and only the heaviest is let fire. So the events get through
 * any filter that some of the animation gets through: a wave on the upper body has its own, and the footsteps go on.
 */
import { Animation } from '../clip/animation.ts';
import { METHOD, type MethodKey, TrackData } from '../clip/track-data.ts';
import type { Value } from '../values/value.ts';
import type { Move } from './rig.ts';
import type { SpineEvent, SpineTimeline } from './runtime.ts';

export class EventKey implements MethodKey {
  readonly method: string;
  readonly args: readonly Value[];

  constructor({ data, intValue, floatValue, stringValue, volume, balance }: SpineEvent) {
    this.method = data.name;
    this.args = [intValue, floatValue, stringValue ?? '', ...(data.audioPath ? [data.audioPath, volume, balance] : [])];
  }
}

/** It is timed as any method key is, but goes to the skeleton instead of the game. */
export class PhysicsResetKey implements MethodKey {
  readonly method = 'reset_physics';
  readonly args = [];
  readonly timeline: SpineTimeline;

  constructor(timeline: SpineTimeline) {
    this.timeline = timeline;
  }
}

interface SpineKeys {
  readonly times: number[];
  readonly values: MethodKey[];
}

/** A track has one key at a time, so events that coincide need more rows than one. */
function eventRows(timelines: readonly SpineTimeline[]): SpineKeys[] {
  const rows: SpineKeys[] = [{ times: [], values: [] }];
  for (const { frames, events = [] } of timelines) {
    for (const [i, event] of events.entries()) {
      const free = rows.find(({ times }) => times.every((time) => time < frames[i]));
      const row = free ?? rows[rows.push({ times: [], values: [] }) - 1];
      row.times.push(frames[i]);
      row.values.push(new EventKey(event));
    }
  }
  return rows;
}

export class SpineClip extends Animation {
  readonly move: Move;

  /** Takes the tracks, markers, length and loop mode of `base`. */
  private constructor(move: Move, base: Animation) {
    super({ length: base.length, loopMode: base.loopMode });
    this.move = move;
    for (let track = 0; track < base.getTrackCount(); track++) base.copyTrack(track, this);
    for (const marker of base.getMarkerNames()) this.addMarker(marker, base.getMarkerTime(marker));
  }

  /** `companion` is a clip of the scene's own, which plays along. */
  static of(move: Move, companion: Animation = new Animation()): SpineClip {
    const clip = new SpineClip(move, companion);
    clip.length = move.duration;
    for (const row of eventRows(move.events)) for (const { path } of move.parts) clip.#addTrack(path, row);
    for (const [timeline, { path }] of move.physicsResets) {
      const times = Array.from(timeline.frames);
      clip.#addTrack(path, { times, values: times.map(() => new PhysicsResetKey(timeline)) });
    }
    return clip;
  }

  override duplicate(): Animation {
    return new SpineClip(this.move, this);
  }

  #addTrack(path: string, keys: SpineKeys): void {
    this.tracks.push(Object.assign(new TrackData(METHOD), { path }, keys));
  }
}
