import type { SceneNode } from '../nodes/scene-node.ts';
import type { Resource, Value } from '../values/value.ts';

interface KeyEvent {
  /** The node that the track names. */
  readonly node: SceneNode;
  /** The clip that has the key, its weight on that track, and the key's time in it. */
  readonly clip: string;
  readonly weight: number;
  readonly time: number;
}

export interface MethodKeyEvent extends KeyEvent {
  readonly method: string;
  readonly args: readonly Value[];
  /** Set this to keep the key from going on to the node. */
  handled: boolean;
}

export interface AudioKeyEvent extends KeyEvent {
  readonly stream: Resource;
  /** Seconds to skip at the sound's start, which includes how far past the key a seek landed, and at its end. */
  readonly startOffset: number;
  readonly endOffset: number;
}

export interface MixerSignals {
  animation_started: [name: string];
  animation_finished: [name: string];
  /** The step's values have been written. */
  mixer_applied: [];
  method_key: [event: MethodKeyEvent];
  audio_key: [event: AudioKeyEvent];
  /** Players only: a queued clip follows one that has ended. */
  animation_changed: [from: string, to: string];
  /** Players only. The name is empty when the player stops. */
  current_animation_changed: [name: string];
  /** Trees only. `node` is the path of the node's parameters, as in `parameters/Flinch`. */
  one_shot_started: [node: string];
  one_shot_finished: [node: string];
  /** Trees only: a Transition node begins, and completes, its switch to an input. */
  transition_started: [node: string, input: string];
  transition_finished: [node: string, input: string];
}

export const MIXER_SIGNALS: readonly (keyof MixerSignals)[] = [
  'animation_started',
  'animation_finished',
  'mixer_applied',
  'method_key',
  'audio_key',
  'animation_changed',
  'current_animation_changed',
  'one_shot_started',
  'one_shot_finished',
  'transition_started',
  'transition_finished',
];

/** How a wait for the end of a clip ended. */
export interface Finish {
  readonly reason: 'finished' | 'interrupted' | 'disposed';
  /** The clip that finished or was interrupted. It is empty where that is not known. */
  readonly name: string;
}
