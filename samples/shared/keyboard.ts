const held = new Set<string>();
/** A tap that falls between two frames still counts for one. */
const unread = new Set<string>();

const LEFT = ['ArrowLeft', 'KeyA'];
const RIGHT = ['ArrowRight', 'KeyD'];
const UP = ['ArrowUp', 'KeyW'];
const DOWN = ['ArrowDown', 'KeyS'];

/** The keys with which a focused slider, checkbox or button is worked. */
const CONTROL_KEYS = /^(Arrow|Space|Enter)/;

/** Whether the pointer, and not the Tab key, gave the focus. */
let wasClicked = false;

/** Someone who has clicked a control expects to go on playing, and someone who has tabbed to it expects to work it. */
function isForTheGame({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isInControl = target instanceof Element && target.matches('input, select, button');
  return !(ctrlKey || metaKey || altKey || (isInControl && !wasClicked && CONTROL_KEYS.test(code)));
}

addEventListener('pointerdown', () => {
  wasClicked = true;
});
addEventListener('keydown', (event) => {
  if (event.code === 'Tab') wasClicked = false;
  if (!isForTheGame(event)) return;
  if (/^(Arrow|Space)/.test(event.code)) {
    event.preventDefault();
    // Some browsers tick a focused checkbox when Space comes up, whatever happened when it went down.
    if (event.target instanceof HTMLElement) event.target.blur();
  }
  held.add(event.code);
  unread.add(event.code);
});
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());

/** Keys are named by their `code`, as in `Space` or `KeyX`. */
export function isHeld(...codes: string[]): boolean {
  return codes.some((code) => unread.delete(code) || held.has(code));
}

export function onPress(codes: string[], listener: () => void): void {
  addEventListener('keydown', (event) => {
    if (isForTheGame(event) && !event.repeat && codes.includes(event.code)) listener();
  });
}

/** Where the arrows or WASD point: each of x and y is -1, 0 or 1, and y grows downwards. */
export function heldDirection(): [x: number, y: number] {
  return [Number(isHeld(...RIGHT)) - Number(isHeld(...LEFT)), Number(isHeld(...DOWN)) - Number(isHeld(...UP))];
}
