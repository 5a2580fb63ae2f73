import { type ColorSource, Matrix, Rectangle, type Renderer } from 'pixi.js';
import { ownViewport, projectSize } from '../../behaviours/viewport.ts';
import type { SceneInstance } from '../../nodes/instance.ts';
import type { Canvas } from '../canvas.ts';
import { fitWindow } from './stretch.ts';
import { ViewportView } from './viewport-view.ts';

const DEFAULT_CLEAR_COLOR = [0.3, 0.3, 0.3];
/** How much of the scene may show beyond the window's edge before it is worth a mask. */
const SLACK = 0.01;

const matrix = new Matrix();
const seen = new Rectangle();

export function projectClearColor({ template }: SceneInstance): ColorSource {
  const color = template.settings.get('rendering/environment/defaults/default_clear_color');
  return (color as number[] | undefined) ?? DEFAULT_CLEAR_COLOR;
}

/** Pixi's default is opaque black. */
export function hasOwnBackground({ background }: Renderer): boolean {
  return background.color.toNumber() !== 0 || background.alpha !== 1;
}

/** The project's window, fitted to the canvas. */
export class GameWindow extends ViewportView {
  /** Whether the game has given it a size, so that it no longer follows the canvas. */
  isFixed = false;
  readonly #outermost: SceneInstance;
  #room: readonly number[] = [];

  constructor(canvas: Canvas, outermost: SceneInstance) {
    super(canvas, ownViewport(outermost), canvas.style);
    const [width, height] = projectSize(outermost.template.settings);
    this.#outermost = outermost;
    this.zIndex = -1;
    this.backdrop.tint = projectClearColor(outermost);
    this.fit(width, height);
  }

  fit(width: number, height: number): void {
    if (!(width >= 1 && height >= 1 && width * height < Infinity)) return;
    if (width === this.#room[0] && height === this.#room[1]) return;
    this.#room = [width, height];
    const { size, shown, margin } = fitWindow(this.#outermost.template.settings, this.#room);
    this.setTransform(matrix.set(shown[0] / size[0], 0, 0, shown[1] / size[1], margin[0], margin[1]));
    this.viewport.resize(size[0], size[1]);
  }

  /** It fills the canvas as the view's parent sees that, so the view's own transform still moves and scales it. */
  follow(renderer: Renderer): void {
    const { x, y } = this.canvas.screen.parentScale;
    if (!this.isFixed) this.fit(Math.round(renderer.screen.width / x), Math.round(renderer.screen.height / y));
  }

  override refresh(): void {
    const { screen, options } = this.canvas;
    const { size } = this.viewport;
    screen.rectIn(matrix.appendFrom(this.localTransform, screen.transform), seen);
    const overshoot = Math.max(-seen.left, -seen.top, seen.right - size[0], seen.bottom - size[1]);
    this.backdrop.visible = options.clearColor ?? !(screen.renderer && hasOwnBackground(screen.renderer));
    super.refresh(!!screen.renderer && overshoot > SLACK);
  }
}
