/** The nodes that move with the camera, but by less or more than the scene does. Drawing their repeats is a view's job. */

import type { Extra, NodeClass } from '../nodes/node-class.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp, modulo } from '../values/approx.ts';
import { createPlacement, SCALE_X } from '../values/matrix.ts';
import { isNumbers } from '../values/value.ts';
import { currentTransforms } from './canvas-item.ts';
import { reacting } from './reacting.ts';
import type { Viewport } from './viewport.ts';
import { membership, ViewportMember } from './viewport-member.ts';

const placement = /* @__PURE__ */ createPlacement();
const vector = /* @__PURE__ */ new Float64Array(2);
const stored = [0.5, 0.5];

function lane({ instance, data }: SceneNode, name: string, axis: number): number {
  return propertiesOf(instance).vector(vector, data, name)[axis];
}

/** As the file has it, before any scrolling. */
export function savedLane(data: NodeData, name: string, axis: number): number {
  const value = data.get(name);
  return isNumbers(value) ? (value[axis] ?? 0) : 0;
}

/**
 * Of the camera's travel, a Parallax2D shows the part `scroll_scale`. Where it repeats, it jumps by whole repeats so as to
 * start just before the screen does.
 */
class Parallax extends ViewportMember {
  get scrollsByItself(): boolean {
    return this.#isSet('autoscroll') && this.#isSet('repeat_size');
  }

  override scrolled({ centre, size, snaps }: Viewport): void {
    if (this.number('ignore_camera_scroll')) return;
    for (let axis = 0; axis < 2; axis++) {
      const corner = centre[axis] - size[axis] / 2;
      stored[axis] = snaps ? Math.floor(corner + (Math.trunc(size[axis]) % 2 ? 0 : 0.5)) : corner;
    }
    this.vector(vector, 'screen_offset');
    if (vector[0] === stored[0] && vector[1] === stored[1]) return;
    this.node.setStored('screen_offset', stored);
    this.place();
  }

  autoscroll(delta: number): void {
    const { node } = this;
    for (let axis = 0; axis < 2; axis++) {
      const period = lane(node, 'repeat_size', axis);
      const offset = lane(node, 'scroll_offset', axis) + lane(node, 'autoscroll', axis) * delta;
      stored[axis] = period > 0 ? modulo(offset, period) : offset;
    }
    node.setStored('scroll_offset', stored);
    this.place();
  }

  place(): void {
    const { node, viewport } = this;
    if (!viewport) return;
    const transforms = currentTransforms(node);
    transforms.getLocal(placement, node.data);
    for (let axis = 0; axis < 2; axis++) {
      const screen = lane(node, 'screen_offset', axis);
      const low = lane(node, 'limit_begin', axis);
      const high = lane(node, 'limit_end', axis) - viewport.size[axis];
      const travel = (low <= high ? clamp(screen, low, high) : screen) * lane(node, 'scroll_scale', axis);
      const behind = travel - lane(node, 'scroll_offset', axis);
      const period = Math.max(lane(node, 'repeat_size', axis), 0) * placement[SCALE_X + axis];
      placement[axis] = (this.number('follow_viewport', 1) ? screen : 0) - (period ? modulo(behind, period) : behind);
    }
    transforms.setLocal(node.data, placement);
  }

  protected moved(): void {
    this.place();
    if (this.viewport?.camera) this.scrolled(this.viewport);
  }

  #isSet(name: string): boolean {
    return this.vector(vector, name)[0] !== 0 || vector[1] !== 0;
  }
}

/**
 * A ParallaxBackground is a canvas layer, which the camera does not move. It moves and scales its ParallaxLayers instead,
 * from where the file has them. Until it first scrolls, they stay there.
 */
class Background extends ViewportMember {
  /** The camera's zoom, and the point of the screen that it zooms about. */
  readonly #lens = Float64Array.of(1, 0, 0);
  /** How far it has scrolled, within its limits. */
  readonly #scroll = new Float64Array(2);
  #layers: readonly SceneNode[] = [];
  /** How many scenes had been added under it when its layers were listed. */
  #spawnedCount = -1;

