import { element } from '../shared/dom.ts';

/** How many frames a plot holds. */
export const SPAN = 300;

const HEIGHT = 120;
const LANE_HEIGHT = 18;
const MARGIN = 8;
const QUIET = '#9ba6bd';

export interface Moment {
  readonly value: number;
  /** Draws an upright line. */
  readonly isMarked?: boolean;
  /** The lanes that have a dot. */
  readonly dots?: readonly string[];
}

/** A trace that scrolls to the left, over rows of dots. */
export class Plot {
  readonly canvas: HTMLCanvasElement = element('canvas');
  /** Oldest first. */
  readonly moments: Moment[] = [];
  readonly #color: string;
  readonly #range: readonly [number, number];
  readonly #lanes: readonly string[];

  constructor(color: string, range: readonly [number, number], lanes: readonly string[] = []) {
    this.#color = color;
    this.#range = range;
    this.#lanes = lanes;
    this.canvas.style.height = `${HEIGHT}px`;
  }

  add(moment: Moment): void {
    if (this.moments.push(moment) > SPAN) this.moments.shift();
  }

  draw(): void {
    const { canvas, moments } = this;
    const width = canvas.clientWidth;
    const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    const left = this.#lanes.length > 0 ? 44 : 0;
    const floor = HEIGHT - MARGIN - this.#lanes.length * LANE_HEIGHT;
    const [low, high] = this.#range;
    const xOf = (index: number): number => left + ((width - left - MARGIN) * index) / SPAN;
    const yOf = (lane: string): number => floor + (this.#lanes.indexOf(lane) + 0.7) * LANE_HEIGHT;
    canvas.width = width * devicePixelRatio;
    canvas.height = HEIGHT * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);

    pen.fillStyle = QUIET;
    pen.font = '12px system-ui, sans-serif';
    for (const lane of this.#lanes) pen.fillText(lane, MARGIN, yOf(lane) + 4);
    for (const [i, { isMarked, dots = [] }] of moments.entries()) {
      pen.fillStyle = '#2e374c';
      if (isMarked) pen.fillRect(xOf(i - 1), 0, 1.5, HEIGHT);
      pen.fillStyle = '#ffd166';
      pen.beginPath();
      for (const lane of dots) pen.roundRect(xOf(i) - 4, yOf(lane) - 4, 8, 8, 4);
      pen.fill();
    }
    pen.strokeStyle = this.#color;
    pen.lineWidth = 2;
    pen.lineJoin = 'round';
    pen.beginPath();
    for (const [i, { value }] of moments.entries()) {
      pen.lineTo(xOf(i), floor - ((floor - MARGIN) * (value - low)) / (high - low));
    }
    pen.stroke();
  }
}
