import type { Box } from './camera.ts';
import { textWidth } from './dom.ts';

/** As the stylesheet has it. */
const FONT = '10px system-ui, sans-serif';
const LINE = 13;
const PADDING = 4;
/** How far a label stays from the middle of a point. */
const CLEARANCE = 7;

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * A box for each point's name, above, below or beside it, that covers no other name and no point. A name for which there
 * is no room gets none.
 */
export function placeLabels(names: readonly string[], points: readonly number[][], pad: Box): (Box | undefined)[] {
  const taken = points.map(([x, y]) => ({ x: x - 3, y: y - 3, width: 6, height: 6 }));
  return names.map((name, i) => {
    const [x, y] = points[i];
    const width = textWidth(name, FONT) + PADDING;
    const centred = Math.max(Math.min(x - width / 2, pad.width - width), 0);
    const rows = [y - CLEARANCE - LINE, y + CLEARANCE];
    const corners = [
      ...(y > pad.height * 0.6 ? rows.toReversed() : rows).map((top) => [centred, top]),
      ...[x + CLEARANCE, x - CLEARANCE - width].map((left) => [left, y - LINE / 2]),
    ];
    const isInside = (box: Box): boolean =>
      box.x >= 0 && box.y >= 0 && box.x + width <= pad.width && box.y + LINE <= pad.height;
    const free = corners
      .map(([left, top]) => ({ x: left, y: top, width, height: LINE }))
      .find((box) => isInside(box) && !taken.some((other) => overlap(box, other)));
    if (free) taken.push(free);
    return free;
  });
}
