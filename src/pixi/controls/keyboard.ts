/** Turns the keys of Godot's default input map into actions for the control that has the focus. */
import type { Container } from 'pixi.js';
import { pushAction } from '../../controls/actions.ts';
import { focusTime } from '../../controls/focus.ts';
import type { UiAction } from '../../controls/interactive.ts';
import type { Canvas, CanvasPlugin } from '../canvas.ts';

const ACTIONS = new Map<string, UiAction>([
  ['Enter', 'ui_accept'],
  [' ', 'ui_accept'],
  ['ArrowLeft', 'ui_left'],
  ['ArrowUp', 'ui_up'],
  ['ArrowRight', 'ui_right'],
  ['ArrowDown', 'ui_down'],
  ['Home', 'ui_home'],
  ['End', 'ui_end'],
  ['Tab', 'ui_focus_next'],
]);
const EVENTS = ['keydown', 'keyup'] as const;

const canvases = new Set<Canvas>();

/** Whether Pixi would let pointer events reach what is in it, and it is part of what was last rendered. */
function takesInput(container: Container | null, stage: Container | undefined): boolean {
  if (!container?.visible || container.eventMode === 'none' || container.interactiveChildren === false) return false;
  return container === stage || takesInput(container.parent, stage);
}

/** Keys that go to another element of the page, such as a text field, are that element's. */
function isFor({ view, screen: { renderer } }: Canvas, { target }: KeyboardEvent): boolean {
  return (target === document.body || target === renderer?.canvas) && takesInput(view, renderer?.lastObjectRendered);
}

/** Each view has a focus of its own. The keys go to the one in which a control last took it. */
function onKey(event: KeyboardEvent): void {
  const { key, type, shiftKey, repeat } = event;
  const action = key === 'Tab' && shiftKey ? 'ui_focus_prev' : ACTIONS.get(key);
  const isShortcut = type === 'keydown' && (event.ctrlKey || event.altKey || event.metaKey);
  if (!action || isShortcut || event.defaultPrevented) return;
  const [instance] = [...canvases]
    .flatMap((canvas) => (isFor(canvas, event) ? canvas.root.instance : []))
    .sort((a, b) => focusTime(b) - focusTime(a));
  if (!instance || focusTime(instance) === 0) return;
  // A key that is still held from the last menu must not press a button of this one.
  if ((repeat && action === 'ui_accept') || pushAction(instance.scene, action, type === 'keydown'))
    event.preventDefault();
}

export class KeyboardInput implements CanvasPlugin {
  readonly #canvas: Canvas;

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
    canvases.add(canvas);
    // A worker has no document. Adding the same listener again does nothing.
    for (const type of EVENTS) globalThis.document?.addEventListener(type, onKey);
  }

  destroy(): void {
    canvases.delete(this.#canvas);
    if (canvases.size === 0) for (const type of EVENTS) globalThis.document?.removeEventListener(type, onKey);
  }
}
