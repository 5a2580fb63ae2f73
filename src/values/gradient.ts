import { clamp } from './approx.ts';
import { isNumbers, type Resource } from './value.ts';

const CONSTANT = 1;
const CUBIC = 2;

type Color = readonly number[];

/** Godot's Gradient, in sRGB. */
export class Gradient {
  readonly #stops: { offset: number; color: Color }[];
  readonly #mode: number;

  constructor(resource: Pick<Resource, 'get'>) {
    const [offsets, colors] = [resource.get('offsets'), resource.get('colors')];
    this.#mode = Number(resource.get('interpolation_mode'));
    this.#stops = (isNumbers(offsets) ? offsets : [])
      .map((offset, i) => {
        const color: unknown = Array.isArray(colors) && colors[i];
        return { offset, color: isNumbers(color) ? color : [0, 0, 0, 1] };
      })
      .sort((a, b) => a.offset - b.offset);
  }

  at(offset: number): Color {
    const stops = this.#stops;
    const next = stops.findIndex((stop) => stop.offset > offset);
    if (next <= 0) return stops.at(next)?.color ?? [0, 0, 0, 1];
    const [before, from, to, after] = [-2, -1, 0, 1].map((step) => stops[clamp(next + step, 0, stops.length - 1)]);
    const t = this.#mode === CONSTANT ? 0 : (offset - from.offset) / (to.offset - from.offset);
    return from.color.map((start, i) => {
      const step = to.color[i] - start;
      const [entry, exit] = [(to.color[i] - before.color[i]) / 2, (after.color[i] - start) / 2];
      const bulge = this.#mode === CUBIC ? t * (1 - t) * ((entry - step) * (1 - t) - (exit - step) * t) : 0;
      return start + step * t + bulge;
    });
  }
}
