import { Bounds, Matrix, type TextureSource } from 'pixi.js';
import { clamp } from '../../values/approx.ts';
import type { CanvasItem } from '../canvas-item.ts';
import type { NodeItem } from '../node-item.ts';
import { Picture } from '../picture.ts';
import type { Screen } from '../screen.ts';
import { LIGHT_AT as AT, LIGHT_SIZE, NO_SHADOW } from './lighting-source.ts';

/** By `shadow_filter`, how many more rays are looked at on each side of a pixel's own. */
const SIDE_TAPS = [0, 2, 6];
/** An occluder that is nearer to a point light than this share of its picture's diagonal casts no shadow. */
const NEAR_SHARE = 1 / 1000;

const picture = new Picture();
const vector = new Float64Array(2);
const color = new Float64Array(4);
const toScreen = new Matrix();
const matrix = new Matrix();

export function overlap(a: Bounds, b: Bounds): boolean {
  return a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;
}

/** A PointLight2D or a DirectionalLight2D as it is in this frame. Lengths are in the pixels of the screen. */
export class Light {
  readonly item: NodeItem;
  readonly isDirectional: boolean;
  /** What the shader is told of it, as `LIGHT_FIELDS` lays that out. */
  readonly numbers: Float32Array = new Float32Array(LIGHT_SIZE);
  /** Where it shines. */
  readonly bounds: Bounds = new Bounds();
  /** Where an occluder may be that shades something there. */
  readonly casterBounds: Bounds = new Bounds();
  /** From the screen to the space of its shadow map, and the least depth there at which an occluder counts. */
  readonly toShadow: Matrix = new Matrix();
  near = 0.5;
  /** A point light's picture, and where that lies in the node's space. */
  source: TextureSource | undefined;
  readonly #rect = new Bounds();
  /** The part of the source that the picture is, in UVs. */
  readonly frame: Bounds = new Bounds();
  hasShadow = false;
  shadowMask = 1;
  #isEnabled = false;
  #itemMask = 1;
  #minZ = 0;
  #maxZ = 0;
  #minLayer = 0;
  #maxLayer = 0;

  constructor(item: NodeItem) {
    this.item = item;
    this.isDirectional = item.data.isClass('DirectionalLight2D');
  }

