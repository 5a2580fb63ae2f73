/** Godot's `Input`, for the keyboard and for the page's touch buttons. */

/** The input map of project.godot. */
const KEYS = {
  move_left: ['ArrowLeft', 'KeyA'],
  move_right: ['ArrowRight', 'KeyD'],
  jump: ['Space', 'ArrowUp', 'KeyW'],
  pause: ['Escape', 'KeyP'],
};

type Action = keyof typeof KEYS;

/** What each key, by its code, and each finger, by its number, is holding down. */
const held = new Map<string | number, Action>();
const justPressed = new Set<Action>();
const buttons = document.querySelectorAll<HTMLElement>('[data-action]');

export const Input = {
  isActionPressed: (action: Action): boolean => [...held.values()].includes(action),
  isActionJustPressed: (action: Action): boolean => justPressed.has(action),
  getAxis: (negative: Action, positive: Action): number =>
    Number(Input.isActionPressed(positive)) - Number(Input.isActionPressed(negative)),
  /** A press is new for one step. */
  endStep: (): void => justPressed.clear(),
};

function hold(source: string | number, action: Action | undefined): void {
  if (action && !Input.isActionPressed(action)) justPressed.add(action);
  if (action) held.set(source, action);
  else held.delete(source);
  for (const { classList, dataset } of buttons)
    classList.toggle('held', Input.isActionPressed(dataset.action as Action));
}

addEventListener('keydown', (event) => {
  const action = (Object.keys(KEYS) as Action[]).find((name) => KEYS[name].includes(event.code));
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) hold(event.code, action);
});
addEventListener('keyup', ({ code }) => hold(code, undefined));
addEventListener('blur', () => {
  for (const source of held.keys()) hold(source, undefined);
});

// A thumb may slide from one button to the next, so this asks what is under it, and not where it came down.
for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
  addEventListener(type, ({ pointerId, buttons: pressed, clientX, clientY }) => {
    const under = pressed && type !== 'pointercancel' ? document.elementFromPoint(clientX, clientY) : null;
    hold(pointerId, (under?.getAttribute('data-action') as Action | null) ?? undefined);
  });
}
for (const button of buttons) {
  // A button that took the focus would keep the keyboard from the menus, and a long press would open the browser's own.
  for (const type of ['mousedown', 'contextmenu']) button.addEventListener(type, (event) => event.preventDefault());
}
