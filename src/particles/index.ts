export { getParticles, type Particle } from './get-particles.ts';
export { particles } from './node-classes.ts';
