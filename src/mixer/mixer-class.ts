import { AnimtreeError, fail } from '../base/errors.ts';
import { camelCase } from '../base/members.ts';
import type { NodeClass, NodeMethod } from '../nodes/node-class.ts';
import type { AnimationMixer } from './mixer.ts';

/** The methods of players and trees that make sense in a key or a connection. */
const METHODS = `advance capture clear_caches clear_queue has_animation is_playing pause play play_backwards play_section
  play_section_backwards play_section_with_markers play_section_with_markers_backwards play_with_capture queue
  reset_section seek set_section set_section_with_markers stop`;

function forward(name: string): [string, NodeMethod<AnimationMixer>] {
  const method: NodeMethod<AnimationMixer> = (mixer, ...args) => {
    const { type, path, instance } = mixer.node;
    try {
      return (Reflect.get(mixer, camelCase(name)) ?? fail(`An ${type} has no such method.`)).apply(mixer, args);
    } catch (error) {
      if (!(error instanceof AnimtreeError)) throw error;
      return instance.template.warn(`${name}() on "${path}" does nothing. ${error.message}`);
    }
  };
  return [name, method];
}

/** Gives players and trees their place in the frame. */
export const mixerClass: NodeClass<AnimationMixer> = {
  name: 'AnimationMixer',
  create: (node) => node.driver as AnimationMixer | undefined,
  methods: /* @__PURE__ */ Object.fromEntries(/* @__PURE__ */ METHODS.split(/\s+/).map(forward)),
  phase: (mixer) => mixer.phase(),
  process: (mixer, delta) => mixer.process(delta),
  ready: (mixer) => mixer.ready(),
  exit: (mixer) => mixer.exit(),
  dispose: (mixer) => mixer.release(),
};
