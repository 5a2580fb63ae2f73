import 'animtree/pixi';
import type { Asset } from 'animtree';
import { Assets } from 'pixi.js';
import { byId, show } from '../shared/dom.ts';
import { createStage } from '../shared/stage.ts';
import { Fox } from './fox.ts';

const REPORT_MS = 500;

const app = await createStage({ background: '#86c46b' });
const asset = await Assets.load<Asset>('../godot/runner/runner.anim.json');
const slider = byId<HTMLInputElement>('count');
const foxes: Fox[] = [];
let tally = { frames: 0, elapsed: 0, animating: 0 };

function resize(): void {
  for (const fox of foxes.splice(slider.valueAsNumber)) fox.view.destroy();
  while (foxes.length < slider.valueAsNumber) {
    const fox = new Fox(asset, app.screen);
    foxes.push(fox);
    app.stage.addChild(fox.view);
  }
  show('shown', `${foxes.length}`);
  tally = { frames: 0, elapsed: 0, animating: 0 };
}

function report(): void {
  const { frames, elapsed, animating } = tally;
  show('frame', `${(elapsed / frames).toFixed(1)} ms`);
  show('animating', `${(animating / frames).toFixed(2)} ms`);
  show('each', `${((1000 * animating) / frames / foxes.length).toFixed(1)} µs`);
  tally = { frames: 0, elapsed: 0, animating: 0 };
}

slider.addEventListener('input', resize);
resize();

app.ticker.add(({ deltaMS, elapsedMS }) => {
  const size = Math.min(7 / Math.sqrt(foxes.length), 0.7);
  const start = performance.now();
  for (const fox of foxes) fox.update(deltaMS / 1000, size);
  tally.animating += performance.now() - start;
  tally.elapsed += elapsedMS;
  tally.frames++;
  if (tally.elapsed > REPORT_MS) report();
});
