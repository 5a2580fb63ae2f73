/** Runs in the browser: scrolls over tile maps. */
import { autoDetectRenderer, Container } from 'pixi.js';
import { parseAsset } from '../../src/index.ts';
import { loadMedia, SceneView } from '../../src/pixi/index.ts';

declare global {
  function showMaps(assets: string[]): Promise<void>;
  /** Goes once round an oval that fits in the smallest map, in so many frames. */
  function scrollMap(index: number, frames: number): void;
}

globalThis.showMaps = async (texts) => {
  // The buffers are filled and uploaded, but nothing is drawn, since a GPU in software would take minutes.
  WebGL2RenderingContext.prototype.drawElements = (): void => {};
  const renderer = await autoDetectRenderer({ preference: 'webgl', width: 1152, height: 648, resolution: 1 / 8 });
  const assets = await Promise.all(texts.map((text) => loadMedia(parseAsset(JSON.parse(text)))));
  const views = assets.map((asset) => new SceneView({ asset, autoUpdate: false }));
  const stages = views.map((view) => new Container({ children: [view] }));
  globalThis.scrollMap = (index, frames) => {
    for (let frame = 0; frame < frames; frame++) {
      const angle = (frame / frames) * 2 * Math.PI;
      views[index].position.set(200 * Math.cos(angle) - 224, 400 * Math.sin(angle) - 476);
      views[index].update(1 / 60);
      renderer.render(stages[index]);
    }
  };
};
