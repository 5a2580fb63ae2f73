import { Application, type ApplicationOptions } from 'pixi.js';
import { byId } from './dom.ts';

/** A PixiJS application in the page's `#stage`. The stylesheet scales its canvas to the page. */
export async function createStage(options: Partial<ApplicationOptions> = {}): Promise<Application> {
  const app = new Application();
  const resolution = Math.min(devicePixelRatio, 2);
  await app.init({ width: 800, height: 500, background: '#1b2130', sharedTicker: true, resolution, ...options });
  byId('stage').append(app.canvas);
  return app;
}
