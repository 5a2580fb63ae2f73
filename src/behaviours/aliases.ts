import type { Extra, NodeClass } from '../nodes/node-class.ts';
import { canvasItem, canvasLayer } from './canvas-item.ts';
import { node2d } from './node-2d.ts';
import { node3d } from './node-3d.ts';
import { sprite2d, sprite3d } from './sprite.ts';

function audioPlayer(name: string): NodeClass {
  return {
    name,
    properties: {
      volume_linear: {
        get: (node) => 10 ** (node.getStored<number>('volume_db') / 20),
        set: (node, volume: number) => node.setStored('volume_db', 20 * Math.log10(volume)),
      },
    },
  };
}

/**
 * The getters and setters of Godot's basic classes. They make `rotation_degrees`, `frame_coords`, `transform`, the
 * `global_` properties and their like act on what they stand for, keep `frame` within its sheet, and emit
 * `frame_changed` and `visibility_changed`.
 */
export const aliases: Extra = {
  name: 'aliases',
  classes: [
    canvasItem,
    canvasLayer,
    node2d,
    node3d,
    sprite2d,
    sprite3d,
    /* @__PURE__ */ audioPlayer('AudioStreamPlayer'),
    /* @__PURE__ */ audioPlayer('AudioStreamPlayer2D'),
    /* @__PURE__ */ audioPlayer('AudioStreamPlayer3D'),
  ],
};
