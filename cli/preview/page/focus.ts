const FOCUSABLE = 'a, button, input, select, [tabindex]';

/** What tells a control from its neighbours, and is the same for the one that is built in its place. */
function nameOf(control: Element): string {
  const group = control.parentElement?.closest('[aria-label]')?.ariaLabel;
  const label = control.ariaLabel ?? control.getAttribute('href') ?? (control.closest('label') ?? control).textContent;
  return [control.tagName, control.getAttribute('type'), group, label].join('\n');
}

/** Rebuilds a part of the page. If the focused control is replaced, its successor takes the focus. */
export function keepingFocus(rebuild: () => void): void {
  const focused = document.activeElement;
  const name = focused && nameOf(focused);
  rebuild();
  if (!focused || document.activeElement === focused) return;
  const controls = [...document.querySelectorAll<HTMLElement | SVGElement>(FOCUSABLE)];
  controls.find((control) => nameOf(control) === name)?.focus({ preventScroll: true });
}
