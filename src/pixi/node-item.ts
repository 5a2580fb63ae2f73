import { type Container, Matrix } from 'pixi.js';
import type { SceneInstance } from '../nodes/instance.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { carriesChildren, isCanvasItem } from '../nodes/transforms.ts';
import { clamp, EPSILON } from '../values/approx.ts';
import { CanvasItem, tint } from './canvas-item.ts';
import { INHERITED, PLACE, SHAPE, STYLE } from './changes.ts';
import { Gap, MAX_Z } from './draw-order.ts';
import { CompositeGroup, type Group, RectangleClip, ShapeClip } from './group.ts';
import type { Painter, PainterClass } from './painter.ts';
import { Part, type PartOptions } from './part.ts';
import { NodeContainer } from './render/drawing.ts';
import type { SceneItems } from './scene-items.ts';
import type { Screen } from './screen.ts';
import type { ViewportView } from './window/viewport-view.ts';

/** The `clip_children` that hides the node itself. */
const CLIP_ONLY = 1;

const matrix = new Matrix();

function read(out: Matrix, numbers: Float64Array, at: number): Matrix {
  return out.set(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at + 4], numbers[at + 5]);
}

/** One node in a view: one that shows something, or lies above one that does. */
export class NodeItem extends CanvasItem {
  /** @internal */
  readonly data: NodeData;
  /** @internal */
  readonly owner: NodeItem = this;
  /** @internal In tree order. */
  readonly children: NodeItem[] = [];
  /** @internal In the order of drawing. */
  readonly parts: Part[] = [];
  /** @internal For added scenes that it carries. */
  readonly gapAfterChildren: Gap = new Gap();
  /** @internal For those of their nodes that nothing carries. */
  readonly gapAfterRoots: Gap = new Gap();
  /** @internal */
  group: Group | undefined;
  /** @internal With `clip_contents`, the groups for what is under it but drawn at another depth. */
  clipsByDepth: Map<number, Group> | undefined;
  /** @internal The nearest item above it that has a group. */
  outer: NodeItem | undefined;
  /** @internal */
  painter: Painter | undefined;
  /** @internal */
  isReplaced = false;
  /** @internal The window or the SubViewport that it is drawn in. A view that stands for no window has none. */
  viewport: ViewportView | undefined;
  /** @internal Is set for a SubViewport that is shown. */
  ownViewport: ViewportView | undefined;
  /** @internal What it is rendered to: the view's target, or the texture of a SubViewport that it is in. */
  screen: Screen = this.canvas.screen;
  /** @internal Whether it is a parallax, or under one. */
  mayRepeat = false;
  /** @internal Whether it is drawn at whole pixels. */
  snaps = false;
  /** Whether it is a control that is drawn at whole pixels while it is upright, and whether it is or lies under one. */
  #snapsAsControl = false;
  #followsSnappedControl = false;
  /** Whether it is in a CanvasLayer that does not carry it, and whose transform it takes all the same. */
  #isLoose = false;
  #views: Container[] | undefined;
  #needsPaint = false;

  /** @internal */
  constructor(scene: SceneItems, data: NodeData, parent: NodeItem | undefined) {
    super(scene, parent);
    this.data = data;
    this.invalidate(STYLE | PLACE);
  }

  /** @internal */
  get instance(): SceneInstance {
    return this.scene.instance;
  }

  /** Has the painter paint again before the next render. */
  repaint(): void {
    this.invalidate(SHAPE);
  }

  /** Adds a piece that is sorted on its own, and has drawings of its own. It stays until it is destroyed. */
  addPart(options: PartOptions = {}): Part {
    const part = new Part(this, options);
    const before = this.parts.findLastIndex((other) => (other.options.order ?? 0) <= (options.order ?? 0));
    this.parts.splice(before + 1, 0, part);
    return part;
  }

  /** @internal Puts all of its parts in another order of drawing. */
  reorderParts(parts: readonly Part[]): void {
    for (let i = 0; i < parts.length; i++) this.parts[i] = parts[i];
    this.canvas.order.invalidate(this);
  }

