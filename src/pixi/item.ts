import type { Container } from 'pixi.js';
import type { NodeData } from '../nodes/node-data.ts';
import { clamp } from '../values/approx.ts';
import { SHAPE, STYLE } from './changes.ts';
import { Group } from './group.ts';
import { PAINTERS } from './painters/index.ts';
import { LabelDecorator } from './painters/label.ts';
import type { Decorator, Painter, Studio } from './painters/painter.ts';
import { Drawing, NodeContainer, place } from './render/node-container.ts';
import { Triangles } from './render/triangles.ts';
import { Style } from './style.ts';

const CLIP_ONLY = 1;

const gain = new Float64Array(4);

export function isDrawn({ type }: NodeData): boolean {
  return PAINTERS.has(type) || type === 'Label' || type === 'CanvasGroup';
}

/** Gives the container as much of a colour as a tint can hold. */
function tint(container: Container, color: Float64Array): void {
  let rgb = 0;
  for (let channel = 0; channel < 3; channel++) rgb = (rgb << 8) | Math.round(clamp(color[channel], 0, 1) * 255);
  container.tint = rgb;
  container.alpha = clamp(color[3], 0, 1);
}

/** One node in a view: one that has a container, or lies above one that has. */
export class Item {
  readonly node: NodeData;
  /** The item of its parent node, unless a node that is not 2D comes between. */
  readonly parent: Item | undefined;
  /** In tree order. */
  readonly children: Item[] = [];
  readonly style: Style = new Style();
  container: NodeContainer | Drawing | undefined;
  group: Group | undefined;
  /** `STYLE` and `SHAPE`, for what has yet to reach Pixi. */
  pending: number = STYLE | SHAPE;
  readonly #studio: Studio;
  #painter: Painter | undefined;
  #decorator: Decorator | undefined;
  #placedAt = 0;

  constructor(studio: Studio, node: NodeData, parent: Item | undefined) {
    this.#studio = studio;
    this.node = node;
    this.parent = parent;
  }

  /** The item that it takes its transform, colour and depth from. */
  get carrier(): Item | undefined {
    return this.#studio.properties.flag(this.node, 'top_level') ? undefined : this.parent;
  }

  /** Makes the container. `custom` is the game's own view, which replaces ours. */
  show(custom?: Container): Container {
    const { node } = this;
    const Painter = custom ? undefined : PAINTERS.get(node.type);
    const drawing = Painter && new Drawing(new Triangles(), node.path);
    const container = drawing ?? new NodeContainer({ label: node.path });
    if (drawing) this.#painter = new Painter(this.#studio, node, drawing);
    if (!custom && node.type === 'Label') this.#decorator = new LabelDecorator(this.#studio.properties, node);
    const inner = custom ?? this.#decorator?.view;
    if (inner) container.addChild(inner);
    this.container = container;
    this.pending = STYLE | SHAPE;
    return container;
  }

  /** Parents come first. */
  update(canvas: Style): void {
    if (this.pending & STYLE) this.#restyle(canvas);
    const { container } = this;
    if (!container || container.destroyed) return;
    const { transforms } = this.#studio;
    const stencil = this.group?.stencil;
    if (transforms.movedGlobally(this.node.index, this.#placedAt)) {
      const at = transforms.global(this.node.index);
      this.#placedAt = transforms.clock;
      place(container, transforms.numbers, at);
      if (stencil) place(stencil, transforms.numbers, at);
    }
    if (!this.style.visible || !this.pending) return;
    this.pending = 0;
    this.#painter?.paint(this.style);
    this.#decorator?.paint();
    if (container instanceof Drawing) container.changed();
  }

  destroy(): void {
    this.container?.destroy({ children: true });
    this.group?.destroy();
  }

  #restyle(canvas: Style): void {
    const { style, children } = this;
    const { filter, repeat } = style;
    style.derive(this.#studio.properties, this.node, this.carrier?.style ?? canvas, this.parent?.style.visible ?? true);
    this.pending &= ~STYLE;
    if (style.filter !== filter || style.repeat !== repeat) this.pending |= SHAPE;
    for (let i = 0; i < children.length; i++) children[i].pending |= STYLE;
    if (!this.container || this.container.destroyed) return;
    this.#regroup(this.container);
    this.#color(this.container);
  }

  #regroup(container: Container): void {
    const { node } = this;
    const isCanvasGroup = node.type === 'CanvasGroup';
    const clipping = this.#studio.properties.number(node, 'clip_children');
    const drawing = container instanceof Drawing ? container : undefined;
    if (drawing) drawing.element.isHidden = clipping === CLIP_ONLY;
    if (!isCanvasGroup && !(drawing && clipping)) {
      this.group?.destroy();
      this.group = undefined;
    } else if (!this.group) {
      this.group = new Group(`${node.path} (group)`, drawing?.triangles);
      this.#placedAt = 0;
    }
    if (drawing) drawing.stencil = this.group?.stencil;
  }

  /** The container takes `modulate`, so that what the game puts in it does too. The drawing takes the rest. */
  #color(container: Container): void {
    const { properties } = this.#studio;
    const { modulate, visible } = this.style;
    const { group } = this;
    const blendMode = this.style.blendMode(properties);
    container.visible = visible;
    tint(container, modulate);
    properties.vector(gain, this.node, 'self_modulate', 1);
    if (this.#decorator) tint(this.#decorator.view, gain);
    if (container instanceof Drawing) {
      const { element } = container;
      for (let channel = 0; channel < 4; channel++)
        element.gain[channel] = gain[channel] * Math.max(modulate[channel], 1);
      if (element.ownBlendMode !== blendMode) container.blendMode = blendMode ?? 'inherit';
      element.ownBlendMode = blendMode;
      container.changed();
    } else container.blendMode = blendMode ?? 'inherit';
    if (!group) return;
    group.visible = visible;
    // Godot colours the members by `modulate`, and then the group as a whole by it again.
    for (let channel = 0; channel < 4; channel++) gain[channel] *= modulate[channel];
    if (group.stencil) group.stencil.alpha = clamp(gain[3], 0, 1);
    else group.composite(gain, blendMode);
  }
}
