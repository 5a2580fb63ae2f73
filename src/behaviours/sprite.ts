/** A sprite sheet's `frame` is always one that the sheet has. A write that would break that is refused. */

import type { NodeClass } from '../nodes/node-class.ts';
import { propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';

function read({ instance, data }: SceneNode, name: 'frame' | 'hframes' | 'vframes'): number {
  return propertiesOf(instance).number(data, name, name === 'frame' ? 0 : 1);
}

function setFrame(node: SceneNode, wanted: number): void {
  const frame = Math.trunc(wanted);
  // A sprite that was made in code may say nothing of its sheet, and then any frame will do.
  const count = node.data.engineClass ? read(node, 'hframes') * read(node, 'vframes') : Infinity;
  if (!(frame >= 0 && frame < count)) return;
  const hasChanged = frame !== read(node, 'frame');
  node.setStored('frame', frame);
  if (hasChanged && node.isHeard('frame_changed')) node.emit('frame_changed');
}

function coordsOf(node: SceneNode): number[] {
  const [frame, columns] = [read(node, 'frame'), read(node, 'hframes')];
  return [frame % columns, Math.floor(frame / columns)];
}

/** The sprite keeps its cell where the new sheet has it, and otherwise goes to the first. No signal says so. */
function resize(node: SceneNode, side: 'hframes' | 'vframes', wanted: number): void {
  const count = Math.trunc(wanted);
  if (!(count >= 1)) return;
  const hasChanged = count !== read(node, side);
  const cell = hasChanged ? coordsOf(node) : undefined;
  node.setStored(side, count);
  if (!cell) return;
  const columns = read(node, 'hframes');
  node.setStored('frame', cell[0] < columns && cell[1] < read(node, 'vframes') ? cell[1] * columns + cell[0] : 0);
}

export const sprite2d: NodeClass = {
  name: 'Sprite2D',
  signals: ['frame_changed'],
  properties: {
    frame: { set: setFrame },
    hframes: { set: (node, count: number) => resize(node, 'hframes', count) },
    vframes: { set: (node, count: number) => resize(node, 'vframes', count) },
    frame_coords: {
      get: coordsOf,
      set(node, [x, y]: number[]) {
        const columns = read(node, 'hframes');
        if (x > -1 && x < columns && y > -1) setFrame(node, Math.trunc(y) * columns + Math.trunc(x));
      },
    },
  },
};

export const sprite3d: NodeClass = /* @__PURE__ */ Object.assign({}, sprite2d, { name: 'Sprite3D' });
