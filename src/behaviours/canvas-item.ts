import type { SceneInstance } from '../nodes/instance.ts';
import type { Accessor, NodeClass } from '../nodes/node-class.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { carriesChildren, isCanvasItem, type Transforms, transformsOf } from '../nodes/transforms.ts';
import { createPlacement, DEGREE, decompose, ROTATION, SCALE_X, SKEW, X } from '../values/matrix.ts';

const MAX_Z = 4096;

const placement = /* @__PURE__ */ createPlacement();

/** The transforms of the node's scene, with every write so far taken in. */
export function currentTransforms({ instance }: SceneNode): Transforms {
  const transforms = transformsOf(instance);
  transforms.refresh();
  return transforms;
}

function wholeTransform(space: 'local' | 'global'): Accessor<SceneNode> {
  return {
    get(node) {
      const transforms = currentTransforms(node);
      const at = transforms[space](node.data.index);
      return Array.from(transforms.numbers.subarray(at, at + 6));
    },
    set(node, matrix: number[]) {
      decompose(placement, Float64Array.from(matrix), 0);
      currentTransforms(node)[space === 'local' ? 'setLocal' : 'setGlobal'](node.data, placement);
    },
  };
}

/** One or two lanes of the global placement. */
function globalPart(lane: number, size: 1 | 2, unit = 1): Accessor<SceneNode> {
  return {
    get(node) {
      currentTransforms(node).getGlobal(placement, node.data);
      return size === 1 ? placement[lane] / unit : [placement[lane], placement[lane + 1]];
    },
    set(node, value: number | number[]) {
      const transforms = currentTransforms(node);
      transforms.getGlobal(placement, node.data);
      if (typeof value === 'number') placement[lane] = value * unit;
      else placement.set(value, lane);
      transforms.setGlobalPart(node.data, placement, lane, lane + size - 1);
    },
  };
}

/** A node is hidden with the 2D nodes above it, up to its canvas layer. Any other class in between breaks the chain. */
export function isVisibleInTree(node: SceneNode): boolean {
  return propertiesOf(node.instance).flag(node.data, 'visible', true) && isParentVisible(node);
}

function isParentVisible({ instance, data }: SceneNode): boolean {
  const parent = data.parent ? instance.node(data.parent) : instance.host;
  return !parent || !isCanvasItem(data) || !carriesChildren(parent.data) || isVisibleInTree(parent);
}

/** Tells a node, and those below it that are not hidden by themselves, that they have appeared or vanished. */
function announceVisibility(instance: SceneInstance, data: NodeData, isVisible: boolean): void {
  const node = instance.created[data.index];
  const follows = (scene: SceneInstance, child: NodeData): boolean =>
    isCanvasItem(child) && !scene.isFreed(child) && propertiesOf(scene).flag(child, 'visible', true);
  node?.emit('visibility_changed');
  if (!isVisible) node?.emit('hidden');
  for (const child of data.children.values())
    if (follows(instance, child)) announceVisibility(instance, child, isVisible);
  for (const scene of node?.spawned?.values() ?? []) {
    if (follows(scene, scene.root.data)) announceVisibility(scene, scene.root.data, isVisible);
  }
}

const visible: Accessor<SceneNode> = {
  set(node, isVisible: boolean) {
    const hasChanged = propertiesOf(node.instance).flag(node.data, 'visible', true) !== isVisible;
    node.setStored('visible', isVisible);
    if (!hasChanged) return;
    if (isParentVisible(node)) announceVisibility(node.instance, node.data, isVisible);
    else node.emit('visibility_changed');
  },
};

export const canvasLayer: NodeClass = { name: 'CanvasLayer', signals: ['visibility_changed'], properties: { visible } };

export const canvasItem: NodeClass = {
  name: 'CanvasItem',
  signals: ['visibility_changed', 'hidden'],
  properties: {
    visible,
    z_index: {
      set(node, depth: number) {
        if (Math.abs(Math.trunc(depth)) <= MAX_Z) node.setStored('z_index', Math.trunc(depth));
      },
    },
    rotation_degrees: { of: 'rotation', unit: DEGREE },
    transform: /* @__PURE__ */ wholeTransform('local'),
    global_transform: /* @__PURE__ */ wholeTransform('global'),
    global_position: /* @__PURE__ */ globalPart(X, 2),
    global_rotation: /* @__PURE__ */ globalPart(ROTATION, 1),
    global_rotation_degrees: /* @__PURE__ */ globalPart(ROTATION, 1, DEGREE),
    global_scale: /* @__PURE__ */ globalPart(SCALE_X, 2),
    global_skew: /* @__PURE__ */ globalPart(SKEW, 1),
  },
  methods: { is_visible_in_tree: isVisibleInTree },
};
