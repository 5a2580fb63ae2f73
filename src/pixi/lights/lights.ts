import { Bounds, Matrix, Rectangle } from 'pixi.js';
import type { Canvas, CanvasPlugin } from '../canvas.ts';
import type { CanvasItem } from '../canvas-item.ts';
import { COLOR } from '../changes.ts';
import type { Drawing } from '../render/drawing.ts';
import { canvasTextureOf } from '../shaders/draw-uniforms.ts';
import type { ShaderProgram } from '../shaders/program.ts';
import { type Lighting, Shadings } from '../shaders/shadings.ts';
import { WHITE } from '../shaders/textures.ts';
import { Ambient } from './ambient.ts';
import { Casters } from './casters.ts';
import type { Light } from './light.ts';
import { lightAtlas } from './light-atlas.ts';
import { LIGHT_AT, LIGHT_SIZE, LIGHTING_SOURCE, MOST_LIGHTS_ON_ITEM, NO_SHADOW } from './lighting-source.ts';
import { Shadows } from './shadows.ts';

/** The most lights that shine on one view's screen at once, and the most point lights on one thing. Both are Godot's. */
const MOST_LIGHTS = 256;
const MOST_POINT_LIGHTS_ON_ITEM = 15;

/** The lights that fall on an item. The list is reused, so it may be longer than the count. */
interface Exposure {
  readonly lights: Light[];
  count: number;
}

const numbers = new Float32Array(MOST_LIGHTS_ON_ITEM * LIGHT_SIZE);
const matrix = new Matrix();
const rectangle = new Rectangle();
const view = new Bounds();
const bounds = new Bounds();

/** Works out, before each render, which lights fall on which items. An item that has none stays in Pixi's batches. */
export class Lights implements CanvasPlugin, Lighting {
  readonly source: string = LIGHTING_SOURCE;
  readonly #canvas: Canvas;
  readonly #ambient: Ambient;
  readonly #casters: Casters;
  readonly #shadows = new Shadows();
  /** In the order of blending: directional lights, then point lights, each as they came to be. */
  readonly #all: Light[] = [];
  /** Those that shine on the screen. */
  readonly #shining: Exposure = { lights: [], count: 0 };
  readonly #exposures = new WeakMap<CanvasItem, Exposure>();

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
    this.#ambient = canvas.plugin(Ambient);
    this.#casters = canvas.plugin(Casters);
    canvas.plugin(Shadings).lighting = this;
  }

  add(light: Light): void {
    const all = this.#all;
    all.splice(light.isDirectional ? all.findLastIndex((other) => other.isDirectional) + 1 : all.length, 0, light);
  }

  remove(light: Light): void {
    this.#all.splice(this.#all.indexOf(light), 1);
  }

  update(): void {
    const shining = this.#shining;
    const wasLit = shining.count > 0;
    shining.count = 0;
    for (let i = 0; i < this.#all.length; i++) {
      const light = this.#all[i];
      if (!light.place(viewOf(light.item), light.item.screen)) continue;
      if (shining.count < MOST_LIGHTS) shining.lights[shining.count++] = light;
      else light.item.scene.instance.template.warn(`Only ${MOST_LIGHTS} lights can shine on the screen at once.`);
    }
    this.#shadows.update(shining.lights, shining.count, this.#casters.list);
    if (wasLit || shining.count > 0) this.#canvas.forEachItem(this.#expose);
  }

  ambientOf(item: CanvasItem): Float64Array | undefined {
    return this.#ambient.colorOf(item);
  }

  reaches({ item }: Drawing): boolean {
    return (this.#exposures.get(item)?.count ?? 0) > 0;
  }

  apply(program: ShaderProgram, { item, resource }: Drawing): void {
    const { lights, count } = this.#exposures.get(item) as Exposure;
    const { gl } = program.renderer;
    const { properties } = item.scene;
    const atlas = lightAtlas.texture;
    for (let i = 0, at = 0; i < count; i++, at += LIGHT_SIZE) {
      const { frame, source } = lights[i];
      const place = lightAtlas.placeOf(source) ?? rectangle;
      numbers.set(lights[i].numbers, at);
      numbers[at + LIGHT_AT.region] = (place.x + frame.minX * place.width) / atlas.width;
      numbers[at + LIGHT_AT.region + 1] = (place.y + frame.minY * place.height) / atlas.height;
      numbers[at + LIGHT_AT.region + 2] = (frame.width * place.width) / atlas.width;
      numbers[at + LIGHT_AT.region + 3] = (frame.height * place.height) / atlas.height;
      if (!lights[i].shades(item)) numbers[at + LIGHT_AT.shadow] = NO_SHADOW;
    }
    const maps = canvasTextureOf(resource, properties);
    gl.uniform4fv(program.location('uLights'), numbers, 0, count * LIGHT_SIZE);
    gl.uniform1i(program.location('uLightCount'), count);
    gl.uniform1i(program.location('uHasNormalMap'), maps && properties.resource(maps, 'normal_texture') ? 1 : 0);
    program.setTexture('uLightAtlas', atlas);
    program.setTexture('uShadowMaps', this.#shadows.texture ?? WHITE);
  }

  destroy(): void {
    this.#shadows.destroy();
  }

  readonly #expose = (item: CanvasItem): void => {
    if (item.drawings.length === 0) return;
    const { lights } = this.#shining;
    const shiningCount = item.style.visible ? this.#shining.count : 0;
    let exposure = this.#exposures.get(item);
    let count = 0;
    let pointCount = 0;
    if (shiningCount > 0) measure(item);
    for (let i = 0; i < shiningCount && count < MOST_LIGHTS_ON_ITEM && pointCount < MOST_POINT_LIGHTS_ON_ITEM; i++) {
      if (!lights[i].fallsOn(item, bounds)) continue;
      if (!exposure) {
        exposure = { lights: [], count: 0 };
        this.#exposures.set(item, exposure);
      }
      exposure.lights[count++] = lights[i];
      if (!lights[i].isDirectional) pointCount++;
    }
    if (!exposure) return;
    if (count > 0 !== exposure.count > 0) item.invalidate(COLOR);
    exposure.count = count;
  };
}

/** The part of the item's screen that is drawn. It holds until the next call. */
function viewOf({ owner }: CanvasItem): Bounds {
  view.clear().addRect(owner.screen.rectIn(matrix.identity(), rectangle));
  return view;
}

/** Sets `bounds` to what the item covers on the screen. A parallax may repeat it anywhere. */
function measure(item: CanvasItem): void {
  const { drawings } = item;
  bounds.clear();
  if (item.owner.mayRepeat) bounds.addBounds(viewOf(item));
  item.toScreen(matrix);
  for (let i = 0; i < drawings.length; i++) {
    if (drawings[i].triangles.vertexCount > 0) bounds.addBounds(drawings[i].bounds, matrix);
  }
}
