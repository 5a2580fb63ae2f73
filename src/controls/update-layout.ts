import { pendingLayout } from '../behaviours/control-rect.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { Scene } from '../scene/scene.ts';
import { noticeThemeChanges } from './theme-watcher.ts';

/** Each level of nested containers takes a few rounds. The limit is for listeners that keep changing the layout. */
const MAX_ROUNDS = 1000;

function isPending(instance: SceneInstance): boolean {
  return !!pendingLayout.get(instance)?.size;
}

/** Does at once the layout that waits for the next `advance`, in all of a scene's tree. No time passes. */
export function updateLayout(scene: Scene): void {
  const { instance } = scene;
  if (instance.dispatcher.closed) return;
  const { loop } = instance;
  loop.instances.forEach(noticeThemeChanges);
  for (let round = 0; round < MAX_ROUNDS && loop.instances.some(isPending); round++) {
    for (const member of loop.instances.filter(isPending)) runPending(member);
  }
}

function runPending(instance: SceneInstance): void {
  const { dispatcher } = instance;
  const passes = pendingLayout.get(instance) ?? new Set();
  dispatcher.run(() => {
    for (const pass of [...passes]) if (passes.delete(pass)) dispatcher.call(pass);
  });
}
