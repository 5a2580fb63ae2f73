import type { Extra, NodeClass } from '../nodes/node-class.ts';
import type { SceneNode } from '../nodes/scene-node.ts';
import { CpuEmitter } from './cpu-emitter.ts';
import type { ParticleEmitter } from './emitter.ts';
import { GpuEmitter } from './gpu-emitter.ts';

const ANY_EMITTER: Omit<NodeClass<ParticleEmitter>, 'name' | 'create'> = {
  signals: ['finished'],
  properties: { emitting: { set: (self, isEmitting: boolean) => self.setEmitting(isEmitting) } },
  methods: {
    restart(self, keepSeed) {
      if (!keepSeed) self.reseed();
      self.restart();
    },
    request_particles_process(self, seconds: number) {
      self.backlog = Number.isFinite(seconds) ? Math.max(seconds, 0) : 0;
    },
  },
  ready: (self) => self.ready(),
  process: (self, delta) => self.process(delta),
  serialize: (self, archive) => self.serialize(archive),
  restored: (self) => self.refresh(),
};

const cpuParticles: NodeClass<CpuEmitter> = {
  ...ANY_EMITTER,
  name: 'CPUParticles2D',
  create: (node) => new CpuEmitter(node),
};

const gpuParticles: NodeClass<GpuEmitter> = {
  ...ANY_EMITTER,
  name: 'GPUParticles2D',
  create: (node) => new GpuEmitter(node),
  afterFrame: (self) => self.afterFrame(),
};

/** Simulates each CPUParticles2D and GPUParticles2D, with their methods and `finished`. A SceneView uses it by itself. */
export const particles: Extra = { name: 'particles', classes: [cpuParticles, gpuParticles] };

export function emitterOf(node: SceneNode): ParticleEmitter | undefined {
  return node.stateOf(cpuParticles) ?? node.stateOf(gpuParticles);
}
