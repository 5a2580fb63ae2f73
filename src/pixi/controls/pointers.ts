/** Brings Pixi's pointer events to the controls of a view. */
import { Container, type FederatedPointerEvent, type FederatedWheelEvent, Matrix, Point } from 'pixi.js';
import type { Press } from '../../controls/interactive.ts';
import { Pointer } from '../../controls/pointer.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import type { Canvas, CanvasPlugin } from '../canvas.ts';

/** By Godot's cursor shape. */
const CURSORS = [
  ...['default', 'text', 'pointer', 'crosshair', 'wait', 'progress', 'grabbing', 'copy', 'not-allowed'],
  ...['ns-resize', 'ew-resize', 'nesw-resize', 'nwse-resize', 'move', 'row-resize', 'col-resize', 'help'],
];
/** By the DOM's button, which counts left, middle and right, its bit in a `button_mask`. */
const MASKS = [1, 4, 2];
/** By a wheel event's `deltaMode`, how many pixels, lines or pages make a notch. */
const NOTCHES = [100, 3, 1];

const NOWHERE = { x: Number.NaN, y: Number.NaN };

const matrix = new Matrix();
const local = new Point();

function pressOf({ button, pointerType }: FederatedPointerEvent): Press {
  return { mask: MASKS[button] ?? 0, isTouch: pointerType === 'touch' };
}

/**
 * Godot finds the control under the pointer by the tree, where Pixi goes by what is drawn. So the view gets one empty
 * container over all of its own, which Pixi hits only where a control has a use for the pointer.
 */
export class PointerInput implements CanvasPlugin {
  readonly #canvas: Canvas;
  readonly #surface = new Container({ label: 'controls', eventMode: 'static' });
  /** By `pointerId`. A finger is dropped when it is lifted. */
  readonly #pointers = new Map<number, Pointer>();
  /** Where the event that is being handled is, in the view's space. */
  readonly #point = new Point();
  readonly #probe: Pointer;

  constructor(canvas: Canvas) {
    const surface = canvas.view.addChild(this.#surface);
    this.#canvas = canvas;
    this.#probe = this.#newPointer();
    surface.hitArea = {
      contains: (x, y) => {
        this.#point.set(x, y);
        const target = this.#probe.findTarget();
        // Pixi reads the cursor before it sends a global move.
        surface.cursor = CURSORS[target?.number('mouse_default_cursor_shape') ?? 0];
        return target !== undefined;
      },
    };
    surface.on('globalpointermove', (event) => this.#move(event, event.target === surface));
    surface.on('pointerout', (event) => this.#move(event, false));
    surface.on('pointerdown', (event) => this.#pointerOf(event).press(pressOf(event)));
    surface.on('pointerup', (event) => this.#release(event, true));
    surface.on('pointerupoutside', (event) => this.#release(event, false));
    surface.on('wheel', (event) => this.#scroll(event));
  }

  destroy(): void {
    for (const pointer of this.#pointers.values()) pointer.cancel();
    this.#surface.destroy();
  }

  #newPointer(): Pointer {
    return new Pointer(this.#canvas.root.instance, (node) => this.#locate(node));
  }

  #locate({ instance, data }: SceneNode): number[] {
    const canvas = this.#canvas;
    const item = canvas.itemsOf(instance)?.item(data);
    const toScreen = item?.toScreen(matrix).prepend(item.screen.placement);
    const { x, y } = toScreen?.applyInverse(canvas.screen.transform.apply(this.#point, local), local) ?? NOWHERE;
    return [x, y];
  }

  #pointerOf(event: FederatedPointerEvent): Pointer {
    const pointer = this.#pointers.get(event.pointerId) ?? this.#newPointer();
    this.#pointers.set(event.pointerId, pointer);
    event.getLocalPosition(this.#surface, this.#point);
    return pointer;
  }

  #move(event: FederatedPointerEvent, isOver: boolean): void {
    if (isOver || this.#pointers.has(event.pointerId)) this.#pointerOf(event).move(isOver);
  }

  #release(event: FederatedPointerEvent, isOver: boolean): void {
    const pointer = this.#pointerOf(event);
    const press = pressOf(event);
    if (press.isTouch) this.#pointers.delete(event.pointerId);
    pointer.move(isOver);
    pointer.release(press);
  }

  #scroll(event: FederatedWheelEvent): void {
    event.getLocalPosition(this.#surface, this.#point);
    this.#probe.scroll([event.deltaX, event.deltaY].map((delta) => delta / NOTCHES[event.deltaMode]));
  }
}