  /** Shows one of Pixi's own objects over the drawings. It takes the node's `self_modulate` too. */
  addView<View extends Container>(view: View): View {
    const holder = this.holder().addChild(new NodeContainer());
    this.#views = [...(this.#views ?? []), holder];
    this.invalidate(STYLE);
    return holder.addChild(view);
  }

  /** @internal Its container. Where it has none yet, it gets one that draws nothing. */
  holder(): Container {
    if (!this.shown || this.shown.destroyed) this.show(new NodeContainer());
    return this.container;
  }

  /** @internal Puts a scene's root after the other children of its host. */
  attach(host: NodeItem): void {
    this.parent = host;
    host.children.push(this);
    this.invalidate(STYLE | PLACE);
    this.canvas.order.added(this);
  }

  /** @internal */
  detach(): void {
    const siblings = this.parent?.isDestroyed ? undefined : this.parent?.children;
    siblings?.splice(siblings.lastIndexOf(this), 1);
    this.parent = undefined;
  }

  /** @internal */
  paintWith(Painter: PainterClass): void {
    this.painter?.destroy?.();
    this.drawing();
    this.clear();
    this.painter = new Painter(this);
    this.invalidate(STYLE | SHAPE);
  }

  /** @internal Shows the game's own view, in place of what a painter would draw. */
  replaceWith(view: Container): void {
    this.isReplaced = true;
    this.addView(view);
  }

