import type { SceneNode } from '../nodes/scene-node.ts';
import { Widget } from './widget.ts';

/** Godot's built-in input actions that steer an interface. */
export type UiAction =
  'ui_accept' | 'ui_left' | 'ui_up' | 'ui_right' | 'ui_down' | 'ui_home' | 'ui_end' | 'ui_focus_next' | 'ui_focus_prev';

/** How a control answers the player. Points are in the control's own space. */
export interface InputHandler {
  /** The pointer has come over it, or left. */
  hover?(isOver: boolean): void;
  /** A button of the pointer has gone down on it. Returning true takes the drags and the release that follow. */
  press?(point: ArrayLike<number>, press: Press): boolean;
  drag?(point: ArrayLike<number>): void;
  release?(): void;
  /** The wheel has turned by so many notches, to the right and down. Returns whether that was used. */
  scroll?(notches: ArrayLike<number>): boolean;
  /** An action has begun or ended while it has the focus. Returns whether that was used. */
  act?(action: UiAction, isPressed: boolean): boolean;
  /** It has lost the focus, been hidden, or had its pointer taken away, so a press must come to nothing. */
  cancel?(): void;
}

export interface Press {
  /** As in a `button_mask`: 1 for the left button, 2 for the right and 4 for the middle. */
  readonly mask: number;
  readonly isTouch: boolean;
}

export const LEFT_BUTTON = 1;

export function handlerOf(node: SceneNode | undefined): InputHandler | undefined {
  return node?.behaviours.find(({ self }) => self instanceof Widget && 'press' in self)?.self as
    | InputHandler
    | undefined;
}
