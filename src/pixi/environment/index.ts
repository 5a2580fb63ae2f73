/** A WorldEnvironment whose background is the canvas puts a glow over the 2D scene, and adjusts its colours. */
import '../index.ts';
import { RenderContainer, type Renderer } from 'pixi.js';
import type { Resource } from '../../values/value.ts';
import type { CanvasPlugin } from '../canvas.ts';
import { firstRankOf, MAX_Z } from '../draw-order.ts';
import { BACKGROUND_CANVAS } from '../features.ts';
import type { NodeItem } from '../node-item.ts';
import { Painter } from '../painter.ts';
import { isWebGl2 } from '../shaders/gpu.ts';
import type { ViewExtra } from '../view-extra.ts';
import { postProcess } from './post-process.ts';

const SELECTION = ['glow_bloom', 'glow_hdr_threshold', 'glow_hdr_scale', 'glow_hdr_luminance_cap'];
const ADJUSTMENTS = ['adjustment_brightness', 'adjustment_contrast', 'adjustment_saturation'];

const selection = new Float32Array(4);
const mixing = new Float32Array(4);

/** As in Godot, only the first WorldEnvironment of a viewport counts. */
class Environments implements CanvasPlugin {
  readonly items: NodeItem[] = [];

  isFirst(item: NodeItem): boolean {
    const { items } = this;
    for (let i = 0; items[i] !== item; i++) if (items[i].viewport === item.viewport) return false;
    return true;
  }

  destroy(): void {
    this.items.length = 0;
  }
}

class EnvironmentPainter extends Painter {
  readonly #environments = this.item.canvas.plugin(Environments);
  readonly #step = new RenderContainer({ label: this.data.path, render: (renderer) => this.#render(renderer) });

  constructor(item: NodeItem) {
    super(item);
    this.#environments.items.push(item);
  }

  paint(): void {}

  override update(): void {
    const { item, properties } = this;
    const step = this.#step;
    const environment = this.#environment();
    step.visible = !!environment && this.#environments.isFirst(item);
    if (!environment) return;
    const layer = properties.number(environment, 'background_canvas_max_layer');
    const host = item.viewport ?? item.canvas.view;
    if (step.parent !== host) host.addChild(step);
    // A viewport has a container for each layer, whose `zIndex` is the layer's number.
    step.zIndex = item.viewport ? layer + 0.5 : firstRankOf(layer, MAX_Z + 1) - 1;
  }

  override destroy(): void {
    const { items } = this.#environments;
    items.splice(items.indexOf(this.item), 1);
    this.#step.destroy();
  }

  /** Its Environment, if that changes the canvas. */
  #environment(): Resource | undefined {
    const { properties } = this;
    const environment = this.resource('environment');
    if (!environment || properties.number(environment, 'background_mode') !== BACKGROUND_CANVAS) return undefined;
    const hasEffect =
      properties.flag(environment, 'glow_enabled') || properties.flag(environment, 'adjustment_enabled');
    return hasEffect ? environment : undefined;
  }

  #render(renderer: Renderer): void {
    const { properties } = this;
    const environment = this.#environment();
    if (!isWebGl2(renderer)) {
      this.item.scene.instance.template.warn('Glow and adjustments need WebGL 2, so this scene is drawn without them.');
      return;
    }
    if (!environment || renderer.gl.isContextLost()) return;
    const adjusts = properties.flag(environment, 'adjustment_enabled');
    for (let i = 0; i < SELECTION.length; i++) selection[i] = properties.number(environment, SELECTION[i]);
    for (let i = 0; i < ADJUSTMENTS.length; i++)
      mixing[1 + i] = adjusts ? properties.number(environment, ADJUSTMENTS[i], 1) : 1;
    mixing[0] = properties.flag(environment, 'glow_enabled') ? properties.number(environment, 'glow_intensity') : 0;
    postProcess(renderer, selection, mixing);
  }
}

export const environments: ViewExtra = { name: 'environments', painters: { WorldEnvironment: EnvironmentPainter } };
