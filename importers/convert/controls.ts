/** A file places a Control by its anchors and offsets, while tracks and games use its `position` and `size`. */
import type { NodeJson } from '../../src/format/schema.ts';
import { isA } from '../classes.ts';
import type { Loader } from '../loader.ts';
import { asNumber } from '../variant.ts';
import { shortestFloat32 } from './float32.ts';
import { numberOf, parentPath, vectorOf } from './json.ts';

const AXES = [
  { start: 'left', end: 'right', grow: 'grow_horizontal' },
  { start: 'top', end: 'bottom', grow: 'grow_vertical' },
];
/** By grow direction (begin, end, both), the share of the growth to the minimum size that moves the start. */
const GROWTH_SHARES = [1, 0, 0.5];

function windowSize(loader: Loader, engine: 3 | 4): number[] {
  const settings = loader.settings('project.godot');
  const sides = engine === 3 ? { width: 1024, height: 600 } : { viewport_width: 1152, viewport_height: 648 };
  return Object.entries(sides).map(([side, size]) => asNumber(settings.get(`display/window/size/${side}`)) ?? size);
}

/** Where the control starts along one axis, and its length. `room` is what its anchors are fractions of. */
function span(control: NodeJson, axis: number, room: number): number[] {
  const { start, end, grow } = AXES[axis];
  const [from, to] = [start, end].map(
    (side) => numberOf(control, `offset_${side}`, 0) + numberOf(control, `anchor_${side}`, 0) * room,
  );
  const length = Math.max(to - from, vectorOf(control, 'custom_minimum_size', [0, 0])[axis]);
  const share = GROWTH_SHARES[numberOf(control, grow, 1)] ?? 0;
  return [from - share * (length - (to - from)), length].map(shortestFloat32);
}

/**
 * A scene without behaviours shows these values. Text, pictures, themes and containers have no say in them, and
 * get theirs at run time. `nodes` are in tree order.
 */
export function placeControls(nodes: NodeJson[], loader: Loader, engine: 3 | 4): void {
  const rooms = new Map<string, number[]>();
  let window: number[] | undefined;
  for (const node of nodes) {
    const { path, type, properties } = node;
    if (isA(type, 'Node2D')) rooms.set(path, [0, 0]);
    if (type === 'SubViewport') rooms.set(path, vectorOf(node, 'size', [512, 512]));
    if (!isA(type, 'Control')) continue;
    window ??= windowSize(loader, engine);
    const room = (properties?.top_level ? undefined : rooms.get(parentPath(path))) ?? window;
    const [[x, width], [y, height]] = room.map((length, axis) => span(node, axis, length));
    for (const [name, value] of Object.entries({ position: [x, y], size: [width, height] })) {
      if (value.every(Number.isFinite) && value.some(Boolean)) node.properties = { [name]: value, ...node.properties };
    }
    rooms.set(path, vectorOf(node, 'size', [0, 0]));
  }
}
