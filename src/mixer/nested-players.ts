import { type Archive, isNames } from '../base/archive.ts';
import type { Animation } from '../clip/animation.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { isAbove, isBelow, isNegative } from '../values/approx.ts';
import { LOOP_NONE, wrapTime } from '../values/wrap.ts';
import type { DueKey } from './due-keys.ts';

/** What a playback track needs of the AnimationPlayer that it drives. */
export interface NestedPlayer {
  assignedAnimation: string;
  hasAnimation(name: string): boolean;
  getAnimation(name: string): Animation;
  isPlaying(): boolean;
  play(name: string): void;
  seek(seconds: number, update: boolean, updateOnly: boolean): void;
  stop(keepState?: boolean): void;
}

/** Plays the keys of a mixer's playback tracks. */
export class NestedPlayers {
  readonly #instance: SceneInstance;
  /** The paths of the players that these keys have started. */
  #started: readonly string[] = [];

  constructor(instance: SceneInstance) {
    this.#instance = instance;
  }

  fire({ track, key, item }: DueKey, updateOnly: boolean): void {
    const { path } = track.target.node;
    const player = this.#player(path);
    const name = track.values[key] as string;
    if (!player) {
      this.#instance.template.warn(`A playback track needs an AnimationPlayer, and "${path}" is not one.`);
      return;
    }
    const others = this.#started.filter((other) => other !== path);
    if (!player.hasAnimation(name)) {
      if (name !== '[stop]') this.#instance.template.warn(`A playback track names "${name}", which "${path}" lacks.`);
      if (item.seeked || others.length === this.#started.length) return;
      this.#started = others;
      player.stop();
      return;
    }
    if (item.seeked) {
      // Godot measures this against the outer clip's section, not against the clip that it starts.
      const { time, start, end } = item;
      const at = track.keys.times[key];
      const { loopMode } = player.getAnimation(name);
      const isOver = isNegative(item.delta) ? !isAbove(time, at + start) : !isBelow(time, at + end);
      if (loopMode === LOOP_NONE && !item.external && isOver) return;
      const position = loopMode ? wrapTime(time - at - start, end - start, loopMode) + start : Math.min(end, time - at);
      const onlyPoses = item.external && !player.isPlaying();
      if (onlyPoses) player.assignedAnimation = name;
      player.seek(position, onlyPoses, updateOnly);
      if (onlyPoses) return;
    }
    player.play(name);
    if (!this.#started.includes(path)) this.#started = [...this.#started, path];
  }

  stopAll(): void {
    const started = this.#started;
    if (started.length > 0) this.#started = [];
    for (const path of started) this.#player(path)?.stop(true);
  }

  serialize(archive: Archive): void {
    this.#started = archive.value('nestedPlayers', this.#started, isNames);
  }

  #player(path: string): NestedPlayer | undefined {
    const data = this.#instance.template.nodes[0].find(path);
    const driver = data && this.#instance.node(data).driver;
    return driver && 'seek' in driver ? (driver as unknown as NestedPlayer) : undefined;
  }
}
