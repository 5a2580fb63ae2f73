/** A Path2D's curve as it is now: the file's points, with those that a track or the game has moved. */

import { memoize } from '../base/memoize.ts';
import { propertiesOf, SlotList } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { EVER_WRITTEN } from '../nodes/store.ts';
import type { SceneTemplate } from '../nodes/template.ts';
import { isNumbers, type Resource, sameValue } from '../values/value.ts';
import { BakedPath } from './baked-path.ts';

type Vectors = readonly (readonly number[])[];

/** A file holds these three vectors for each point. */
const PARTS = ['in', 'out', 'position'];

const storedVectors = /* @__PURE__ */ memoize((curve: Resource): Vectors => {
  const data = curve.get('_data');
  const stored: unknown = data instanceof Map && data.get('points');
  return Array.isArray(stored) ? stored.filter(isNumbers) : [];
});

function bake(curve: Resource, vectors: Vectors): BakedPath {
  return new BakedPath(vectors, Number(curve.get('bake_interval') ?? 5));
}

const storedPath = /* @__PURE__ */ memoize((curve: Resource) => bake(curve, storedVectors(curve)));

/** The slots of properties such as `point_1/position`, each with the index of its vector. */
const pointSlots = /* @__PURE__ */ memoize(
  (_: SceneTemplate) =>
    new SlotList((slot) => {
      const [, point, part] =
        (slot.owner.type === 'Curve2D' && /^point_(\d+)\/(in|out|position)$/.exec(slot.name)) || [];
      return part ? { slot, index: Number(point) * PARTS.length + PARTS.indexOf(part) } : undefined;
    }),
);

const editedPaths = /* @__PURE__ */ new WeakMap<SceneNode, { vectors: Vectors; path: BakedPath }>();

/** The same object for as long as the curve stays as it is. */
export function pathOf(node: SceneNode): BakedPath | undefined {
  const { store, template } = node.instance;
  const properties = propertiesOf(node.instance);
  const curve = properties.resource(node.data, 'curve');
  if (!curve) return undefined;
  const slots = pointSlots(template).of(store);
  let vectors: (readonly number[])[] | undefined;
  for (let i = 0; i < slots.length; i++) {
    const { slot, index } = slots[i];
    const vector = slot.owner === curve && store.flags[slot.id] & EVER_WRITTEN && store.read(slot.whole);
    if (!isNumbers(vector) || index >= storedVectors(curve).length) continue;
    vectors ??= [...storedVectors(curve)];
    vectors[index] = vector;
  }
  if (!vectors) return storedPath(curve);
  if (!sameValue(editedPaths.get(node)?.vectors, vectors))
    editedPaths.set(node, { vectors, path: bake(curve, vectors) });
  return editedPaths.get(node)?.path;
}
