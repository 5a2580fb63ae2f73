/** A SubViewport is drawn straight into its container where it can be, and otherwise into a texture. */
import '../index.ts';
import { type ColorSource, Matrix } from 'pixi.js';
import { ownViewport } from '../../behaviours/viewport.ts';
import type { NodeClass } from '../../nodes/node-class.ts';
import type { NodeData } from '../../nodes/node-data.ts';
import { type Properties, propertiesOf } from '../../nodes/properties.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import type { Resource } from '../../values/value.ts';
import { SHAPE } from '../changes.ts';
import type { NodeItem } from '../node-item.ts';
import { Painter } from '../painter.ts';
import { viewportTexturesOf } from '../picture.ts';
import type { ViewExtra } from '../view-extra.ts';
import { hasOwnBackground, projectClearColor } from './game-window.ts';
import { OffscreenView, OffscreenViews } from './offscreen-view.ts';
import { ViewportView } from './viewport-view.ts';

const UPDATE_DISABLED = 0;
const CLEAR_ALWAYS = 0;

const room = new Float64Array(2);
const matrix = new Matrix();

/** The container's size, or nothing if it does not stretch its viewports. */
function stretchedSize({ instance, data }: Pick<SceneNode, 'instance' | 'data'>): Float64Array | undefined {
  return propertiesOf(instance).flag(data, 'stretch') ? propertiesOf(instance).vector(room, data, 'size') : undefined;
}

/** A container that stretches gives its size to its viewports. */
const subViewport: NodeClass = {
  name: 'SubViewport',
  settle(node) {
    const container = node.getParent();
    if (!container?.isClass('SubViewportContainer') || !stretchedSize(container)) return;
    const shrink = Math.max(propertiesOf(container.instance).number(container.data, 'stretch_shrink', 1), 1);
    ownViewport(node).resize(Math.trunc(room[0] / shrink), Math.trunc(room[1] / shrink));
  },
};

function texturesOf({ instance, data }: NodeItem): Resource[] {
  const resources = [...instance.scene.asset.resources.values()];
  return resources.filter(
    (texture) => texture.type === 'ViewportTexture' && texture.get('viewport_path') === data.path,
  );
}

/** To a shader in a viewport, that viewport is the screen. */
function readsScreen(node: NodeData, properties: Properties): boolean {
  const material = properties.resource(node, 'material');
  const uses = material && properties.resource(material, 'shader')?.get('uses');
  if (Array.isArray(uses) && (uses.includes('SCREEN_UV') || uses.includes('FRAGCOORD'))) return true;
  return [...node.children.values()].some((child) => readsScreen(child, properties));
}

function hasMaterial({ data, scene: { properties } }: NodeItem): boolean {
  return !!properties.resource(data, 'material') || properties.flag(data, 'use_parent_material');
}

class SubViewportPainter extends Painter {
  readonly #view: ViewportView | undefined;
  readonly #container: NodeItem | undefined;

  constructor(item: NodeItem) {
    super(item);
    const container = item.parent?.data.isClass('SubViewportContainer') ? item.parent : undefined;
    const textures = texturesOf(item);
    const viewport = ownViewport(this.node);
    if (textures.length > 0 || (container && (hasMaterial(container) || readsScreen(this.data, this.properties)))) {
      const view = new OffscreenView(item.canvas, viewport);
      for (const texture of textures) viewportTexturesOf(this.properties).set(texture, view.texture);
      item.canvas.plugin(OffscreenViews).add(view, item);
      this.#view = view;
      this.#repaintViewers();
    } else this.#view = container?.addView(new ViewportView(item.canvas, viewport));
    this.#container = container;
    item.ownViewport = this.#view;
    this.#view?.defaults.sampleAs(
      this.number('canvas_item_default_texture_filter', 1),
      this.number('canvas_item_default_texture_repeat'),
    );
  }

  paint(): void {}

  override update(): void {
    const view = this.#view;
    if (!view) return;
    const { size } = view.viewport;
    const container = this.#container;
    const shown = (container && stretchedSize(container)) ?? size;
    matrix.set(shown[0] / size[0] || 1, 0, 0, shown[1] / size[1] || 1, 0, 0);
    if (view instanceof OffscreenView) this.#updateTexture(view, matrix);
    else {
      view.setTransform(matrix);
      view.backdrop.visible = !this.flag('transparent_bg');
      view.backdrop.tint = this.#clearColor;
    }
    view.refresh(!view.screen);
  }

  override destroy(): void {
    this.#view?.destroy();
    if (this.#view?.screen) this.#repaintViewers();
  }

  get #clearColor(): ColorSource {
    const { screen, root } = this.item.canvas;
    const { renderer } = screen;
    return renderer && hasOwnBackground(renderer)
      ? renderer.background.color.toNumber()
      : projectClearColor(root.instance);
  }

  /** A container has its viewports updated while it is visible, whatever their own settings say. */
  #updateTexture(view: OffscreenView, stretch: Matrix): void {
    const container = this.#container;
    const { placement } = view.screen;
    const color = this.flag('transparent_bg') ? 'transparent' : this.#clearColor;
    view.clearColor = this.number('render_target_clear_mode') === CLEAR_ALWAYS ? color : undefined;
    view.isUpdated = container?.style.visible ?? this.number('render_target_update_mode', 1) !== UPDATE_DISABLED;
    if (container) container.toScreen(placement).append(stretch).prepend(container.screen.placement);
    else placement.tx = Number.NaN;
    if (view.fitTexture()) this.#repaintViewers();
  }

  #repaintViewers(): void {
    const { canvas, scene } = this.item;
    canvas.forEachItem((item) => item.invalidate(SHAPE), scene.root);
  }
}

/** Draws the textures of those of its viewports that have one. */
class ContainerPainter extends Painter {
  paint(): void {
    const { item } = this;
    let count = 0;
    for (const { ownViewport: view } of item.children) {
      if (!(view instanceof OffscreenView) || view.destroyed) continue;
      const [width, height] = stretchedSize(item) ?? view.viewport.size;
      const drawing = item.drawing(count++).clear();
      drawing.triangles.addQuad(drawing.setTexture(view.texture), [0, 0, width, height]);
    }
    item.clear(count);
  }
}

export const subViewports: ViewExtra = {
  name: 'subViewports',
  classes: [subViewport],
  painters: { SubViewport: SubViewportPainter, SubViewportContainer: ContainerPainter },
};
