import { sideNames } from '../behaviours/control-rect.ts';
import type { Properties } from '../nodes/properties.ts';
import type { Resource } from '../values/value.ts';

const CONTENT_MARGINS = /* @__PURE__ */ sideNames('content_margin');
export const BORDER_WIDTHS: readonly string[] = /* @__PURE__ */ sideNames('border_width');
export const TEXTURE_MARGINS: readonly string[] = /* @__PURE__ */ sideNames('texture_margin');

const margins = /* @__PURE__ */ new Float64Array(4);

/** How far the box's own edge reaches in from one side. */
function edgeWidth(properties: Properties, style: Resource, side: number): number {
  switch (style.type) {
    case 'StyleBoxFlat':
      return Math.trunc(properties.number(style, BORDER_WIDTHS[side]));
    case 'StyleBoxTexture':
      return properties.number(style, TEXTURE_MARGINS[side]);
    case 'StyleBoxLine':
      return properties.flag(style, 'vertical') === (side % 2 === 0) ? properties.number(style, 'thickness') / 2 : 0;
    default:
      return 0;
  }
}

/** Fills `out` with the room that a style box leaves around its content: left, top, right and bottom. */
export function styleMargins(out: Float64Array, properties: Properties, style: Resource | undefined): Float64Array {
  if (!style) return out.fill(0);
  for (let side = 0; side < 4; side++) {
    const margin = properties.number(style, CONTENT_MARGINS[side], -1);
    out[side] = margin < 0 ? edgeWidth(properties, style, side) : margin;
  }
  return out;
}

/** The sum of a style box's two margins along an axis, which is its own minimum size. */
export function styleLength(properties: Properties, style: Resource | undefined, axis: number): number {
  styleMargins(margins, properties, style);
  return margins[axis] + margins[axis + 2];
}
