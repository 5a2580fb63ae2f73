import '../index.ts';
import { particles } from '../../particles/node-classes.ts';
import type { ViewExtra } from '../view-extra.ts';
import { ParticlePainter } from './particle-painter.ts';

export const paintedParticles: ViewExtra = {
  ...particles,
  painters: { CPUParticles2D: ParticlePainter, GPUParticles2D: ParticlePainter },
};
