import { type BLEND_MODES, type Container, Matrix, Rectangle } from 'pixi.js';
import { clamp } from '../values/approx.ts';
import type { Canvas } from './canvas.ts';
import { COLOR, PLACE, STYLE } from './changes.ts';
import type { NodeItem } from './node-item.ts';
import { Drawing, place } from './render/drawing.ts';
import { SUBTRACT } from './render/pipe.ts';
import type { SceneItems } from './scene-items.ts';
import { Style } from './style.ts';
import type { YSort } from './y-sort.ts';

/** By a CanvasItemMaterial's `blend_mode`. */
const BLEND_MODES_BY_NUMBER: (BLEND_MODES | undefined)[] = [undefined, 'add', SUBTRACT, 'multiply'];

const matrix = new Matrix();

/** Gives the container as much of a colour as a tint can hold. */
export function tint(container: Container, color: Float64Array): void {
  let rgb = 0;
  for (let channel = 0; channel < 3; channel++) rgb = (rgb << 8) | Math.round(clamp(color[channel], 0, 1) * 255);
  container.tint = rgb;
  container.alpha = clamp(color[3], 0, 1);
}

/** What has one transform, one style and one place in the order of drawing: a node, or a part of one. */
export abstract class CanvasItem {
  readonly style: Style = new Style();
  /** @internal */
  readonly canvas: Canvas;
  /** @internal */
  readonly scene: SceneItems;
  /** @internal The item of the node that this is, or is a part of. */
  abstract readonly owner: NodeItem;
  /** @internal */
  parent: NodeItem | undefined;
  /** @internal The item of the CanvasLayer or the SubViewport that it is drawn in. */
  layer: NodeItem | undefined;
  /** @internal The parent, if it takes its transform, colour and depth from that. */
  carrier: NodeItem | undefined;
  /** @internal What stands for it in Pixi's scene. An item that only lies above others has none. */
  shown: Container | undefined;
  /** @internal In the order of drawing. The first is also the item's container, and holds the others. */
  readonly drawings: Drawing[] = [];
  /** @internal The kinds of change that have yet to reach Pixi. */
  pending = 0;
  /** @internal */
  isBehindParent = false;
  /** @internal */
  sortsByY = false;
  /** @internal The y-sort that it is a member of. */
  ySort: YSort | undefined;
  /** @internal Its y there. */
  sortY = 0.5;
  /** @internal Counts up along a node's parts. */
  partIndex = 0;
  /** @internal The ranks that it takes there, with all that is under it. */
  startRank = 0;
  /** @internal */
  endRank = 0;
  /** @internal */
  isDestroyed = false;

  /** @internal */
  constructor(scene: SceneItems, parent: NodeItem | undefined) {
    this.scene = scene;
    this.canvas = scene.canvas;
    this.parent = parent;
    this.canvas.order.count++;
    this.canvas.order.invalidate(this);
  }

  /** The container that follows it, for pointer events. The view sets its transform, tint, alpha and visibility. */
  get container(): Container {
    return this.shown && !this.shown.destroyed ? this.shown : this.drawing();
  }

  /** How many of the screen's pixels one of its own covers, along the axis that is stretched more. */
  get pixelScale(): number {
    const { a, b, c, d } = this.toScreen(matrix);
    return Math.sqrt(Math.max(a * a + b * b, c * c + d * d));
  }

  /** @internal What holds its container, unless a group does. */
  get host(): Container {
    return this.owner.viewport?.hostOf(this.layer) ?? this.canvas.view;
  }

  /** @internal */
  get layerNumber(): number {
    const { layer } = this;
    return layer && !layer.ownViewport ? layer.scene.properties.number(layer.data, 'layer', 1) : 0;
  }

  /** @internal */
  get blendMode(): BLEND_MODES | undefined {
    const { material } = this.style;
    return material && BLEND_MODES_BY_NUMBER[this.scene.properties.number(material, 'blend_mode')];
  }

  /** One of its drawings, which is made when it is first asked for. They are drawn in the order of their indices. */
  drawing(index = 0): Drawing {
    const { drawings } = this;
    while (drawings.length <= index) {
      const drawing = new Drawing(this);
      if (this.shown) this.shown.addChildAt(drawing, drawings.length - Number(this.shown === drawings[0]));
      else this.show(drawing);
      drawings.push(drawing);
      this.invalidate(COLOR);
    }
    return drawings[index];
  }

  /** Empties its drawings, from that index on. They are kept for later use. */
  clear(first = 0): void {
    for (let i = first; i < this.drawings.length; i++) this.drawings[i].clear();
  }

  /** The smallest rectangle in its own space that holds all of the screen. Under a parallax, it has no end. */
  visibleRect(out: Rectangle = new Rectangle()): Rectangle {
    return this.owner.screen.rectIn(this.toScreen(matrix), out, this.owner.mayRepeat);
  }

  /** @internal From its own space to the pixels of what is being rendered to. */
  toScreen(out: Matrix): Matrix {
    const { view } = this.canvas;
    this.canvas.usesScreen = true;
    this.globalTransform(out);
    for (let above: Container | null = this.host; above && above !== view; above = above.parent)
      out.prepend(above.localTransform);
    return out.prepend(this.owner.screen.transform);
  }

  /** @internal From its own space to the scene's. */
  abstract globalTransform(out: Matrix): Matrix;

  /** @internal Asks for those kinds of change to be passed on at the next sync. */
  invalidate(changes: number): void {
    if (this.pending === 0) this.canvas.enqueue(this);
    this.pending |= changes;
  }

  /** @internal Passes on its pending changes, and `inherited`, those of its parent that reach it too. */
  refresh(inherited: number): void {
    const changes = this.pending | inherited;
    this.pending = changes;
    if (changes & STYLE) this.restyle();
    if (changes & PLACE) this.#place();
    const hasPainted = this.paint(changes);
    if (hasPainted || changes & (STYLE | COLOR)) this.#color();
    const added = this.pending & ~changes & ~COLOR;
    this.pending = 0;
    if (added) this.invalidate(added);
  }

  /** @internal */
  colorDrawing(drawing: Drawing): void {
    const { modulate, selfModulate } = this.style;
    const { element } = drawing;
    for (let lane = 0; lane < 4; lane++) element.gain[lane] = selfModulate[lane] * Math.max(modulate[lane], 1);
    element.ownBlendMode = this.blendMode;
    element.shading = this.canvas.shade(drawing);
    drawing.changed();
  }

  destroy(): void {
    if (this.isDestroyed) return;
    this.isDestroyed = true;
    this.shown?.destroy({ children: true });
    this.ySort?.remove(this);
    this.canvas.order.count--;
  }

  /** @internal */
  protected show(container: Container): void {
    this.shown = container;
    container.label = this.owner.data.path;
    this.invalidate(STYLE | PLACE);
    this.canvas.order.invalidate(this);
  }

  /** @internal Works out `style` and the fields that decide its order. */
  protected abstract restyle(): void;

  /** @internal Returns whether it painted. */
  protected paint(_changes: number): boolean {
    return false;
  }

  #place(): void {
    if (this.shown) place(this.shown, this);
    this.canvas.order.moved(this);
  }

  /** The container takes `modulate`, so that what the game puts in it does too. The drawings take the rest. */
  #color(): void {
    const { shown, drawings } = this;
    const { modulate, visible } = this.style;
    if (!shown || shown.destroyed) return;
    shown.visible = visible;
    shown.blendMode = this.blendMode ?? 'inherit';
    tint(shown, modulate);
    for (let i = 0; i < drawings.length; i++) this.colorDrawing(drawings[i]);
  }
}
