/** The nodes that move with the camera, but by less or more than the scene does. Drawing their repeats is a view's job. */

import { memoize } from '../base/memoize.ts';
import type { Extra, NodeClass } from '../nodes/node-class.ts';
import type { NodeData } from '../nodes/node-data.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { clamp, modulo } from '../values/approx.ts';
import { createPlacement, SCALE_X } from '../values/matrix.ts';
import { isNumbers } from '../values/value.ts';
import { currentTransforms } from './canvas-item.ts';
import { reacting } from './reacting.ts';
import { Settings } from './settings.ts';
import type { Viewport } from './viewport.ts';
import { membership, ViewportMember } from './viewport-member.ts';

const placement = /* @__PURE__ */ createPlacement();
const stored = [0.5, 0.5];

const ZERO = [0, 0];
const PARALLAX_FALLBACKS = {
  autoscroll: ZERO,
  follow_viewport: [1],
  ignore_camera_scroll: [0],
  limit_begin: ZERO,
  limit_end: ZERO,
  repeat_size: ZERO,
  screen_offset: ZERO,
  scroll_offset: ZERO,
  scroll_scale: ZERO,
};
const BACKGROUND_FALLBACKS = {
  scroll_base_offset: ZERO,
  scroll_base_scale: ZERO,
  scroll_ignore_camera_zoom: [0],
  scroll_limit_begin: ZERO,
  scroll_limit_end: ZERO,
  scroll_offset: ZERO,
};
const LAYER_FALLBACKS = { motion_mirroring: ZERO, motion_offset: ZERO, motion_scale: ZERO };

function isSet(vector: Float64Array): boolean {
  return vector[0] !== 0 || vector[1] !== 0;
}

function isStored(vector: Float64Array): boolean {
  return vector[0] === stored[0] && vector[1] === stored[1];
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
  readonly #settings = new Settings(this.node, PARALLAX_FALLBACKS);

  get scrollsByItself(): boolean {
    const now = this.#settings.read();
    return isSet(now.autoscroll) && isSet(now.repeat_size);
  }

  override scrolled({ centre, size, snaps }: Viewport): void {
    const now = this.#settings.read();
    if (now.ignore_camera_scroll[0]) return;
    for (let axis = 0; axis < 2; axis++) {
      const corner = centre[axis] - size[axis] / 2;
      stored[axis] = snaps ? Math.floor(corner + (Math.trunc(size[axis]) % 2 ? 0 : 0.5)) : corner;
    }
    if (isStored(now.screen_offset)) return;
    this.node.setStored('screen_offset', stored);
    this.place();
  }

  autoscroll(delta: number): void {
    const { node } = this;
    const now = this.#settings.read();
    for (let axis = 0; axis < 2; axis++) {
      const period = now.repeat_size[axis];
      const offset = now.scroll_offset[axis] + now.autoscroll[axis] * delta;
      stored[axis] = period > 0 ? modulo(offset, period) : offset;
    }
    node.setStored('scroll_offset', stored);
    this.place();
  }

  place(): void {
    const { node, viewport } = this;
    if (!viewport) return;
    const transforms = currentTransforms(node);
    const now = this.#settings.read();
    transforms.getLocal(placement, node.data);
    for (let axis = 0; axis < 2; axis++) {
      const screen = now.screen_offset[axis];
      const low = now.limit_begin[axis];
      const high = now.limit_end[axis] - viewport.size[axis];
      const travel = (low <= high ? clamp(screen, low, high) : screen) * now.scroll_scale[axis];
      const behind = travel - now.scroll_offset[axis];
      const period = Math.max(now.repeat_size[axis], 0) * placement[SCALE_X + axis];
      placement[axis] = (now.follow_viewport[0] ? screen : 0) - (period ? modulo(behind, period) : behind);
    }
    transforms.setLocal(node.data, placement);
  }

  protected moved(): void {
    this.place();
    if (this.viewport?.camera) this.scrolled(this.viewport);
  }
}

