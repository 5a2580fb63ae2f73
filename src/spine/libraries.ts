/** Puts a rig's animations among a mixer's clips. */
import { UnknownNameError } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import { AnimationLibrary } from '../clip/library.ts';
import type { Libraries } from '../mixer/program.ts';
import { LOOP_LINEAR } from '../values/wrap.ts';
import { SpineClip } from './clip.ts';
import type { Move, SpineRig } from './rig.ts';

export interface SpineClipOptions {
  /** The Spine animations that repeat. Spine's files do not say. */
  readonly loop?: readonly string[];
  /** More names for Spine animations, as in `{ Run: 'run-fast' }`, for a graph that knows them by others. */
  readonly clips?: Readonly<Record<string, string>>;
}

type SpineWarn = (message: string) => void;

function moveNamed({ moves }: SpineRig, name: string): Move {
  const move = moves.get(name);
  if (!move) throw new UnknownNameError('Spine animation', name, moves.keys());
  return move;
}

function combine(
  rig: SpineRig,
  libraries: Libraries,
  { loop = [], clips = {} }: SpineClipOptions,
  warn: SpineWarn,
): Libraries {
  const looping = new Set(loop.map((name) => moveNamed(rig, name)));
  const unplaced = new Map(rig.moves);
  for (const [clip, name] of Object.entries(clips)) unplaced.set(clip, moveNamed(rig, name));

  const place = (name: string, companion?: Animation): Animation | undefined => {
    const move = unplaced.get(name);
    if (!move) return undefined;
    unplaced.delete(name);
    const clip = SpineClip.of(move, companion);
    if (looping.has(move)) clip.loopMode = LOOP_LINEAR;
    if (companion?.tracks.some(({ times }) => times.some((time) => Math.fround(time) > clip.length))) {
      warn(`The clip "${name}" has keys past the end of its Spine animation, and they do not play.`);
    }
    return clip;
  };

  const combined = new Map([['', new AnimationLibrary()]]);
  for (const [prefix, library] of libraries) {
    const clipOf = (name: string): Animation => {
      const own = library.getAnimation(name);
      return place(prefix ? `${prefix}/${name}` : name, own) ?? own;
    };
    const entries = library.getAnimationList().map((name) => [name, clipOf(name)]);
    combined.set(prefix, new AnimationLibrary(Object.fromEntries(entries)));
  }
  for (const name of unplaced.keys()) combined.get('')?.addAnimation(name, place(name) as Animation);
  return combined;
}

const known = /* @__PURE__ */ new WeakMap<SpineRig, WeakMap<Libraries, Map<string, Libraries>>>();

/** Characters that agree on everything get the same libraries, and so share what is compiled from them. */
export function withSpineClips(
  rig: SpineRig,
  libraries: Libraries,
  options: SpineClipOptions,
  warn: SpineWarn,
): Libraries {
  const byLibraries = known.get(rig) ?? new WeakMap<Libraries, Map<string, Libraries>>();
  const byOptions = byLibraries.get(libraries) ?? new Map<string, Libraries>();
  const key = JSON.stringify([options.loop, options.clips]);
  const combined = byOptions.get(key) ?? combine(rig, libraries, options, warn);
  known.set(rig, byLibraries.set(libraries, byOptions.set(key, combined)));
  return combined;
}
