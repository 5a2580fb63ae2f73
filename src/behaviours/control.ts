/** A Control's setters. Containers, themes and the kinds of control that need them are in `animtree/controls`. */

import { parentOf } from '../nodes/hierarchy.ts';
import type { Accessor, Extra } from '../nodes/node-class.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { transformsOf } from '../nodes/transforms.ts';
import { X } from '../values/matrix.ts';
import { isVisibleInTree } from './canvas-item.ts';
import {
  ANCHORS,
  type ControlClass,
  ControlRect,
  deferLayout,
  GROW_DIRECTIONS,
  OFFSETS,
  pendingLayout,
  rectOf,
  sideNames,
} from './control-rect.ts';
import { reacting } from './reacting.ts';
import { textureSize } from './texture-size.ts';

export { type ControlClass, reacting };

const MINIMUM_NAMES = ['minimumWidth', 'minimumHeight'];

const placement = /* @__PURE__ */ new Float64Array(6);

/** Says that what a control's `minimumSize` gives may have changed. */
export function updateMinimumSize(node: SceneNode): void {
  rectOf(node)?.updateMinimumSize();
}

/** The setters of the properties that a control's minimum size depends on. */
export function remeasuring<Self extends SceneNode | { node: SceneNode } = SceneNode>(
  ...names: string[]
): Record<string, Accessor<Self>> {
  return reacting<Self>(names, (_, node) => updateMinimumSize(node));
}

/** Lays out a branch of controls that has just joined a tree, parents first. */
export function enterLayout(rect: ControlRect): void {
  rect.updateMinimumSize();
  rect.notify('themeChanged');
  rect.place();
  for (const child of rect.children) enterLayout(child);
}

/** An anchor that passes the opposite one pushes it along. The offsets stay. */
export function setAnchor(rect: ControlRect, side: number, anchor: number): void {
  const opposite = ANCHORS[(side + 2) % 4];
  rect.store(ANCHORS[side], anchor);
  rect.store(opposite, (side < 2 ? Math.max : Math.min)(rect.number(opposite), anchor));
  rect.place();
}

function setPosition(rect: ControlRect, [x, y]: readonly number[]): void {
  rect.setRect(x, y, rect.size[0], rect.size[1]);
}

function setSize(rect: ControlRect, [width, height]: readonly number[]): void {
  const { position, minimum } = rect;
  rect.setRect(position[0], position[1], Math.max(width, minimum[0]), Math.max(height, minimum[1]));
}

function globalPosition({ node }: ControlRect): number[] {
  const transforms = transformsOf(node.instance);
  transforms.refresh();
  transforms.getGlobal(placement, node.data);
  return [placement[X], placement[X + 1]];
}

/** The origin is not at `position` once the control turns about a pivot, so this moves it by the difference. */
function setGlobalPosition(rect: ControlRect, target: readonly number[]): void {
  const { instance, data } = rect.node;
  const [before, after] = [globalPosition(rect), target].map((point) => {
    placement.set(point, X);
    return transformsOf(instance).toLocal(new Float64Array(6), data, placement);
  });
  setPosition(
    rect,
    rect.position.map((start, axis) => start + after[X + axis] - before[X + axis]),
  );
}

/** Transforms know nothing of sizes, so they are given the part of the pivot that is a ratio in pixels. */
function shiftPivot({ node, size, properties }: ControlRect): void {
  const ratio = properties.value(node.data, 'pivot_offset_ratio') as readonly number[] | undefined;
  if (ratio?.some(Boolean) || node.getStored('pivot_shift')) {
    node.setStored(
      'pivot_shift',
      size.map((length, axis) => length * (ratio?.[axis] ?? 0)),
    );
  }
}

function start(rect: ControlRect): void {
  const { node, parent } = rect;
  shiftPivot(rect);
  if (parent?.node.instance !== node.instance) enterLayout(rect);
}

