import { isVisibleInTree } from '../behaviours/canvas-item.ts';
import type { ControlRect } from '../behaviours/control-rect.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { grabFocus, takesFocus } from './focus.ts';
import { handlerOf, type InputHandler, LEFT_BUTTON, type Press } from './interactive.ts';
import { controlsUnder, type Locate } from './picking.ts';

/** A control that is paused or freed hears nothing. */
function activeHandler(rect: ControlRect | undefined): InputHandler | undefined {
  return rect?.node.canProcess() ? handlerOf(rect.node) : undefined;
}

function wantsPointer({ node }: ControlRect): boolean {
  return handlerOf(node) !== undefined || node.isHeard('mouse_entered') || node.isHeard('mouse_exited');
}

/** Brings one mouse or finger to the controls of a tree. A renderer says where it is, through `locate`. */
export class Pointer {
  readonly #outermost: SceneInstance;
  readonly #locate: Locate;
  #hovered: readonly ControlRect[] = [];
  /** The control that took the press in progress, and the button that made it. */
  #held: { rect: ControlRect; mask: number } | undefined;

  constructor(outermost: SceneInstance, locate: Locate) {
    this.#outermost = outermost;
    this.#locate = locate;
  }

  /** The frontmost control under it, if that or one that it passes on to has a use for it. Otherwise it is the game's. */
  findTarget(): ControlRect | undefined {
    const under = this.#under();
    return under.some(wantsPointer) ? under[0] : undefined;
  }

  /** `isOver` is false where something else covers the controls, or the pointer has left. */
  move(isOver: boolean): void {
    this.#run(() => {
      this.#hover(isOver ? this.#under() : []);
      if (this.#held) activeHandler(this.#held.rect)?.drag?.(this.#locate(this.#held.rect.node));
    });
  }

  press(press: Press): void {
    this.move(true);
    if (this.#held) return;
    this.#run(() => {
      const focusable = press.mask === LEFT_BUTTON ? this.#hovered.find((rect) => takesFocus(rect)) : undefined;
      if (focusable) grabFocus(focusable, true);
      const rect = this.#hovered.find((one) => activeHandler(one)?.press?.(this.#locate(one.node), press));
      this.#held = rect && { rect, mask: press.mask };
    });
  }

  release({ mask, isTouch }: Press): void {
    const held = this.#held;
    if (held && held.mask !== mask) return;
    this.#held = undefined;
    this.#run(() => {
      activeHandler(held?.rect)?.release?.();
      handlerOf(held?.rect.node)?.cancel?.();
      // A finger that has been lifted is over nothing.
      if (isTouch) this.#hover([]);
    });
  }

  /** The pointer is gone, and a press in progress comes to nothing. */
  cancel(): void {
    const held = this.#held;
    this.#held = undefined;
    this.#run(() => {
      handlerOf(held?.rect.node)?.cancel?.();
      this.#hover([]);
    });
  }

  /** The wheel goes on through controls that stop other events, unless they say otherwise. */
  scroll(notches: ArrayLike<number>): void {
    this.#run(() => {
      let rect: ControlRect | undefined = this.#under()[0];
      while (rect && !activeHandler(rect)?.scroll?.(notches) && rect.number('mouse_force_pass_scroll_events', 1)) {
        rect = rect.parent;
      }
    });
  }

  #under(): ControlRect[] {
    return this.#outermost.dispatcher.closed ? [] : controlsUnder(this.#outermost, this.#locate);
  }

  /** Those that it leaves hear first, from the inside out, then those that it enters, from the outside in. */
  #hover(now: readonly ControlRect[]): void {
    const before = this.#hovered;
    this.#hovered = now;
    const tell = ({ node }: ControlRect, isOver: boolean): void => {
      if (node.isFreed) return;
      node[isOver ? 'on' : 'off']('hidden', this.#leaveHidden);
      handlerOf(node)?.hover?.(isOver);
      node.emitSignal(isOver ? 'mouse_entered' : 'mouse_exited');
    };
    for (const rect of before) if (!now.includes(rect)) tell(rect, false);
    for (const rect of [...now].reverse()) if (!before.includes(rect)) tell(rect, true);
  }

  readonly #leaveHidden = (): void => this.#hover(this.#hovered.filter(({ node }) => isVisibleInTree(node)));

  #run(operation: () => void): void {
    const { dispatcher } = this.#outermost;
    if (!dispatcher.closed) dispatcher.run(operation);
  }
}
