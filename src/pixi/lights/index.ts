import '../index.ts';
import type { ViewExtra } from '../view-extra.ts';
import { CanvasModulatePainter } from './ambient.ts';
import { LightPainter } from './light-painter.ts';
import { Lights } from './lights.ts';

export const lights: ViewExtra = {
  name: 'lights',
  painters: { Light2D: LightPainter, CanvasModulate: CanvasModulatePainter },
  plugins: [Lights],
};