  /** Takes in the node's properties. */
  read(): void {
    const { numbers } = this;
    const { data, scene } = this.item;
    const { properties } = scene;
    this.#isEnabled = properties.flag(data, 'enabled', true) && !properties.flag(data, 'editor_only');
    this.#itemMask = this.#number('range_item_cull_mask');
    this.#minZ = this.#number('range_z_min');
    this.#maxZ = this.#number('range_z_max');
    this.#minLayer = this.#number('range_layer_min');
    this.#maxLayer = this.#number('range_layer_max');
    this.hasShadow = properties.flag(data, 'shadow_enabled');
    this.shadowMask = this.#number('shadow_item_cull_mask');
    numbers.set(properties.vector(color, data, 'color', 1), AT.color);
    numbers[AT.color + 3] *= this.#number('energy');
    properties.vector(color, data, 'shadow_color');
    for (let lane = 0; lane < 4; lane++) numbers[AT.shadowColor + lane] = clamp(color[lane], 0, 1);
    numbers[AT.place + 3] = Number(this.isDirectional);
    numbers[AT.origin + 2] = this.#number('blend_mode');
    numbers[AT.shadow + 1] = SIDE_TAPS[this.#number('shadow_filter')] ?? 0;
    numbers[AT.shadow + 2] = 1 + this.#number('shadow_filter_smooth');
    if (!this.isDirectional) this.#readPicture();
  }

  /** Follows the node and the camera. Returns whether it lights anything within `view`, the part of the screen to draw. */
  place(view: Bounds, screen: Screen): boolean {
    const { numbers, toShadow, item } = this;
    if (!this.#isEnabled || !item.style.visible || !(this.isDirectional || this.source)) return false;
    item.toScreen(toScreen);
    this.bounds.clear();
    this.casterBounds.clear();
    if (this.isDirectional) this.#placeBeam(view, screen);
    else this.#placePoint();
    numbers[AT.axes] = toShadow.a;
    numbers[AT.axes + 1] = toShadow.b;
    numbers[AT.axes + 2] = toShadow.c;
    numbers[AT.axes + 3] = toShadow.d;
    numbers[AT.origin] = toShadow.tx;
    numbers[AT.origin + 1] = toShadow.ty;
    numbers[AT.shadow] = NO_SHADOW;
    return Number.isFinite(toShadow.tx) && overlap(this.bounds, view);
  }

  /** As in Godot, a directional light heeds neither an item's mask nor its `z_index`. */
  fallsOn(item: CanvasItem, bounds: Bounds): boolean {
    const { layerNumber, style } = item;
    if (layerNumber < this.#minLayer || layerNumber > this.#maxLayer) return false;
    if (item.owner.viewport !== this.item.viewport || !overlap(bounds, this.bounds)) return false;
    return (
      this.isDirectional || ((style.lightMask & this.#itemMask) !== 0 && style.z >= this.#minZ && style.z <= this.#maxZ)
    );
  }

  shades({ style }: CanvasItem): boolean {
    return this.isDirectional || (style.lightMask & this.shadowMask) !== 0;
  }

  #number(name: string): number {
    return this.item.scene.properties.number(this.item.data, name);
  }

  #readPicture(): void {
    const { data, scene } = this.item;
    const { properties, media } = scene;
    const hasPicture = picture.load(properties.resource(data, 'texture'), media, properties);
    const { numbers, frame } = this;
    const { toUv } = picture;
    const width = picture.width * this.#number('texture_scale');
    const height = picture.height * this.#number('texture_scale');
    properties.vector(vector, data, 'offset');
    const left = vector[0] - width / 2;
    const top = vector[1] - height / 2;
    this.source = hasPicture && width !== 0 ? picture.source : undefined;
    this.#rect.set(left, top, left + width, top + height);
    this.near = Math.sqrt(width * width + height * height) * NEAR_SHARE;
    frame.set(toUv[4], toUv[5], toUv[4] + toUv[0] * picture.width, toUv[5] + toUv[3] * picture.height);
    numbers[AT.rect] = left;
    numbers[AT.rect + 1] = top;
    numbers[AT.rect + 2] = width;
    numbers[AT.rect + 3] = height;
  }

  #placePoint(): void {
    const { numbers, bounds, casterBounds } = this;
    bounds.addBounds(this.#rect, toScreen);
    casterBounds.addBounds(bounds);
    casterBounds.addFrame(0, 0, 0, 0, toScreen);
    this.toShadow.copyFrom(toScreen).invert();
    // The height is in the canvas's units, so the camera scales it and the node does not.
    const { a, b, c, d } = this.item.globalTransform(matrix).invert().prepend(toScreen);
    numbers[AT.place] = toScreen.tx;
    numbers[AT.place + 1] = toScreen.ty;
    numbers[AT.place + 2] = (this.#number('height') * (Math.sqrt(a * a + b * b) + Math.sqrt(c * c + d * d))) / 2;
  }

  /** The rays run down the node's y axis. They cover the screen's diagonal, so that turning the light keeps their spacing. */
  #placeBeam(view: Bounds, { width, height }: Screen): void {
    const { numbers, casterBounds, toShadow } = this;
    const length = Math.sqrt(toScreen.c * toScreen.c + toScreen.d * toScreen.d);
    const x = toScreen.c / length;
    const y = toScreen.d / length;
    const span = Math.sqrt(width * width + height * height);
    const reach = this.#number('max_distance');
    this.bounds.addBounds(view);
    casterBounds.set(0, 0, width, height);
    casterBounds.addFrame(0, 0, width, height, matrix.set(1, 0, 0, 1, -x * reach, -y * reach));
    toShadow.set(y * span, -x * span, x, y, (width - y * span) / 2, (height + x * span) / 2).invert();
    this.near = -(Math.abs(x) * width + Math.abs(y) * height) / 2 - reach;
    numbers[AT.place] = -x;
    numbers[AT.place + 1] = -y;
    numbers[AT.place + 2] = this.#number('height');
  }
}
