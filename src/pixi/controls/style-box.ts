import { sideNames } from '../../behaviours/control-rect.ts';
import { TEXTURE_MARGINS } from '../../controls/style-box.ts';
import type { Resource } from '../../values/value.ts';
import { ninePatch } from '../painters/nine-patch.ts';
import type { Drawing } from '../render/drawing.ts';
import { flatBox } from './flat-box.ts';

const EXPAND_MARGINS = sideNames('expand_margin');

/** Makes a drawing empty and white, whatever it was last used for. */
export function blank(drawing: Drawing): Drawing {
  drawing.triangles.color.fill(1);
  drawing.triangles.colors = undefined;
  return drawing.clear();
}

/**
 * Has a drawing show a style box in a rectangle, which is an x, a y, a width and a height. `resolution` is how many of
 * the screen's pixels cover one of the node's. Returns whether the box would be drawn differently at another.
 */
export function drawStyleBox(
  drawing: Drawing,
  style: Resource | undefined,
  rect: ArrayLike<number>,
  resolution = 1,
): boolean {
  const { properties } = drawing.item.scene;
  const { triangles } = drawing;
  if (style?.type === 'StyleBoxFlat') drawing.clear().triangles.color.fill(1);
  else blank(drawing);
  if (!style) return false;
  const picture = drawing.setTexture(properties.resource(style, 'texture'));
  const { bounds } = ninePatch;
  for (let axis = 0; axis < 2; axis++) {
    const before = properties.number(style, EXPAND_MARGINS[axis]);
    bounds[axis] = rect[axis] - before;
    bounds[axis + 2] = before + rect[axis + 2] + properties.number(style, EXPAND_MARGINS[axis + 2]);
  }
  if (style.type === 'StyleBoxFlat') return flatBox.draw(triangles, properties, style, bounds, 1 / resolution);
  if (style.type === 'StyleBoxTexture') {
    properties.vector(triangles.color, style, 'modulate_color', 1);
    ninePatch.read(properties, style, TEXTURE_MARGINS);
    ninePatch.addTo(triangles, picture);
  } else if (style.type === 'StyleBoxLine') {
    const along = properties.number(style, 'vertical');
    const before = properties.number(style, 'grow_begin');
    bounds[along] -= before;
    bounds[along + 2] += before + properties.number(style, 'grow_end');
    bounds[3 - along] = properties.number(style, 'thickness');
    properties.vector(triangles.color, style, 'color', 1);
    triangles.addQuad(picture, bounds.map(Math.trunc));
  }
  return false;
}
