import { AnimationMixer } from '../../mixer/mixer.ts';
import type { Behaviour, Extra } from '../../nodes/extra.ts';
import type { SceneInstance } from '../../nodes/instance.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Media } from '../media.ts';
import { AudioTracks } from './audio-tracks.ts';
import { Speaker } from './speaker.ts';

const sounds = new WeakMap<SceneInstance, SceneSound>();

/** All that one scene sounds. */
export class SceneSound implements Behaviour {
  readonly #speakers: ReadonlyMap<NodeData, Speaker>;
  readonly #tracks = new Map<AnimationMixer, AudioTracks>();

  private constructor(instance: SceneInstance, players: readonly NodeData[], media: Media) {
    this.#speakers = new Map(players.map((node) => [node, new Speaker(instance.node(node), media)]));
    this.listen(instance.created.map((node) => node?.driver).filter((driver) => driver instanceof AnimationMixer));
    sounds.set(instance, this);
  }

  /** It is an extra, so that it hears the keys of an autoplay's first step. */
  static extra(media: Media): Extra {
    return {
      name: 'sound',
      attach(instance) {
        const players = instance.template.nodes.filter((node) => node.type.startsWith('AudioStreamPlayer'));
        return players.length > 0 && players[0].engineClass ? new SceneSound(instance, players, media) : undefined;
      },
    };
  }

  static of({ instance }: Scene): SceneSound | undefined {
    return sounds.get(instance);
  }

  /** Takes in any of these that are new: a scene gains a mixer with each actor. */
  listen(mixers: readonly AnimationMixer[]): void {
    if (mixers.length === this.#tracks.size) return;
    for (const mixer of mixers)
      if (!this.#tracks.has(mixer)) this.#tracks.set(mixer, new AudioTracks(mixer, this.#speakers));
  }

  dispose(): void {
    for (const speaker of this.#speakers.values()) speaker.stopAll();
  }
}
