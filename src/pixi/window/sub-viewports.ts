/** Draws a SubViewport straight into its SubViewportContainer, with no texture in between. */
import { Matrix } from 'pixi.js';
import { ownViewport } from '../../behaviours/viewport.ts';
import type { NodeClass } from '../../nodes/node-class.ts';
import type { SceneNode } from '../../nodes/scene-node.ts';
import type { NodeItem } from '../node-item.ts';
import { Painter } from '../painter.ts';
import type { ViewExtra } from '../view-extra.ts';
import { hasOwnBackground, projectClearColor } from './game-window.ts';
import { ViewportView } from './viewport-view.ts';

const room = new Float64Array(2);
const matrix = new Matrix();

/** The container's size, or nothing if it does not stretch its viewports. */
function stretchedSize({ instance, data }: Pick<SceneNode, 'instance' | 'data'>): Float64Array | undefined {
  return instance.properties.flag(data, 'stretch') ? instance.properties.vector(room, data, 'size') : undefined;
}

/** A container that stretches gives its size to its viewports. */
const subViewport: NodeClass = {
  name: 'SubViewport',
  settle(node) {
    const container = node.getParent();
    if (!container?.isClass('SubViewportContainer') || !stretchedSize(container)) return;
    const shrink = Math.max(container.instance.properties.number(container.data, 'stretch_shrink', 1), 1);
    ownViewport(node).resize(Math.trunc(room[0] / shrink), Math.trunc(room[1] / shrink));
  },
};

class SubViewportPainter extends Painter {
  readonly #view: ViewportView | undefined;

  constructor(item: NodeItem) {
    super(item);
    if (!item.parent?.data.isClass('SubViewportContainer')) return;
    const view = new ViewportView(item.canvas, ownViewport(this.node));
    this.#view = item.ownViewport = item.parent.addView(view);
    view.backdrop.tint = projectClearColor(item.canvas.root.instance);
    view.defaults.sampleAs(
      this.number('canvas_item_default_texture_filter', 1),
      this.number('canvas_item_default_texture_repeat'),
    );
  }

  paint(): void {}

  override update(): void {
    const view = this.#view;
    const { parent, canvas } = this.item;
    const { renderer } = canvas.screen;
    if (!view || !parent) return;
    const { size } = view.viewport;
    const shown = stretchedSize(parent) ?? size;
    view.setTransform(matrix.set(shown[0] / size[0] || 1, 0, 0, shown[1] / size[1] || 1, 0, 0));
    view.backdrop.visible = !this.flag('transparent_bg');
    if (renderer && hasOwnBackground(renderer)) view.backdrop.tint = renderer.background.color.toNumber();
    view.refresh(true);
  }

  override destroy(): void {
    this.#view?.destroy();
  }
}

export const subViewports: ViewExtra = {
  name: 'subViewports',
  classes: [subViewport],
  painters: { SubViewport: SubViewportPainter },
};
