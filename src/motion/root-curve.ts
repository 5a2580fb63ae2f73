import { quat } from 'gl-matrix';
import { fail, UnknownNameError } from '../base/errors.ts';
import type { Animation } from '../clip/animation.ts';
import type { Moment } from '../clip/key-times.ts';
import type { Sampler } from '../clip/sampler.ts';
import { keyType, Samplers } from '../clip/samplers.ts';
import type { TrackData } from '../clip/track-data.ts';
import { Lanes } from '../values/lanes.ts';
import type { Numbers } from '../values/quaternion.ts';
import { angleBetween, TAU } from '../values/wrap.ts';
import { type Frame, upAxis } from './axes.ts';
import { RootPlacement } from './placement.ts';
import { type RootComponent, rootOf, rootPartOf } from './root-tracks.ts';

const SIZES: Record<RootComponent, number> = { position: 3, quaternion: 4, xy: 2, x: 1, y: 1, angle: 1 };

export interface CurveTrack {
  readonly part: RootComponent;
  readonly data: TrackData;
  readonly sampler: Sampler;
  /** For an angle that goes the short way between its keys: each key with the whole turns made so far. */
  readonly unwound: Float64Array | undefined;
}

const lanes = /* @__PURE__ */ new Lanes();

function unwind({ values }: TrackData): Float64Array {
  const angles = Float64Array.from(values as number[]);
  for (let i = 1; i < angles.length; i++) angles[i] = angles[i - 1] + angleBetween(angles[i - 1], angles[i]);
  return angles;
}

/** Where one clip puts a root over time, read by the same samplers that a mixer uses. */
export class RootCurve {
  readonly clip: Animation;
  /** The root, as the clip's tracks spell it. */
  readonly path: string;
  readonly is2D: boolean;
  readonly frame: Frame;
  readonly tracks: CurveTrack[] = [];

  constructor(clip: Animation, path: string, is2D: boolean, frame: Frame) {
    this.clip = clip;
    this.path = path;
    this.is2D = is2D;
    this.frame = frame;
    const samplers = new Samplers(clip.length, clip.loopMode);
    for (const data of clip.tracks) {
      const part = rootPartOf(data, path);
      if (!part || !data.enabled || data.times.length === 0) continue;
      const type = keyType(data, 0);
      if (!type || type.zero.length !== SIZES[part] || is2D !== SIZES[part] < 3) {
        fail(`"${data.path}" cannot give root motion: a 3D root needs 3D position and rotation tracks.`);
      }
      const sampler = samplers.create(data, type, type.zero);
      const unwound = part === 'angle' && data.isAngle ? unwind(data) : undefined;
      if (sampler.timeline.count > 0) this.tracks.push({ part, data, sampler, unwound });
    }
  }

  /** For a clip with no scene around it. Throws if no track moves that root. */
  static of(clip: Animation, path: string, up?: Numbers): RootCurve {
    const parts = clip.tracks.flatMap((track) => rootPartOf(track, path) ?? []);
    if (parts.length === 0) {
      throw new UnknownNameError('root track', path, new Set(clip.tracks.flatMap((track) => rootOf(track) ?? [])));
    }
    const is2D = parts.every((part) => SIZES[part] < 3);
    return new RootCurve(clip, path, is2D, { rest: new RootPlacement(), up: upAxis(is2D, up), scale: 1 });
  }

  sample(at: Moment, out: RootPlacement): RootPlacement {
    const { rest, scale } = this.frame;
    out.copy(rest);
    for (let i = 0; i < this.tracks.length; i++) {
      const { part, sampler, unwound } = this.tracks[i];
      sampler.timeline.locate(at, false);
      sampler.sampleInto(lanes);
      const { values } = lanes;
      if (part === 'quaternion') {
        quat.normalize(out.rotation, values);
      } else if (part === 'angle') {
        const near = unwound ? unwound[Math.max(sampler.timeline.keys.before(at), 0)] : values[0];
        out.angle = values[0] + Math.round((near - values[0]) / TAU) * TAU;
        out.applyAngle();
      } else {
        for (let lane = 0; lane < lanes.length; lane++) out.position[part === 'y' ? 1 : lane] = values[lane] * scale;
      }
    }
    return out;
  }

  at(time: number): RootPlacement {
    return this.sample({ time }, new RootPlacement());
  }

  /** The clip's two ends and the times of the root's keys between them, ascending. */
  keyTimes(): number[] {
    const { length } = this.clip;
    const inside = this.tracks.flatMap(({ data }) => data.times.filter((time) => time > 0 && time < length));
    return [...new Set([0, ...inside, length])].sort((a, b) => a - b);
  }
}
