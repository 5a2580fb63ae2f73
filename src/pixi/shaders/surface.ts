import type { BLEND_MODES } from 'pixi.js';
import { type ShaderCode, shaderCodeOf } from '../../shaders/shader-code.ts';
import type { Resource } from '../../values/value.ts';
import type { CanvasItem } from '../canvas-item.ts';
import { SUBTRACT } from '../render/pipe.ts';
import { LINEAR } from '../render/sampling.ts';
import type { SceneItems } from '../scene-items.ts';
import { AlphaUse } from './program-source.ts';
import { readsScreen, samplingOf } from './uniforms.ts';

/** As a CanvasItemMaterial's `light_mode` counts. */
export const LightMode = { normal: 0, unshaded: 1, lightOnly: 2 } as const;

interface Blending {
  renderMode: string;
  /** Without one, it is that of the containers around the view. */
  mode?: BLEND_MODES;
  alphaUse: number;
}

/** In the order of a CanvasItemMaterial's `blend_mode`. */
const BLENDINGS: Blending[] = [
  { renderMode: 'blend_mix', alphaUse: AlphaUse.multiply },
  { renderMode: 'blend_add', mode: 'add', alphaUse: AlphaUse.multiply },
  { renderMode: 'blend_sub', mode: SUBTRACT, alphaUse: AlphaUse.multiply },
  { renderMode: 'blend_mul', mode: 'multiply', alphaUse: AlphaUse.ignore },
  { renderMode: 'blend_premul_alpha', alphaUse: AlphaUse.isMultiplied },
  { renderMode: 'blend_disabled', alphaUse: AlphaUse.ignore },
];

/** What an item's material asks for, whether that is a ShaderMaterial, a CanvasItemMaterial or none. */
export class Surface {
  material: Resource | undefined;
  /** The scene that holds the material's values. With `use_parent_material`, that may be one further up. */
  scene!: SceneItems;
  code: ShaderCode | undefined;
  readsScreen = false;
  /** Whether it reads the mipmaps of the screen texture. */
  blursScreen = false;
  lightMode: number = LightMode.normal;
  blending: Blending = BLENDINGS[0];

  /** A shader that is in `refused` counts as none. */
  read(item: CanvasItem, refused: ReadonlySet<ShaderCode>): this {
    const { material } = item.style;
    let holder = item.owner;
    while (holder.carrier && holder.scene.properties.flag(holder.data, 'use_parent_material')) holder = holder.carrier;
    this.material = material;
    this.scene = holder.style.material === material ? holder.scene : item.scene;
    const { properties } = this.scene;
    const shader = material && properties.resource(material, 'shader');
    const code = shader && shaderCodeOf(shader);
    if (code && !refused.has(code)) {
      if (code !== this.code) this.#readCode(code);
      return this;
    }
    this.code = undefined;
    this.readsScreen = this.blursScreen = false;
    this.lightMode = material ? properties.number(material, 'light_mode') : LightMode.normal;
    this.blending = (material && BLENDINGS[properties.number(material, 'blend_mode')]) ?? BLENDINGS[0];
    return this;
  }

  #readCode(code: ShaderCode): void {
    const { uses, uniforms } = code;
    this.code = code;
    this.readsScreen = uniforms.some(readsScreen);
    this.blursScreen = uniforms.some((uniform) => readsScreen(uniform) && samplingOf(uniform).filter > LINEAR);
    if (uses.includes('unshaded')) this.lightMode = LightMode.unshaded;
    else this.lightMode = uses.includes('light_only') ? LightMode.lightOnly : LightMode.normal;
    this.blending = BLENDINGS.find(({ renderMode }) => uses.includes(renderMode)) ?? BLENDINGS[0];
  }
}
