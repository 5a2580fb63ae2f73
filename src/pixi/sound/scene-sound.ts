import '../index.ts';
import { memoize } from '../../base/memoize.ts';
import type { AnimationMixer } from '../../mixer/mixer.ts';
import { Behaviour } from '../../nodes/behaviour.ts';
import type { Extra, NodeClass } from '../../nodes/node-class.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import type { SceneTemplate } from '../../nodes/template.ts';
import { mediaOf } from '../media.ts';
import { AudioTracks } from './audio-tracks.ts';
import { Speaker } from './speaker.ts';

const PLAYER_TYPES = ['AudioStreamPlayer', 'AudioStreamPlayer2D', 'AudioStreamPlayer3D'];

const players = PLAYER_TYPES.map(
  (name): NodeClass<Speaker> => ({
    name,
    signals: ['finished'],
    create: (node) => (node.data.engineClass ? new Speaker(node, mediaOf(node.scene.asset)) : undefined),
    properties: {
      // As in Godot, each write of `true` starts the sound anew.
      playing: { set: (speaker, isPlaying) => (isPlaying ? speaker.play(0) : speaker.stopAll()) },
    },
    methods: {
      play: (speaker, from: number) => speaker.play(from ?? 0),
      seek: (speaker, to: number) => speaker.seek(to ?? 0),
      stop: (speaker) => speaker.stopAll(),
      is_playing: (speaker) => speaker.isPlaying,
    },
    ready: (speaker) => speaker.startAutoplay(),
    restored: (speaker) => speaker.report(),
    exit: (speaker) => speaker.stopAll(),
    dispose: (speaker) => speaker.stopAll(),
  }),
);

function speakerOf(node: SceneNode): Speaker | undefined {
  const nodeClass = players.find(({ name }) => name === node.type);
  return nodeClass && node.stateOf(nodeClass);
}

const hasPlayers = memoize(({ nodes }: SceneTemplate) => nodes.some(({ type }) => PLAYER_TYPES.includes(type)));

/** Plays the audio keys of a scene's mixers, and of the actors that the game may add to them at any time. */
class AudioKeys {
  readonly #mixers: readonly AnimationMixer[];
  readonly #tracks: AudioTracks[] = [];

  constructor(mixers: readonly AnimationMixer[]) {
    this.#mixers = mixers;
    this.listen();
  }

  listen(): void {
    const tracks = this.#tracks;
    while (tracks.length < this.#mixers.length) tracks.push(new AudioTracks(this.#mixers[tracks.length], speakerOf));
  }
}

const listening: NodeClass<AudioKeys> = { name: 'Node', settle: (keys) => keys.listen() };

/** The first mixer has the root look out for actors, so that a level of many mixers has one call a frame for that. */
const audioKeys: NodeClass<unknown> = {
  name: 'AnimationMixer',
  create({ instance, driver, scene: { mixers } }) {
    if (driver !== mixers[0] || !hasPlayers(instance.template)) return;
    instance.addBehaviour(new Behaviour('', listening as NodeClass<unknown>, instance.root, new AudioKeys(mixers)));
  },
};

/** All that a scene sounds. */
export const sound: Extra = { name: 'sound', classes: [...players, audioKeys] };
