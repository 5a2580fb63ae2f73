/** One control of a tree has the keyboard's focus. */

import { isVisibleInTree } from '../behaviours/canvas-item.ts';
import type { ControlRect } from '../behaviours/control-rect.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import type { MainLoop } from '../nodes/main-loop.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { scrollContainer } from './containers/scroll.ts';
import { handlerOf } from './interactive.ts';

export const [FOCUS_CLICK, FOCUS_ALL] = [1, 2];
const [BEHAVIOR_INHERITED, BEHAVIOR_DISABLED] = [0, 1];

const owners = /* @__PURE__ */ new WeakMap<MainLoop, { rect: ControlRect; time: number }>();
let grabs = 0;

/** Whether the nearest control that has a say, from this one up, turns off `focus_…` or `mouse_behavior_recursive`. */
export function isTurnedOff(rect: ControlRect | undefined, behavior: string): boolean {
  const own = rect?.number(behavior);
  return own === BEHAVIOR_INHERITED ? isTurnedOff(rect?.parent, behavior) : own === BEHAVIOR_DISABLED;
}

/** Whether it can take the focus by a click, or with `FOCUS_ALL` from the keyboard too. */
export function takesFocus(rect: ControlRect, by = FOCUS_CLICK): boolean {
  const mode = rect.number('focus_mode');
  return (
    mode >= by && mode <= FOCUS_ALL && !isTurnedOff(rect, 'focus_behavior_recursive') && isVisibleInTree(rect.node)
  );
}

/** The control that has the focus in that node's tree. */
export function focusOwner(node: SceneNode): ControlRect | undefined {
  return owners.get(node.instance.loop)?.rect;
}

/** Is greater for the tree in which a control took the focus later, and 0 for one in which none has it. */
export function focusTime(instance: SceneInstance): number {
  return (!instance.dispatcher.closed && owners.get(instance.loop)?.time) || 0;
}

/** The stored property `shows_focus` is for painters. A click gives the focus without showing it. */
export function grabFocus(rect: ControlRect, isHidden = false): void {
  const { node } = rect;
  const before = focusOwner(node);
  if (!takesFocus(rect)) return;
  if (before && before !== rect) releaseFocus(before);
  owners.set(node.instance.loop, { rect, time: ++grabs });
  rect.store('shows_focus', Number(!isHidden));
  if (before === rect) return;
  for (let outer = rect.parent; outer; outer = outer.parent) {
    if (outer.number('follow_focus')) outer.node.stateOf(scrollContainer)?.reveal(rect);
  }
  node.emitSignal('focus_entered');
}

export function releaseFocus(rect: ControlRect): void {
  const { node } = rect;
  if (focusOwner(node) !== rect) return;
  owners.delete(node.instance.loop);
  rect.store('shows_focus', 0);
  handlerOf(node)?.cancel?.();
  node.emitSignal('focus_exited');
}