  override scrolled({ canvasTransform: matrix, size, camera }: Viewport): void {
    const lens = this.#lens;
    lens[0] = (Math.hypot(matrix[0], matrix[1]) + Math.hypot(matrix[2], matrix[3])) / 2;
    for (let axis = 0; axis < 2; axis++) {
      lens[axis + 1] = camera?.number('anchor_mode', 1) ? size[axis] / 2 : 0;
      stored[axis] = matrix[4 + axis];
    }
    this.node.setStored('scroll_offset', stored);
    this.scroll();
  }

  scroll(): void {
    const { node, viewport } = this;
    if (!viewport) return;
    for (let axis = 0; axis < 2; axis++) {
      const travel = lane(node, 'scroll_offset', axis) * lane(node, 'scroll_base_scale', axis);
      const corner = -lane(node, 'scroll_base_offset', axis) - travel;
      const low = lane(node, 'scroll_limit_begin', axis);
      const high = lane(node, 'scroll_limit_end', axis);
      this.#scroll[axis] = -(low >= high ? corner : corner < low ? low : Math.min(corner, high - viewport.size[axis]));
    }
    const spawnedCount = node.spawned?.size ?? 0;
    if (spawnedCount !== this.#spawnedCount) this.#layers = node.getChildren().filter(isLayer);
    this.#spawnedCount = spawnedCount;
    const ignoresZoom = !!this.number('scroll_ignore_camera_zoom');
    for (let i = 0; i < this.#layers.length; i++) this.place(this.#layers[i], ignoresZoom);
  }

  place(layer: SceneNode, ignoresZoom: boolean): void {
    const lens = this.#lens;
    const { data } = layer;
    const transforms = currentTransforms(layer);
    const scale = ignoresZoom ? 1 : lens[0];
    transforms.getLocal(placement, data);
    for (let axis = 0; axis < 2; axis++) {
      const scroll = ignoresZoom ? (this.#scroll[axis] + lens[axis + 1] * (lens[0] - 1)) / lens[0] : this.#scroll[axis];
      const rest = lane(layer, 'motion_offset', axis) + savedLane(data, 'position', axis);
      const position = scroll * lane(layer, 'motion_scale', axis) + rest * scale;
      const period = lane(layer, 'motion_mirroring', axis) * scale;
      placement[axis] = period > 0 ? -modulo(-position, period) : position;
      placement[SCALE_X + axis] = savedLane(data, 'scale', axis) * scale;
    }
    transforms.setLocal(data, placement);
  }

  protected moved(): void {
    if (this.viewport?.camera) this.scrolled(this.viewport);
  }
}

function isLayer(node: SceneNode): boolean {
  return node.isClass('ParallaxLayer');
}

const parallax2d: NodeClass<Parallax> = {
  ...membership,
  name: 'Parallax2D',
  create: (node) => new Parallax(node),
  properties: reacting<Parallax>(['scroll_offset', 'screen_offset', 'repeat_size', 'autoscroll'], (self) =>
    self.place(),
  ),
  phase: (self) => (self.scrollsByItself ? 'idle' : undefined),
  process: (self, delta) => self.autoscroll(delta),
};

const background: NodeClass<Background> = {
  ...membership,
  name: 'ParallaxBackground',
  create: (node) => new Background(node),
  properties: reacting<Background>(
    ['offset', 'base_offset', 'base_scale', 'limit_begin', 'limit_end'].map((name) => `scroll_${name}`),
    (self) => self.scroll(),
  ),
};

const layer: NodeClass = {
  name: 'ParallaxLayer',
  properties: reacting<SceneNode>(['motion_scale', 'motion_offset'], (node) =>
    node.getParent()?.stateOf(background)?.place(node, false),
  ),
};

export const parallax: Extra = { name: 'parallax', classes: [parallax2d, background, layer] };
