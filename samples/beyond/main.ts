import { inertialFades, interruptibleFades } from 'animtree';
import { Application, Ticker } from 'pixi.js';
import { createFoxView } from '../kit/fox.ts';
import { byId, element } from '../shared/dom.ts';
import { FadePanel } from './fades.ts';
import { EventPanel, PhasePanel } from './feet.ts';
import { FRAME, type Panel } from './panel.ts';
import { SPAN } from './plot.ts';

const [WIDTH, HEIGHT] = [1080, 150];

const rows: Record<string, Panel[]> = {
  fades: [
    new FadePanel('Plain'),
    new FadePanel('Interruptible', interruptibleFades()),
    new FadePanel('Inertial', inertialFades()),
  ],
  phase: [new PhasePanel('Own clocks', false), new PhasePanel('In phase', true)],
  events: [new EventPanel('Every clip', 'all'), new EventPanel('The heaviest', 'heaviest')],
};
const panels = Object.values(rows).flat();

/** Stands each panel's fox above its plot. */
async function showRow(id: string, row: readonly Panel[]): Promise<void> {
  const app = new Application();
  const resolution = Math.min(devicePixelRatio, 2);
  await app.init({
    width: WIDTH,
    height: HEIGHT,
    background: '#1b2130',
    antialias: true,
    sharedTicker: true,
    resolution,
  });
  for (const [i, { scene }] of row.entries()) {
    const fox = app.stage.addChild(createFoxView(scene));
    fox.position.set((WIDTH * (i + 0.5)) / row.length, HEIGHT - 4);
    fox.scale.set(0.6);
  }
  byId(id).append(app.canvas, element('div', { className: 'panels' }, ...row.map(({ figure }) => figure)));
}

// Steps are of one length, so that the plots compare, and there are enough to fill them from the start.
let frame = 0;
let owed = SPAN * FRAME;

for (const [id, row] of Object.entries(rows)) await showRow(id, row);
Ticker.shared.add(({ deltaMS }) => {
  owed += deltaMS / (byId<HTMLInputElement>('slow').checked ? 4000 : 1000);
  for (; owed >= FRAME; owed -= FRAME, frame++) for (const panel of panels) panel.step(frame);
  for (const panel of panels) panel.draw();
});
