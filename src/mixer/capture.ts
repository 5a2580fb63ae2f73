import type { Archive } from '../base/archive.ts';
import { Animation } from '../clip/animation.ts';
import { TrackData, VALUE } from '../clip/track-data.ts';
import { read } from '../nodes/accessors.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { isAbove } from '../values/approx.ts';
import { Easing } from '../values/easing.ts';
import type { Value } from '../values/value.ts';
import type { Program } from './program.ts';
import { Clip, type WeightedClips } from './weighted-clips.ts';

const NAMES = ['remaining', 'rate', 'transition', 'easing'];

const curve = /* @__PURE__ */ new Easing();

/** Fades from the values that a clip's capture tracks found in the scene, by playing those as a clip of their own. */
export class Capture {
  #name = '';
  #values: readonly Value[] = [];
  #clip: Clip | undefined;
  readonly #fade = new Float64Array(NAMES.length);

  start(
    program: Program,
    instance: SceneInstance,
    name: string,
    duration: number,
    transition: number,
    easing: number,
  ): void {
    this.#name = name;
    this.#values = this.#tracks(program).map((track) => {
      const property = program.targets.find(track)?.bindings[VALUE]?.channel?.writer.property;
      return (property && read(instance, property)) ?? null;
    });
    this.#clip = undefined;
    this.#fade.set([Number(this.#values.length > 0), 1 / duration, transition, easing]);
  }

  stop(): void {
    this.#fade[0] = 0;
  }

  /** Makes room among the step's clips for the captured one. */
  blend(program: Program, clips: WeightedClips, step: { readonly captureDelta: number }): void {
    const fade = this.#fade;
    if (fade[0] === 0) return;
    fade[0] -= step.captureDelta * fade[1];
    if (!isAbove(fade[0], 0)) {
      this.stop();
      return;
    }
    curve.fraction = Math.fround(fade[0]);
    curve.transition = fade[2];
    curve.ease = fade[3];
    curve.apply();
    const weight = Math.fround(curve.fraction);
    for (let i = 0; i < clips.count; i++) {
      clips.items[i].weight = Math.fround(clips.items[i].weight * Math.fround(1 - weight));
    }
    this.#clip ??= this.#compile(program);
    clips.add(this.#clip).weight = weight;
  }

  serialize(archive: Archive): void {
    archive.open('capture');
    const values = this.#values;
    this.#name = archive.value('clip', this.#name);
    this.#values = archive.value('values', values);
    if (this.#values !== values) this.#clip = undefined;
    archive.numbers(NAMES, this.#fade);
    archive.close();
  }

  #tracks(program: Program): TrackData[] {
    const tracks = program.clips.get(this.#name)?.animation.tracks ?? [];
    return tracks.filter((track) => track.isCaptured && program.targets.find(track));
  }

  #compile(program: Program): Clip {
    const animation = new Animation();
    for (const [i, { path, valueType }] of this.#tracks(program).entries()) {
      animation.tracks.push(
        Object.assign(new TrackData(VALUE), { path, valueType, times: [0], values: [this.#values[i]] }),
      );
    }
    return new Clip(program, '', animation);
  }
}
