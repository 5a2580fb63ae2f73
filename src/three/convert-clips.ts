import {
  AdditiveAnimationBlendMode,
  type AnimationClip,
  type Interpolant,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  type Object3D,
  PropertyBinding,
  type SkinnedMesh,
} from 'three';
import { fail, UnknownNameError } from '../base/errors.ts';
import { warnOnConsole } from '../base/printable.ts';
import { DISCRETE, NEAREST } from '../clip/track-data.ts';
import type { ClipJson, TrackJson } from '../format/clip-schema.ts';
import { LOOP_LINEAR, LOOP_NONE } from '../values/wrap.ts';
import { hasMorphs, morphNames, SKELETON, uniqueNames } from './objects.ts';

/** Clips under their own names, or under the names given. */
export type ThreeClips = readonly AnimationClip[] | Readonly<Record<string, AnimationClip>>;

export interface ClipOptions {
  /** Whether the clips loop, or the names of those that do. By default all do, as in three.js. */
  readonly loop?: boolean | readonly string[];
  /** Hears of each track that is left out. By default it goes to `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

/** How closely straight keys follow a spline. */
const SPLINE_KEYS_PER_SECOND = 60;

const TRANSFORM_TYPES = new Map([
  ['position', 'position_3d'],
  ['quaternion', 'rotation_3d'],
  ['scale', 'scale_3d'],
]);

interface ThreeKeys {
  readonly times: number[];
  readonly values: number[][];
  readonly interpolation: number | undefined;
}

function keysOf(track: KeyframeTrack): ThreeKeys {
  const times = Array.from(track.times);
  const mode = track.getInterpolation();
  if (mode === InterpolateLinear || mode === InterpolateDiscrete) {
    const size = track.getValueSize();
    const values = times.map((_, key) => Array.from(track.values.slice(key * size, (key + 1) * size)));
    return { times, values, interpolation: mode === InterpolateDiscrete ? NEAREST : undefined };
  }
  // Only the track's own interpolant knows its curve: glTF's splines keep their tangents among the values.
  const interpolant = (track as KeyframeTrack & { createInterpolant(): Interpolant }).createInterpolant();
  const dense = times.flatMap((time, key) => {
    const span = (times[key + 1] ?? time) - time;
    const count = Math.max(Math.round(span * SPLINE_KEYS_PER_SECOND), 1);
    return Array.from({ length: count }, (_, i) => time + (span * i) / count);
  });
  return {
    times: dense,
    values: dense.map((time) => Array.from(interpolant.evaluate(time))),
    interpolation: undefined,
  };
}

/** Turns three.js clips into the asset format's, and notes which of the model's objects they animate. */
export class ClipConverter {
  readonly names: ReadonlyMap<Object3D, string>;
  readonly moved: Set<Object3D> = new Set();
  readonly hidden: Set<Object3D> = new Set();
  readonly #model: Object3D;
  readonly #loop: NonNullable<ClipOptions['loop']>;
  readonly #warn: (message: string) => void;

  constructor(model: Object3D, { loop = true, onWarning }: ClipOptions) {
    this.names = uniqueNames(model);
    this.#model = model;
    this.#loop = loop;
    this.#warn = onWarning ?? warnOnConsole;
  }

  convert(clips: ThreeClips): Record<string, ClipJson> {
    const named: [string, AnimationClip][] = Array.isArray(clips)
      ? clips.map((clip) => [clip.name, clip])
      : Object.entries(clips);
    const names = named.map(([name]) => name);
    for (const [i, name] of names.entries()) {
      if (!name || names.indexOf(name) < i)
        fail(`Each clip needs a name of its own, and "${name}" is not: pass { walk: clip, … }.`);
    }
    for (const name of typeof this.#loop === 'boolean' ? [] : this.#loop) {
      if (!names.includes(name)) throw new UnknownNameError('clip to loop named', name, names);
    }
    return Object.fromEntries(named.map(([name, clip]) => [name, this.#clip(name, clip)]));
  }

  #clip(name: string, clip: AnimationClip): ClipJson {
    if (clip.blendMode === AdditiveAnimationBlendMode) {
      fail(
        `"${name}" has been made additive. Convert it as it was: an additive layer takes its own difference from rest.`,
      );
    }
    const tracks = clip.tracks.flatMap((track) => {
      const converted = this.#track(track);
      if (typeof converted !== 'string') return converted;
      this.#warn(`The track "${track.name}" of "${name}" is left out: ${converted}.`);
      return [];
    });
    const loops = typeof this.#loop === 'boolean' ? this.#loop : this.#loop.includes(name);
    return { length: clip.duration, loopMode: loops ? LOOP_LINEAR : LOOP_NONE, tracks };
  }

  /** Returns the reason where the track cannot be converted. */
  #track(track: KeyframeTrack): TrackJson[] | string {
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(
      track.name,
    );
    let object = PropertyBinding.findNode(this.#model, nodeName) as Object3D | null | undefined;
    if (objectName === 'bones') object = (object as SkinnedMesh | null)?.skeleton?.getBoneByName(objectIndex);
    if (!object || !(object === this.#model || this.names.has(object))) return 'the model has no such object';
    const node = this.names.get(object) ?? '.';
    const property = objectName && objectName !== 'bones' ? objectName : propertyName;
    const type = propertyIndex === undefined && TRANSFORM_TYPES.get(property);
    if (!type && property !== 'visible' && property !== 'morphTargetInfluences') {
      return 'only whole transforms, morph targets and visibility are converted';
    }

    const { times, values, interpolation } = keysOf(track);
    if (![...times, ...values.flat()].every((number) => Number.isFinite(Number(number)))) return 'a key is not finite';
    // three.js holds the last key until the clip's end.
    const common = { times, interpolation, loopWrap: false };
    if (type) {
      this.moved.add(object);
      return [{ ...common, type, path: node === '.' ? node : `${SKELETON}:${node}`, values } as TrackJson];
    }
    if (property === 'visible') {
      this.hidden.add(object);
      const flags = values.map(([flag]) => Boolean(flag));
      return [
        { ...common, type: 'value', path: `${node}:visible`, updateMode: DISCRETE, valueType: 'bool', values: flags },
      ];
    }
    if (!hasMorphs(object)) return 'the object has no morph targets';
    const all = morphNames(object);
    const shapes =
      propertyIndex === undefined ? all : [all[object.morphTargetDictionary?.[propertyIndex] ?? Number(propertyIndex)]];
    if (!shapes[0] || values[0]?.length !== shapes.length) return 'the mesh has other morph targets';
    return shapes.map((shape, i) => ({
      ...common,
      type: 'blend_shape',
      path: `${node}:${shape}`,
      values: values.map((key) => key[i]),
    }));
  }
}
