/** JavaScript has one kind of number, so the engine's properties that tween in another way are known by their names. */
import type { Value } from '../values/value.ts';

const INTEGER = new RegExp(
  `^(${[
    'z_index|layer|[hv]?frames?|frame_coords|amount|columns|y_sort_origin|repeat_times|render_priority',
    'visible_characters|lines_skipped|max_lines_visible|(font|outline|shadow)_size|theme_override_(constants|font_sizes)/.*',
    '(limit|patch_margin|stretch_margin|border_width|corner_radius)_(left|top|right|bottom).*',
    'scroll_(horizontal|vertical)|split_offset|current_tab|range_(z|layer)_(min|max)',
  ].join('|')})$`,
);
const QUATERNION = /^(quaternion|bones\/\d+\/rotation)$/;

/** Godot's name for the type of the property, or of the part of it, that has this value. `undefined` leaves it to the value. */
export function typeNameOf(property: string, value: Value): string | undefined {
  const size = Array.isArray(value) ? value.length : Number(typeof value === 'number');
  if (size === 4 && QUATERNION.test(property)) return 'Quaternion';
  return INTEGER.test(property) ? [undefined, 'int', 'Vector2i'][size] : undefined;
}
