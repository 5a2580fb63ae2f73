/** Runs in the browser: gives the tests of this folder a renderer, a stage, and a way to look at them. */
import * as pixi from 'pixi.js';
import * as animtree from '../../src/pixi/index.ts';

let renderer: pixi.Renderer;
const stage = new pixi.Container();

async function start(preference: 'webgl' | 'webgpu'): Promise<string> {
  renderer = await pixi.autoDetectRenderer({ preference, width: 32, height: 16, background: '#404040' });
  Object.assign(globalThis, { renderer });
  return renderer.name;
}

/** Draws the stage, and gives the colours at those points, as in `ff0000`. */
function colorsAt(...points: [x: number, y: number][]): string[] {
  renderer.render(stage);
  const context = new OffscreenCanvas(renderer.width, renderer.height).getContext('2d');
  context?.drawImage(renderer.canvas as HTMLCanvasElement, 0, 0);
  return points.map(([x, y]) =>
    Array.from(context?.getImageData(x, y, 1, 1).data.subarray(0, 3) ?? [], (byte) =>
      byte.toString(16).padStart(2, '0'),
    ).join(''),
  );
}

/** Puts a view of an asset on the stage, in place of what was there. */
async function show(src: string, options: animtree.SceneViewOptions = {}): Promise<animtree.SceneView> {
  for (const child of [...stage.children]) child.destroy({ children: true });
  return stage.addChild(new animtree.SceneView({ asset: await pixi.Assets.load(src), autoUpdate: false, ...options }));
}

Object.assign(globalThis, animtree, { pixi, stage, start, colorsAt, show });
