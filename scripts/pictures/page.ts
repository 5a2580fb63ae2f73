/** Runs in the browser: plays a case in a SceneView, and draws chosen frames as Godot's were drawn. */
import { autoDetectRenderer, Container, type Renderer } from 'pixi.js';
import type { Case } from '../../cli/trace/case.ts';
import { loadForCase, Recording } from '../../cli/trace/recording.ts';
import { AnimationMixer } from '../../src/index.ts';
import { loadMedia, SceneView, unloadMedia } from '../../src/pixi/index.ts';

export interface Shoot {
  /** The converted scene, as JSON text. */
  asset: string;
  testCase: Case;
  frames: number[];
  /** x, y, width and height, in the scene's pixels. */
  view: number[];
  zoom: number;
}

declare global {
  /** Gives a PNG, as a data URL, for each frame. */
  function shoot(request: Shoot): Promise<string[]>;
}

const preference = location.hash === '#webgpu' ? 'webgpu' : 'webgl';
let renderer: Renderer | undefined;

globalThis.shoot = async ({ asset: text, testCase, frames, view: [x, y, width, height], zoom }) => {
  renderer ??= await autoDetectRenderer({ preference, background: '#404040' });
  if (renderer.name !== preference) throw new Error(`This browser has no ${preference}.`);
  const asset = await loadMedia(loadForCase(text, testCase, console.warn), { audio: null });
  const recording = new Recording(asset, { ...testCase, watch: [] }, console.warn);
  const { scene } = recording;
  const view = new SceneView({ scene, autoUpdate: false, scale: zoom, x: -x * zoom, y: -y * zoom });
  const stage = new Container({ children: [view] });
  // The recording advances the mixers, and the view is given no time, so that nothing else moves.
  for (const mixer of scene.mixers) mixer.callbackModeProcess = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL;
  renderer.resize(width * zoom, height * zoom);
  const pictures: string[] = [];
  for (let frame = 0; frame <= Math.max(...frames); frame++) {
    recording.play(frame, frame + 1);
    view.update(0);
    if (!frames.includes(frame)) continue;
    // Godot takes one more frame to draw the picture, which shows in the solvers that converge.
    view.update(0);
    renderer.render(stage);
    pictures[frames.indexOf(frame)] = (renderer.canvas as HTMLCanvasElement).toDataURL();
  }
  stage.destroy({ children: true });
  await unloadMedia(asset);
  return pictures;
};
