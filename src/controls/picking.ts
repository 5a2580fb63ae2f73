/** Which controls lie under the pointer. As in Godot, later ones in the tree come first, whatever their `z_index`. */

import { memoize } from '../base/memoize.ts';
import { isVisibleInTree } from '../behaviours/canvas-item.ts';
import { type ControlRect, rectOf } from '../behaviours/control-rect.ts';
import { ancestry, compareInTree } from '../nodes/hierarchy.ts';
import type { SceneInstance } from '../nodes/instance.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import { isTurnedOff } from './focus.ts';

const [MOUSE_FILTER_STOP, MOUSE_FILTER_IGNORE] = [0, 2];

/** Gives the pointer's place in a control's own space. */
export type Locate = (control: SceneNode) => ArrayLike<number>;

const topControlsOf = /* @__PURE__ */ memoize(({ nodes }: SceneTemplate) =>
  nodes.filter((data) => data.isClass('Control') && !data.parent?.isClass('Control')),
);

/** `undefined` within a viewport, which is not drawn. */
function layerOf(node: SceneNode): number | undefined {
  const line = ancestry(node);
  const layer = line.findLast((outer) => outer.isClass('CanvasLayer'));
  if (line.some((outer) => outer.isClass('Viewport'))) return undefined;
  return layer ? propertiesOf(layer.instance).number(layer.data, 'layer', 1) : 0;
}

/** The visible controls that have no control for a parent, the frontmost first. */
function branches(outermost: SceneInstance): ControlRect[] {
  const found = outermost.withDescendants().flatMap((instance) =>
    topControlsOf(instance.template).flatMap((data) => {
      const rect = instance.isFreed(data) ? undefined : rectOf(instance.node(data));
      const layer = rect && !rect.parent && isVisibleInTree(rect.node) ? layerOf(rect.node) : undefined;
      return rect && layer !== undefined ? { rect, layer } : [];
    }),
  );
  return found.sort((a, b) => b.layer - a.layer || compareInTree(b.rect.node, a.rect.node)).map(({ rect }) => rect);
}

function filterOf(rect: ControlRect): number {
  return isTurnedOff(rect, 'mouse_behavior_recursive') ? MOUSE_FILTER_IGNORE : rect.number('mouse_filter');
}

function pick(rects: readonly ControlRect[], locate: Locate): ControlRect | undefined {
  for (const rect of rects) {
    if (!rect.number('visible', 1)) continue;
    const point = locate(rect.node);
    const isInside = point[0] >= 0 && point[1] >= 0 && point[0] < rect.size[0] && point[1] < rect.size[1];
    const inner = isInside || !rect.number('clip_contents') ? pick([...rect.children].reverse(), locate) : undefined;
    if (inner || (isInside && filterOf(rect) !== MOUSE_FILTER_IGNORE)) return inner ?? rect;
  }
  return undefined;
}

/** The frontmost control under the pointer that does not ignore it, then those that it passes the pointer on to. */
export function controlsUnder(outermost: SceneInstance, locate: Locate): ControlRect[] {
  const line: ControlRect[] = [];
  for (let rect = pick(branches(outermost), locate); rect; rect = rect.parent) {
    if (filterOf(rect) !== MOUSE_FILTER_IGNORE) line.push(rect);
    if (filterOf(rect) === MOUSE_FILTER_STOP) break;
  }
  return line;
}
