import { byId, element } from '../shared/dom.ts';

type Point = readonly [x: number, y: number];

/** How much of the pad lies between its middle and a coordinate of 1. */
const REACH = 0.4;

/** The square in `#pad` on which the blend position is dragged. Each axis runs from -1 to 1, and y grows upwards. */
export class Pad {
  target: Point;
  readonly #thumb = element('i');
  readonly #labels = new Map<string, HTMLElement>();

  constructor(points: readonly (readonly [string, Point])[], start: Point) {
    const pad = byId('pad');
    this.target = start;
    for (const [clip, point] of points) this.#labels.set(clip, place(element('span', {}, clip), point));
    pad.append(...this.#labels.values(), this.#thumb);
    const drag = ({ buttons, clientX, clientY, pointerId }: PointerEvent): void => {
      if (!buttons) return;
      const { left, top, width, height } = pad.getBoundingClientRect();
      const scaled = (share: number): number => Math.min(Math.max((share - 0.5) / REACH, -1), 1);
      this.target = [scaled((clientX - left) / width), -scaled((clientY - top) / height)];
      pad.setPointerCapture(pointerId);
    };
    pad.onpointerdown = pad.onpointermove = drag;
  }

  show([x, y]: readonly number[], weights: Readonly<Record<string, number>>): void {
    place(this.#thumb, [x, y]);
    for (const [clip, label] of this.#labels) label.style.opacity = `${0.4 + 0.6 * weights[clip]}`;
  }
}

function place(mark: HTMLElement, [x, y]: Point): HTMLElement {
  Object.assign(mark.style, { left: `${50 + 100 * REACH * x}%`, top: `${50 - 100 * REACH * y}%` });
  return mark;
}
