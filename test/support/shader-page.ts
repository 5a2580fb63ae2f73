/** Runs in the browser: shows scenes that have shaders, and reads what was drawn. */
import * as pixi from 'pixi.js';
import { parseAsset, useTweens } from '../../src/index.ts';
import { globalShaderParameterSet, loadMedia, SceneView, textureResource } from '../../src/pixi/index.ts';

const SIDE = 8;

/** Makes a renderer of eight by eight pixels. */
async function createStage(options: Partial<pixi.AutoDetectOptions> = {}) {
  const renderer = await pixi.autoDetectRenderer({ preference: 'webgl', width: SIDE, height: SIDE, ...options });
  const stage = new pixi.Container();
  const warnings: string[] = [];
  const reader = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true });
  return {
    renderer,
    stage,
    warnings,
    /** Takes the place of what was shown before. */
    async show(json: string): Promise<SceneView> {
      const asset = await loadMedia(parseAsset(JSON.parse(json), { onWarning: (text) => warnings.push(text) }));
      for (const child of stage.removeChildren()) child.destroy();
      return stage.addChild(new SceneView({ asset, autoUpdate: false }));
    },
    /** Renders, and gives one pixel's red, green and blue, each from 0 to 4. */
    look(x = 1, y = 1): string {
      renderer.render(stage);
      reader?.drawImage(renderer.canvas as HTMLCanvasElement, 0, 0, SIDE, SIDE);
      return Array.from(reader?.getImageData(x, y, 1, 1).data.subarray(0, 3) ?? [], (c) => Math.round(c / 64)).join('');
    },
  };
}

useTweens();
Object.assign(globalThis, { pixi, createStage, globalShaderParameterSet, textureResource });
