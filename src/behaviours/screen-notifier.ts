/** Nodes that tell when a rectangle comes into their viewport and when it leaves, and that act on it. */
import { ancestry } from '../nodes/hierarchy.ts';
import type { Extra, NodeClass } from '../nodes/node-class.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { copy, multiply } from '../values/matrix.ts';
import { currentTransforms, isVisibleInTree } from './canvas-item.ts';
import type { Viewport } from './viewport.ts';
import { viewportOf } from './viewport-member.ts';

const [PROCESS_INHERIT, PROCESS_WHEN_PAUSED, PROCESS_ALWAYS, PROCESS_DISABLED] = [0, 2, 3, 4];
/** By an enabler's `enable_mode`, its target's `process_mode` while it is on screen. */
const ENABLED_MODES = [PROCESS_INHERIT, PROCESS_ALWAYS, PROCESS_WHEN_PAUSED];

const rect = /* @__PURE__ */ new Float64Array(4);
const toViewport = /* @__PURE__ */ new Float64Array(6);

class ScreenNotifier {
  readonly node: SceneNode;
  isOnScreen = false;
  #viewport: Viewport;
  #layer: SceneNode | undefined;

  constructor(node: SceneNode) {
    this.node = node;
    this.#viewport = viewportOf(node);
  }

  /** A node that joins a tree counts as off screen until the end of a frame. */
  enter(): void {
    const canvas = ancestry(this.node).findLast((one) => one.isClass('CanvasLayer') || one.isClass('Viewport'));
    this.#layer = canvas?.isClass('CanvasLayer') ? canvas : undefined;
    this.#viewport = viewportOf(this.node);
    this.isOnScreen = false;
    this.#switchTarget();
  }

  check(): void {
    const isOnScreen = isVisibleInTree(this.node) && this.#touchesViewport();
    if (isOnScreen === this.isOnScreen) return;
    this.isOnScreen = isOnScreen;
    this.node.emitSignal(isOnScreen ? 'screen_entered' : 'screen_exited');
    this.#switchTarget();
  }

  #switchTarget(): void {
    const { node } = this;
    const path = node.isClass('VisibleOnScreenEnabler2D') && !node.isFreed && node.get<string>('enable_node_path');
    if (!path) return;
    const enabled = ENABLED_MODES[node.get<number>('enable_mode')] ?? PROCESS_INHERIT;
    node.getNodeOrNull(path)?.set('process_mode', this.isOnScreen ? enabled : PROCESS_DISABLED);
  }

  /** What counts is the upright box around the rectangle and the node's own origin. Touching an edge is enough. */
  #touchesViewport(): boolean {
    const { instance, data } = this.node;
    const { size, canvasTransform } = this.#viewport;
    const layer = this.#layer;
    const follows = !layer || propertiesOf(layer.instance).flag(layer.data, 'follow_viewport_enabled');
    const zoom = layer && follows ? propertiesOf(layer.instance).number(layer.data, 'follow_viewport_scale', 1) : 1;
    const transforms = currentTransforms(this.node);
    const at = transforms.global(data.index);
    if (follows) multiply(toViewport, 0, canvasTransform, 0, transforms.numbers, at);
    else copy(toViewport, 0, transforms.numbers, at);
    propertiesOf(instance).vector(rect, data, 'rect');
    for (let axis = 0; axis < 2; axis++) {
      let low = toViewport[4 + axis] - size[axis] / 2;
      let high = low;
      for (let side = 0; side < 2; side++) {
        const from = toViewport[2 * side + axis] * rect[side];
        const to = from + toViewport[2 * side + axis] * rect[2 + side];
        low += Math.min(0, from, to);
        high += Math.max(0, from, to);
      }
      if (low * zoom > size[axis] / 2 || high * zoom < -size[axis] / 2) return false;
    }
    return true;
  }
}

const notifier: NodeClass<ScreenNotifier> = {
  name: 'VisibleOnScreenNotifier2D',
  signals: ['screen_entered', 'screen_exited'],
  create: (node) => new ScreenNotifier(node),
  methods: { is_on_screen: (self) => self.isOnScreen },
  ready: (self) => self.enter(),
  enter: (self) => self.enter(),
  afterFrame: (self) => self.check(),
  serialize(self, archive) {
    self.isOnScreen = archive.value('on_screen', self.isOnScreen);
  },
};

/** Runs each VisibleOnScreenNotifier2D and VisibleOnScreenEnabler2D. */
export const screenNotifiers: Extra = { name: 'screenNotifiers', classes: [notifier] };