/** A ParallaxLayer, with the position and the scale that the file gives it. */
function layerOf(node: SceneNode) {
  const saved = (name: string): Float64Array => Float64Array.from([0, 1], (axis) => savedLane(node.data, name, axis));
  return { node, settings: new Settings(node, LAYER_FALLBACKS), position: saved('position'), scale: saved('scale') };
}

const layerStateOf = /* @__PURE__ */ memoize(layerOf);

/**
 * A ParallaxBackground is a canvas layer, which the camera does not move. It moves and scales its ParallaxLayers instead,
 * from where the file has them. Until it first scrolls, they stay there.
 */
class Background extends ViewportMember {
  /** The camera's zoom, and the point of the screen that it zooms about. */
  readonly #lens = Float64Array.of(1, 0, 0);
  /** How far it has scrolled, within its limits. */
  readonly #scroll = new Float64Array(2);
  readonly #settings = new Settings(this.node, BACKGROUND_FALLBACKS);
  #layers: readonly ReturnType<typeof layerOf>[] = [];
  /** How many scenes had been added under it when its layers were listed. */
  #spawnedCount = -1;

  override scrolled({ canvasTransform: matrix, size, camera }: Viewport): void {
    const lens = this.#lens;
    // `Math.hypot` would allocate.
    lens[0] = (Math.sqrt(matrix[0] ** 2 + matrix[1] ** 2) + Math.sqrt(matrix[2] ** 2 + matrix[3] ** 2)) / 2;
    const isCentred = !!camera?.number('anchor_mode', 1);
    for (let axis = 0; axis < 2; axis++) {
      lens[axis + 1] = isCentred ? size[axis] / 2 : 0;
      stored[axis] = matrix[4 + axis];
    }
    if (!isStored(this.#settings.read().scroll_offset)) this.node.setStored('scroll_offset', stored);
    this.scroll();
  }

  scroll(): void {
    const { node, viewport } = this;
    if (!viewport) return;
    const now = this.#settings.read();
    for (let axis = 0; axis < 2; axis++) {
      const travel = now.scroll_offset[axis] * now.scroll_base_scale[axis];
      const corner = -now.scroll_base_offset[axis] - travel;
      const low = now.scroll_limit_begin[axis];
      const high = now.scroll_limit_end[axis];
      this.#scroll[axis] = -(low >= high ? corner : corner < low ? low : Math.min(corner, high - viewport.size[axis]));
    }
    const spawnedCount = node.spawned?.size ?? 0;
    if (spawnedCount !== this.#spawnedCount) this.#layers = node.getChildren().filter(isLayer).map(layerStateOf);
    this.#spawnedCount = spawnedCount;
    const ignoresZoom = now.scroll_ignore_camera_zoom[0] !== 0;
    for (let i = 0; i < this.#layers.length; i++) this.place(this.#layers[i], ignoresZoom);
  }

  place(layer: ReturnType<typeof layerOf>, ignoresZoom: boolean): void {
    const lens = this.#lens;
    const { data } = layer.node;
    const transforms = currentTransforms(layer.node);
    const now = layer.settings.read();
    const scale = ignoresZoom ? 1 : lens[0];
    transforms.getLocal(placement, data);
    for (let axis = 0; axis < 2; axis++) {
      const scroll = ignoresZoom ? (this.#scroll[axis] + lens[axis + 1] * (lens[0] - 1)) / lens[0] : this.#scroll[axis];
      const rest = now.motion_offset[axis] + layer.position[axis];
      const position = scroll * now.motion_scale[axis] + rest * scale;
      const period = now.motion_mirroring[axis] * scale;
      placement[axis] = period > 0 ? -modulo(-position, period) : position;
      placement[SCALE_X + axis] = layer.scale[axis] * scale;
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
    node.getParent()?.stateOf(background)?.place(layerStateOf(node), false),
  ),
};

export const parallax: Extra = { name: 'parallax', classes: [parallax2d, background, layer] };
