/** Builds the page. Children that are strings become text, so no name from a file is ever read as markup. */

type Attributes = Record<string, string | number | undefined>;
type Child = Node | string;

/** A part of the page that follows the scene. `update` is called every frame. */
export interface PagePart {
  element: Element;
  update(): void;
}

export function setAttributes(target: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && target.getAttribute(name) !== `${value}`) target.setAttribute(name, `${value}`);
  }
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function button(
  label: string,
  onClick: (event: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = html('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', onClick);
  return made;
}

export function find<Kind extends Element = HTMLElement>(selector: string): Kind {
  return document.querySelector(selector) as Kind;
}

export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** Scrolls a list so that an item is in its middle. `scrollIntoView` would scroll the whole page too. */
export function reveal(item: Element, list: Element): void {
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollBy(
    (inner.left + inner.right - outer.left - outer.right) / 2,
    (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
  );
}

export function textWidth(text: string, font: string): number {
  const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  context.font = font;
  return context.measureText(text).width;
}

/** Reports the pointer from a press until its release, in pixels from the element's corner. */
export function onDrag(target: HTMLElement | SVGElement, listener: (x: number, y: number) => void): void {
  const report = (event: Event): void => {
    const { left, top } = target.getBoundingClientRect();
    const { clientX, clientY, pointerId, type } = event as PointerEvent;
    if (type === 'pointerdown') target.setPointerCapture(pointerId);
    if (target.hasPointerCapture(pointerId)) listener(clientX - left, clientY - top);
  };
  for (const type of ['pointerdown', 'pointermove']) target.addEventListener(type, report);
}

/** Sizes a canvas to its box, clears it, and gives a context that draws in CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Neighbours in a mixer's list of clips get hues that lie far apart. */
export function clipColor(index: number): string {
  return `oklch(0.74 0.12 ${(160 + index * 137.5) % 360})`;
}
