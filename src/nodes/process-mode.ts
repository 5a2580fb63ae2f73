import type { SceneNode } from './scene-node.ts';

// Godot's ProcessMode. The fifth, disabled, never runs.
const INHERIT = 0;
const PAUSABLE = 1;
const WHEN_PAUSED = 2;
const ALWAYS = 3;

/** The node's `process_mode`, or the nearest ancestor's where it inherits. */
export function processModeOf(node: SceneNode): number {
  for (let from: SceneNode | undefined = node; from; from = from.instance.host) {
    const { store } = from.instance;
    for (let data: SceneNode['data'] | undefined = from.data; data; data = data.parent) {
      const mode = Number(store.peek(data, 'process_mode') ?? INHERIT);
      if (mode !== INHERIT) return mode;
    }
  }
  return PAUSABLE;
}

export function runsWhile(mode: number, paused: boolean): boolean {
  return mode === ALWAYS || mode === (paused ? WHEN_PAUSED : PAUSABLE);
}
