/** What a control's anchors are fractions of: the rectangle of its parent, or else the viewport or the window. */

import { parentOf } from '../nodes/hierarchy.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { textureSize } from './texture-size.ts';
import { ownViewport } from './viewport.ts';

const region = /* @__PURE__ */ new Float64Array(4);

/** A sprite lends the size of one frame. */
function spriteSize(out: Float64Array, { instance, data }: SceneNode): Float64Array {
  const properties = propertiesOf(instance);
  const texture = properties.resource(data, 'texture');
  textureSize(out, properties, texture);
  if (properties.flag(data, 'region_enabled')) out.set(properties.vector(region, data, 'region_rect').subarray(2));
  out[0] = Math.trunc(out[0] / properties.number(data, 'hframes', 1));
  out[1] = Math.trunc(out[1] / properties.number(data, 'vframes', 1));
  return texture ? out : out.fill(1);
}

export function anchorRoom(out: Float64Array, node: SceneNode): Float64Array {
  let outer = parentOf(node);
  if (outer?.isClass('CanvasItem') && !propertiesOf(node.instance).flag(node.data, 'top_level')) {
    if (outer.isClass('Sprite2D')) return spriteSize(out, outer);
    return outer.isClass('Control') ? propertiesOf(outer.instance).vector(out, outer.data, 'size') : out.fill(0);
  }
  let { instance } = node;
  for (; outer; outer = parentOf(outer)) {
    instance = outer.instance;
    if (outer.isClass('Viewport')) return propertiesOf(instance).vector(out, outer.data, 'size');
  }
  out.set(ownViewport(instance).size);
  return out;
}