export const control: ControlClass<ControlRect> = {
  name: 'Control',
  signals: ['resized', 'minimum_size_changed', 'item_rect_changed'],
  create(node) {
    const rect = new ControlRect(node);
    // Each new slot makes the store copy its arrays when it is first written, so all are declared before any is.
    for (const name of ['position', 'size', ...OFFSETS]) node.instance.store.layout.slot(node.data, name);
    if (!node.data.parent) rect.setParent(rect.parent);
    node.on('visibility_changed', () => {
      rect.parent?.notify('childChanged');
      if (!isVisibleInTree(node)) return;
      rect.updateMinimumSize();
      rect.place();
    });
    return rect;
  },
  properties: {
    ...Object.fromEntries(
      ANCHORS.map((name, side) => [
        name,
        { set: (rect: ControlRect, anchor: number) => setAnchor(rect, side, anchor) },
      ]),
    ),
    ...reacting<ControlRect>([...OFFSETS, ...GROW_DIRECTIONS], (rect) => rect.place()),
    ...reacting(['pivot_offset_ratio'], shiftPivot),
    ...remeasuring('custom_minimum_size'),
    position: { set: setPosition },
    size: { set: setSize },
    global_position: { get: globalPosition, set: setGlobalPosition },
  },
  methods: {
    reset_size: (rect) => setSize(rect, [0, 0]),
    get_combined_minimum_size: (rect) => [...rect.minimum],
  },
  resized: shiftPivot,
  ready: start,
  enter(rect) {
    const { node } = rect;
    if (!node.data.parent) rect.setParent(rectOf(parentOf(node)));
    // What the scene had put off may be waiting in the tree that it has left.
    if (!node.data.parent?.isClass('Control'))
      for (const pass of pendingLayout.get(node.instance) ?? []) deferLayout(node, pass);
    start(rect);
  },
  exit(rect) {
    // A scene that only moves keeps the links within itself.
    if (!rect.node.data.parent || !rect.node.instance.isLeaving) rect.setParent(undefined);
  },
  serialize: (rect, archive) => archive.numbers(MINIMUM_NAMES, rect.announced),
  restored(rect) {
    rect.reset();
    rect.updateMinimumSize();
  },
};

const [EXPAND_KEEP_SIZE, EXPAND_IGNORE_SIZE, EXPAND_FIT_HEIGHT] = [0, 1, 4];

const textureRect: ControlClass = {
  name: 'TextureRect',
  properties: /* @__PURE__ */ remeasuring('texture', 'expand_mode'),
  resized: updateMinimumSize,
  minimumSize(node, out) {
    const properties = propertiesOf(node.instance);
    const texture = properties.resource(node.data, 'texture');
    const mode = properties.number(node.data, 'expand_mode');
    if (!texture || mode === EXPAND_IGNORE_SIZE) return;
    textureSize(out, properties, texture);
    if (mode === EXPAND_KEEP_SIZE) return;
    // The other modes make one length follow the other, and the odd ones keep the picture's proportions.
    const axis = mode < EXPAND_FIT_HEIGHT ? 0 : 1;
    out[axis] = (rectOf(node)?.size[1 - axis] ?? 0) * (mode % 2 ? out[axis] / out[1 - axis] : 1);
    out[1 - axis] = 0;
  },
};

const PATCH_MARGINS = /* @__PURE__ */ sideNames('patch_margin');

const ninePatchRect: ControlClass = {
  name: 'NinePatchRect',
  properties: /* @__PURE__ */ remeasuring(...PATCH_MARGINS),
  minimumSize({ instance, data }, out) {
    for (let side = 0; side < 4; side++) out[side % 2] += propertiesOf(instance).number(data, PATCH_MARGINS[side]);
  },
};

/** Keeps the anchors, offsets, position and size of controls in step, and has anchored children follow. */
export const anchors: Extra = { name: 'anchors', classes: [control, textureRect, ninePatchRect] };
