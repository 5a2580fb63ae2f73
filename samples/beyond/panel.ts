import type { Scene } from 'animtree';
import { element } from '../shared/dom.ts';
import { Plot } from './plot.ts';

export const FRAME = 1 / 60;

export interface PanelOptions {
  readonly title: string;
  /** The line that switches the feature on. Without one, the panel shows what Godot does. */
  readonly code?: string;
  /** What the read-out measures. */
  readonly measure: string;
  readonly range: readonly [low: number, high: number];
  /** The names of the plot's rows of dots. */
  readonly lanes?: readonly string[];
}

/** One fox, with its caption, its plot and its read-out. */
export abstract class Panel {
  readonly scene: Scene;
  readonly figure: HTMLElement;
  protected readonly plot: Plot;
  readonly #output: HTMLOutputElement;

  constructor(scene: Scene, { title, code, measure, range, lanes }: PanelOptions) {
    const caption = element('figcaption', {}, element('strong', {}, title), element('code', {}, code ?? 'as in Godot'));
    this.scene = scene;
    this.plot = new Plot(code ? '#7fd6a8' : '#ff9b8f', range, lanes);
    this.#output = element('output', { ariaLabel: `${title}: ${measure}`, ariaLive: 'off' });
    this.figure = element('figure', {}, caption, this.plot.canvas, element('p', {}, `${measure}: `, this.#output));
  }

  /** Steers the fox, advances it by one frame, and adds that to the plot. */
  abstract step(frame: number): void;

  protected abstract readOut(): string;

  draw(): void {
    this.plot.draw();
    this.#output.value = this.readOut();
  }
}
