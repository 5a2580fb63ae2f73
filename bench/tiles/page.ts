/** Runs in the browser: scrolls over tile maps in turns, and times the main thread. */
import { autoDetectRenderer, Container } from 'pixi.js';
import { parseAsset } from '../../src/index.ts';
import { loadMedia, SceneView } from '../../src/pixi/index.ts';

declare global {
  /** For each asset, the least milliseconds that a frame took on average over one lap. */
  function scrollMaps(assets: string[]): Promise<number[]>;
}

const LAPS = 8;
const FRAMES = 120;

globalThis.scrollMaps = async (texts) => {
  // The buffers are filled and uploaded, but nothing is drawn, so that a slow GPU does not hide what the library costs.
  WebGL2RenderingContext.prototype.drawElements = (): void => {};
  const renderer = await autoDetectRenderer({ preference: 'webgl', width: 1152, height: 648, resolution: 1 / 8 });
  const assets = await Promise.all(texts.map((text) => loadMedia(parseAsset(JSON.parse(text)))));
  const views = assets.map((asset) => new SceneView({ asset, autoUpdate: false }));
  const stages = views.map((view) => new Container({ children: [view] }));
  const least = views.map(() => Infinity);
  for (let lap = 0; lap < LAPS; lap++) {
    for (const [i, view] of views.entries()) {
      const start = performance.now();
      for (let frame = 0; frame < FRAMES; frame++) {
        const angle = (frame / FRAMES) * 2 * Math.PI;
        view.position.set(200 * Math.cos(angle) - 224, 400 * Math.sin(angle) - 476);
        view.update(1 / 60);
        renderer.render(stages[i]);
      }
      least[i] = Math.min(least[i], (performance.now() - start) / FRAMES);
      // Reading the picture waits for the GPU, so that one map does not pay for the last.
      (renderer.canvas as HTMLCanvasElement).toDataURL();
    }
  }
  return least;
};
