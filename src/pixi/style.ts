import type { BLEND_MODES } from 'pixi.js';
import type { NodeData } from '../nodes/node-data.ts';
import type { Properties } from '../nodes/properties.ts';
import type { Resource } from '../values/value.ts';
import { SUBTRACT } from './render/pipe.ts';
import type { Sampling } from './render/sampling.ts';

const BLEND_MODES_BY_NUMBER: (BLEND_MODES | undefined)[] = [undefined, 'add', SUBTRACT, 'multiply'];

/** What a node hands down to those under it. */
export class Style implements Sampling {
  visible = true;
  readonly modulate: Float64Array = Float64Array.of(1, 1, 1, 1);
  filter = 2;
  repeat = 1;
  material: Resource | undefined;

  /** The style of a project's canvas, given its `default_texture_filter`. */
  static ofCanvas(textureFilter: number): Style {
    return Object.assign(new Style(), { filter: textureFilter === 0 || textureFilter === 3 ? 1 : 2 });
  }

  /** A `top_level` node inherits from the canvas, but is still hidden with its parent. */
  derive(properties: Properties, node: NodeData, inherited: Style, isParentVisible: boolean): void {
    this.visible = isParentVisible && properties.flag(node, 'visible', true);
    properties.vector(this.modulate, node, 'modulate', 1);
    for (let channel = 0; channel < 4; channel++) this.modulate[channel] *= inherited.modulate[channel];
    this.filter = properties.number(node, 'texture_filter') || inherited.filter;
    this.repeat = properties.number(node, 'texture_repeat') || inherited.repeat;
    const isShared = properties.flag(node, 'use_parent_material');
    this.material = isShared ? inherited.material : properties.resource(node, 'material');
  }

  blendMode(properties: Properties): BLEND_MODES | undefined {
    return this.material && BLEND_MODES_BY_NUMBER[properties.number(this.material, 'blend_mode')];
  }
}
