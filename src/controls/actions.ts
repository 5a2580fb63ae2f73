import type { ControlRect } from '../behaviours/control-rect.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { Scene } from '../scene/scene.ts';
import { focusOwner, grabFocus } from './focus.ts';
import { focusAfter, focusBeside } from './focus-order.ts';
import { handlerOf, type UiAction } from './interactive.ts';

/** In the order of Godot's sides. */
const DIRECTIONS: readonly UiAction[] = ['ui_left', 'ui_up', 'ui_right', 'ui_down'];

function targetOf(from: ControlRect, action: UiAction): ControlRect | undefined {
  if (action === 'ui_focus_next') return focusAfter(from, 1);
  if (action === 'ui_focus_prev') return focusAfter(from, -1);
  return DIRECTIONS.includes(action) ? focusBeside(from, DIRECTIONS.indexOf(action)) : undefined;
}

/** The control that has the focus in a scene's tree. */
export function getFocusOwner(scene: Scene): SceneNode | null {
  const { instance } = scene;
  return (!instance.dispatcher.closed && focusOwner(instance.root)?.node) || null;
}

/**
 * Begins or ends an action, as a key or a gamepad's button would. The control that has the focus is asked first, and
 * otherwise a direction moves the focus. Returns whether the interface used it.
 */
export function pushAction(scene: Scene, action: UiAction, isPressed = true): boolean {
  const { instance } = scene;
  const owner = instance.dispatcher.closed ? undefined : focusOwner(instance.root);
  if (!owner?.node.canProcess()) return false;
  return instance.dispatcher.run(() => {
    if (handlerOf(owner.node)?.act?.(action, isPressed)) return true;
    const target = isPressed ? targetOf(owner, action) : undefined;
    if (target) grabFocus(target);
    return target !== undefined;
  });
}
