export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A press that moves less than this is a click. */
const SLACK = 4;
/** An arrow key drags the content by so many pixels the other way. */
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [40, 0],
  ArrowRight: [-40, 0],
  ArrowUp: [0, 40],
  ArrowDown: [0, -40],
};
const ZOOM_KEYS: Record<string, number> = { '+': 1.25, '=': 1.25, '-': 0.8 };

export function boxAround(points: readonly (readonly number[])[]): Box {
  const [[x, right], [y, bottom]] = [0, 1].map((axis) =>
    points.reduce(
      ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
      [Infinity, -Infinity],
    ),
  );
  return points.length > 0 ? { x, y, width: right - x, height: bottom - y } : { x: 0, y: 0, width: 0, height: 0 };
}

/** Pans an element's content by dragging or with the arrow keys, and zooms it with the wheel or with + and -. */
export class PreviewCamera {
  /** The point of the content that is in the middle. */
  x = 0;
  y = 0;
  zoom = 1;
  /** Whether the user has moved it since it was last fitted. */
  isMoved = false;
  /** Takes over a plain drag. Shift, or another button, still pans. */
  onTurn: ((x: number, y: number) => void) | undefined;
  readonly #element: HTMLElement;

  constructor(element: HTMLElement) {
    this.#element = element;
    let press: { x: number; y: number } | undefined;
    element.addEventListener('pointerdown', ({ x, y }) => {
      press = { x, y };
    });
    element.addEventListener('pointermove', (event) => {
      if (!press || event.buttons === 0) {
        press = undefined;
        return;
      }
      const [dx, dy] = [event.x - press.x, event.y - press.y];
      if (!element.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < SLACK) return;
      element.setPointerCapture(event.pointerId);
      press = { x: event.x, y: event.y };
      if (this.onTurn && event.buttons === 1 && !event.shiftKey) this.onTurn(dx, dy);
      else this.#pan(dx, dy);
    });
    element.addEventListener('contextmenu', (event) => event.preventDefault());
    element.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    element.addEventListener('keydown', (event) => this.#key(event));
    element.tabIndex = 0;
  }

  /** Where the content's origin is in the element. */
  get origin(): [number, number] {
    const { clientWidth, clientHeight } = this.#element;
    return [clientWidth / 2 - this.x * this.zoom, clientHeight / 2 - this.y * this.zoom];
  }

  /** Centres the box, and makes it fill so much of the element. */
  fit({ x, y, width, height }: Box, share: number, mostZoom = Infinity): void {
    const { clientWidth, clientHeight } = this.#element;
    const zoom = Math.min(share * Math.min(clientWidth / width, clientHeight / height), mostZoom);
    this.x = x + width / 2;
    this.y = y + height / 2;
    this.zoom = zoom > 0 && zoom < Infinity ? zoom : 1;
    this.isMoved = false;
  }

  /** Looks where another camera does, if the user has moved that one. */
  follow({ x, y, zoom, isMoved }: PreviewCamera): void {
    Object.assign(this, { x, y, zoom, isMoved });
  }

  #key(event: KeyboardEvent): void {
    const [arrow, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (!(arrow || factor) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (factor) this.#zoomBy(factor);
    else if (this.onTurn && !event.shiftKey) this.onTurn(...arrow);
    else this.#pan(...arrow);
  }

  #zoomBy(factor: number): void {
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.01), 20_000);
    this.isMoved = true;
  }

  #pan(dx: number, dy: number): void {
    this.x -= dx / this.zoom;
    this.y -= dy / this.zoom;
    this.isMoved = true;
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    const [dx, dy] = [event.x - left - width / 2, event.y - top - height / 2];
    this.#pan(-dx, -dy);
    this.#zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)));
    this.#pan(dx, dy);
  }
}
