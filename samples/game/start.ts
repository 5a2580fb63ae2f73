/** What the engine does when it starts: opens a window, loads the main scene, and runs the frames. */
import { useTweens } from 'animtree';
import { loadMedia, SceneView } from 'animtree/pixi';
import { Application } from 'pixi.js';
import gem from '../godot/game/gem.tscn';
import level from '../godot/game/level.tscn';
import main from '../godot/game/main.tscn';
import slime from '../godot/game/slime.tscn';
import title from '../godot/game/title.tscn';
import { Input } from './engine/input.ts';
import { Main } from './scripts/main.ts';

/** A slow frame is cut into steps no longer than about this, so that a jump is as high on every machine. */
const STEP = 1 / 60;

async function start(): Promise<void> {
  useTweens();
  const app = new Application();
  await Promise.all([
    // Lights and shaders need WebGL, so without it the game says so, and tries no other renderer.
    app.init({ preference: ['webgl'], resizeTo: window, resolution: Math.min(devicePixelRatio, 2), autoDensity: true }),
    ...[main, title, level, gem, slime].map((asset) => loadMedia(asset)),
  ]);
  const view = app.stage.addChild(new SceneView({ asset: main, camera: true, autoUpdate: false }));
  Main.attach(view.scene.node());

  const pad = document.querySelector('#pad') as HTMLElement;
  app.ticker.add(({ deltaMS }) => {
    const seconds = deltaMS / 1000;
    const steps = Math.max(Math.round(seconds / STEP), 1);
    for (let i = 0; i < steps; i++) {
      view.update(seconds / steps);
      Input.endStep();
    }
    pad.hidden = view.scene.paused || !view.scene.node().getNodeOrNull('Level/Hud')?.get('visible');
  });
  document.querySelector('#status')?.replaceWith(app.canvas);
  // The browser's console can now look around, as in `game.scene.node('Level/Hero').get('position')`.
  Object.assign(globalThis, { game: view });
}

start().catch((error: unknown) => {
  document.querySelector('#status')?.replaceChildren(`The game could not start. ${error}`);
  throw error;
});
