import { type ControlRect, rectOf } from '../behaviours/control-rect.ts';
import { textureSize } from '../behaviours/texture-size.ts';
import type { NodeData } from '../nodes/node-data.ts';
import { type Properties, propertiesOf } from '../nodes/properties.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { type Font, fontOf } from '../text/font.ts';
import type { Resource } from '../values/value.ts';
import { styleLength } from './style-box.ts';
import { themeConstant, themeFont, themeFontSize, themeIcon, themeStyle } from './theme.ts';

const pair = /* @__PURE__ */ new Float64Array(2);

/** What the state of every kind of control starts from: its rectangle, its properties and its theme. */
export class Widget {
  readonly node: SceneNode;
  readonly data: NodeData;
  readonly properties: Properties;

  constructor(node: SceneNode) {
    this.node = node;
    this.data = node.data;
    this.properties = propertiesOf(node.instance);
  }

  get rect(): ControlRect {
    return rectOf(this.node) as ControlRect;
  }

  get font(): Font {
    return fontOf(this.node.scene.asset, themeFont(this.properties, this.data, 'font'));
  }

  get fontSize(): number {
    return themeFontSize(this.properties, this.data, 'font_size');
  }

  /** Whether a point of its own space is within its rectangle. */
  contains(point: ArrayLike<number>): boolean {
    const { size } = this.rect;
    return point[0] >= 0 && point[1] >= 0 && point[0] < size[0] && point[1] < size[1];
  }

  number(name: string, fallback = 0): number {
    return this.properties.number(this.data, name, fallback);
  }

  flag(name: string, fallback = false): boolean {
    return this.properties.flag(this.data, name, fallback);
  }

  resource(name: string): Resource | undefined {
    return this.properties.resource(this.data, name);
  }

  constant(name: string, fallback = 0): number {
    return themeConstant(this.properties, this.data, name, fallback);
  }

  style(name: string): Resource | undefined {
    return themeStyle(this.properties, this.data, name);
  }

  icon(name: string): Resource | undefined {
    return themeIcon(this.properties, this.data, name);
  }

  /** The minimum size of one of its style boxes along an axis. */
  styleLength(name: string, axis: number): number {
    return styleLength(this.properties, this.style(name), axis);
  }

  textureLength(texture: Resource | undefined, axis: number): number {
    return textureSize(pair, this.properties, texture)[axis];
  }
}