  /** @internal */
  globalTransform(out: Matrix): Matrix {
    const { transforms } = this.scene;
    if (this.snaps || this.#followsSnappedControl) {
      out.identity();
      for (let item: NodeItem | undefined = this; item; item = item.carrier) {
        read(matrix, item.scene.transforms.numbers, item.scene.transforms.local(item.data.index));
        if (this.snaps || (item.#snapsAsControl && Math.abs(matrix.a * matrix.b) < EPSILON)) {
          matrix.tx = Math.round(matrix.tx);
          matrix.ty = Math.round(matrix.ty);
        }
        out.prepend(matrix);
      }
    } else read(out, transforms.numbers, transforms.global(this.data.index));
    if (!this.#isLoose || !this.layer) return out;
    const { scene, data } = this.layer;
    return out.prepend(read(matrix, scene.transforms.numbers, scene.transforms.local(data.index)));
  }

  /** @internal */
  override refresh(inherited: number): void {
    const passed = (this.pending | inherited) & INHERITED;
    const { parts, children } = this;
    // Moving the whole scene leaves its polygons where they were against their skeletons, unless one stays behind.
    const movesAlong = this.data.parent ? !!this.carrier && !(this.pending & PLACE) : true;
    if (!movesAlong || (this.pending | inherited) & ~PLACE) this.scene.haveItemsChanged = true;
    if (passed) this.scene.transforms.refresh();
    super.refresh(inherited);
    if (this.group) this.refreshGroups();
    if (!passed) return;
    for (let i = 0; i < parts.length; i++) parts[i].refresh(passed);
    for (let i = 0; i < children.length; i++) children[i].refresh(passed);
  }

  /** @internal */
  refreshGroups(): void {
    if (this.group) this.group.visible = this.style.visible;
    this.group?.refresh(this.blendMode);
    if (this.clipsByDepth) for (const clip of this.clipsByDepth.values()) clip.refresh();
  }

  /** @internal */
  override destroy(): void {
    if (this.isDestroyed) return;
    this.painter?.destroy?.();
    super.destroy();
    for (const part of this.parts) part.destroy();
    for (const child of this.children) (child.scene === this.scene ? child : child.scene).destroy();
    this.#ungroup();
    this.detach();
  }

  /** @internal A `top_level` node inherits from the canvas, but is still hidden with its parent. */
  protected restyle(): void {
    const { style, data, parent } = this;
    const { properties } = this.scene;
    const { filter, repeat } = style;
    const isCarried = !!parent && isCanvasItem(data) && carriesChildren(parent.data);
    this.#reorder(isCarried && !properties.flag(data, 'top_level') ? parent : undefined);
    const inherited = this.carrier?.style ?? this.viewport?.defaults ?? this.canvas.style;
    style.visible = (!isCarried || parent.style.visible) && properties.flag(data, 'visible', true);
    properties.vector(style.modulate, data, 'modulate', 1);
    for (let lane = 0; lane < 4; lane++) style.modulate[lane] *= inherited.modulate[lane];
    properties.vector(style.selfModulate, data, 'self_modulate', 1);
    style.filter = properties.number(data, 'texture_filter') || inherited.filter;
    style.repeat = properties.number(data, 'texture_repeat') || inherited.repeat;
    style.lightMask = properties.number(data, 'light_mask', 1);
    const isShared = properties.flag(data, 'use_parent_material');
    style.material = isShared ? inherited.material : properties.resource(data, 'material');
    this.#needsPaint ||= style.filter !== filter || style.repeat !== repeat;
    if (this.#views) for (const view of this.#views) tint(view, style.selfModulate);
    this.#regroup();
  }

  /** @internal */
  protected override paint(changes: number): boolean {
    this.#needsPaint ||= (changes & SHAPE) > 0;
    if (!this.#needsPaint || !this.style.visible || this.shown?.destroyed) return false;
    this.#needsPaint = false;
    this.painter?.paint();
    return true;
  }

  #reorder(carrier: NodeItem | undefined): void {
    const { data, parent, style } = this;
    const { properties } = this.scene;
    const base = carrier && properties.flag(data, 'z_as_relative', true) ? carrier.style.z : 0;
    if (carrier !== this.carrier) this.pending |= PLACE;
    this.carrier = carrier;
    this.layer = this.ownViewport || data.isClass('CanvasLayer') ? this : parent?.layer;
    this.viewport = this.ownViewport ?? parent?.viewport ?? this.canvas.window;
    this.screen = this.ownViewport?.screen ?? parent?.screen ?? this.canvas.screen;
    this.snaps = !!this.viewport?.viewport.snaps;
    this.#snapsAsControl = data.isClass('Control') && this.canvas.snapsControls;
    this.#followsSnappedControl = this.#snapsAsControl || (!!carrier && carrier.#followsSnappedControl);
    this.mayRepeat ||= !!carrier?.mayRepeat;
    this.#isLoose = carrier ? carrier.#isLoose : this.layer !== this;
    style.z = clamp(base + Math.trunc(properties.number(data, 'z_index') || 0), -MAX_Z, MAX_Z);
    this.isBehindParent = properties.flag(data, 'show_behind_parent');
    this.sortsByY = properties.flag(data, 'y_sort_enabled');
  }

  #regroup(): void {
    const drawing = this.drawings.at(0);
    const clipping = drawing ? this.scene.properties.number(this.data, 'clip_children') : 0;
    const Kind = this.#groupKind(clipping);
    if (drawing) drawing.element.isHidden = Kind === ShapeClip && clipping === CLIP_ONLY;
    if (Kind === this.group?.constructor) return;
    this.#ungroup();
    this.group = Kind && new Kind(this);
    this.canvas.order.invalidate(this);
    if (drawing) drawing.stencil = this.group instanceof ShapeClip ? this.group.hole : undefined;
  }

  #groupKind(clipping: number): (new (item: NodeItem) => Group) | undefined {
    if (this.data.isClass('CanvasGroup')) return CompositeGroup;
    if (clipping > 0) return ShapeClip;
    return this.scene.properties.flag(this.data, 'clip_contents') ? RectangleClip : undefined;
  }

  #ungroup(): void {
    for (const group of [this.group, ...(this.clipsByDepth?.values() ?? [])]) if (!group?.destroyed) group?.destroy();
    this.group = this.clipsByDepth = undefined;
  }
}
