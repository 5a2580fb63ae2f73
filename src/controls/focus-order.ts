/** Where the focus goes from a control: on in tree order, or to the nearest control in a direction. */
import { type ControlRect, rectOf, sideNames } from '../behaviours/control-rect.ts';
import { findNode } from '../nodes/hierarchy.ts';
import { transformsOf } from '../nodes/transforms.ts';
import { EPSILON } from '../values/approx.ts';
import { FOCUS_ALL, takesFocus } from './focus.ts';

const NEIGHBORS = /* @__PURE__ */ sideNames('focus_neighbor');

/** Left, top, right and bottom, on the canvas. */
type Edges = readonly number[];

function edgesOf({ node, size }: ControlRect): Edges {
  const transforms = transformsOf(node.instance);
  transforms.refresh();
  const at = transforms.global(node.data.index);
  const [a, b, c, d, x, y] = transforms.numbers.subarray(at, at + 6);
  return [x, y, x + size[0] * Math.hypot(a, b), y + size[1] * Math.hypot(c, d)];
}

function named(from: ControlRect, property: string): ControlRect | undefined {
  const path = from.properties.text(from.node.data, property);
  return path ? rectOf(findNode(from.node, path)) : undefined;
}

/** The visible controls of the branch that a control is in, in tree order. The focus never leaves that by itself. */
function branchOf(from: ControlRect): ControlRect[] {
  let root = from;
  while (root.parent && !root.number('top_level')) root = root.parent;
  const visit = (rect: ControlRect): ControlRect[] => [
    rect,
    ...rect.children.flatMap((child) => (child.number('visible', 1) && !child.number('top_level') ? visit(child) : [])),
  ];
  return visit(root);
}

/** `step` is 1 for the next control and -1 for the previous one. The order wraps around. */
export function focusAfter(from: ControlRect, step: number): ControlRect | undefined {
  const chosen = named(from, step > 0 ? 'focus_next' : 'focus_previous');
  if (chosen && takesFocus(chosen)) return chosen;
  const branch = step > 0 ? branchOf(from) : branchOf(from).reverse();
  const after = branch.indexOf(from) + 1;
  return [...branch.slice(after), ...branch.slice(0, after)].find((rect) => takesFocus(rect, FOCUS_ALL));
}

function isWithin(rect: ControlRect | undefined, outer: ControlRect): boolean {
  return !!rect && (rect === outer || isWithin(rect.parent, outer));
}

/** Whether a ScrollContainer hides it, other than one that would scroll to follow the focus there. */
function isScrolledAway(rect: ControlRect, from: ControlRect): boolean {
  const edges = edgesOf(rect);
  for (let outer = rect.parent; outer; outer = outer.parent) {
    if (!outer.node.isClass('ScrollContainer') || (outer.number('follow_focus') && isWithin(from, outer))) continue;
    const window = edgesOf(outer);
    if ([0, 1].some((axis) => edges[axis] >= window[axis + 2] || edges[axis + 2] <= window[axis])) return true;
  }
  return false;
}

/** Of the controls that reach beyond that side, the one with the least gap wins, and then the one most in line. */
function nearest(from: ControlRect, side: number): ControlRect | undefined {
  const own = edgesOf(from);
  const across = 1 - (side % 2);
  const candidates = branchOf(from).flatMap((rect) => {
    if (rect === from || !takesFocus(rect, FOCUS_ALL) || isScrolledAway(rect, from)) return [];
    const edges = edgesOf(rect);
    if ((edges[side] - own[side]) * (side < 2 ? -1 : 1) <= EPSILON) return [];
    const gaps = [0, 1].map((axis) => Math.max(edges[axis] - own[axis + 2], own[axis] - edges[axis + 2], 0));
    const aside = Math.abs(edges[across] + edges[across + 2] - own[across] - own[across + 2]);
    return { rect, gap: Math.hypot(...gaps), aside };
  });
  return candidates.sort((a, b) => a.gap - b.gap || a.aside - b.aside)[0]?.rect;
}

/** A neighbour that the file names comes first. If that cannot take the focus, the search goes on from there. */
export function focusBeside(from: ControlRect, side: number): ControlRect | undefined {
  const passed = new Set([from]);
  for (const rect of passed) {
    const neighbor = named(rect, NEIGHBORS[side]);
    if (!neighbor) return nearest(rect, side);
    if (takesFocus(neighbor)) return neighbor;
    passed.add(neighbor);
  }
  return undefined;
}
