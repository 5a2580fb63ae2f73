import { type Container, Matrix, Point, type Rectangle, type Renderer } from 'pixi.js';
import { renderOptionsOf } from './render/pipe.ts';

/** Stands for a side that has no end, and is still safe to compute with. */
const BOUNDLESS = 2 ** 30;

/** What a view is being rendered to. Until its first render, that is taken to be Godot's default window. */
export class Screen {
  /** From the view's space to the target's pixels. */
  readonly transform: Matrix = new Matrix();
  /** For the texture of a SubViewport, where its pixels are shown among those of the view's own target. */
  readonly placement: Matrix = new Matrix();
  /** In the target's pixels. */
  width = 1152;
  height = 648;
  renderer: Renderer | undefined;
  /** How much the containers above the view enlarge it. */
  readonly parentScale: Point = new Point(1, 1);
  /** Whether the view is kept in a texture, which has to hold all of it. */
  #isCached = false;

  measure(view: Container, renderer: Renderer): void {
    const options = renderOptionsOf(renderer);
    const { pixelWidth, pixelHeight, resolution } = options?.target
      ? renderer.renderTarget.getRenderTarget(options.target)
      : renderer.renderTarget.rootRenderTarget;
    const transform = this.transform.identity();
    let own = view.localTransform;
    this.renderer = renderer;
    this.width = pixelWidth;
    this.height = pixelHeight;
    this.#isCached = false;
    for (let above: Container | null = view; above; above = above.parent) {
      const isRoot = above === options?.container;
      above.updateLocalTransform();
      const local = (isRoot && options.transform) || above.localTransform;
      if (above === view) own = local;
      else transform.prepend(local);
      this.#isCached ||= above.isCachedAsTexture;
      if (isRoot) break;
    }
    const { a, b, c, d } = transform;
    this.parentScale.set(Math.sqrt(a * a + b * b), Math.sqrt(c * c + d * d));
    transform.append(own).scale(resolution, resolution);
  }

  /** The smallest rectangle that holds the screen, in the space that `toScreen` leads from. */
  rectIn({ a, b, c, d, tx, ty }: Matrix, out: Rectangle, isBoundless = false): Rectangle {
    const scale = 1 / (a * d - b * c);
    const { width, height } = this;
    const isFlat = !Number.isFinite(scale);
    if (isFlat || isBoundless || this.#isCached) {
      out.width = out.height = isFlat ? 0 : BOUNDLESS;
      out.x = out.y = -out.width / 2;
      return out;
    }
    const x = width / 2 - tx;
    const y = height / 2 - ty;
    out.width = (Math.abs(d) * width + Math.abs(c) * height) * Math.abs(scale);
    out.height = (Math.abs(b) * width + Math.abs(a) * height) * Math.abs(scale);
    out.x = (d * x - c * y) * scale - out.width / 2;
    out.y = (a * y - b * x) * scale - out.height / 2;
    return out;
  }
}
