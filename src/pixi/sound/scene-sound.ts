import '../index.ts';
import { memoize } from '../../base/memoize.ts';
import type { AnimationMixer } from '../../mixer/mixer.ts';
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

/** Plays the audio keys of a node's mixer, and of an actor that the game may make on that node at any time. */
class AudioKeys {
  readonly #node: SceneNode;
  readonly #tracks = new Map<AnimationMixer, AudioTracks>();
  #seen = 0;

  constructor(node: SceneNode) {
    this.#node = node;
    this.listen();
  }

  listen(): void {
    const { mixers } = this.#node.scene;
    for (; this.#seen < mixers.length; this.#seen++) {
      const mixer = mixers[this.#seen];
      if (mixer.node === this.#node) this.#tracks.set(mixer, new AudioTracks(mixer, speakerOf));
    }
  }
}

const audioKeys: NodeClass<AudioKeys> = {
  name: 'AnimationMixer',
  create: (node) => (hasPlayers(node.instance.template) ? new AudioKeys(node) : undefined),
  settle: (keys) => keys.listen(),
};

/** All that a scene sounds. */
export const sound: Extra = { name: 'sound', classes: [...players, audioKeys] };
