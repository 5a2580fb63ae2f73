import type { AssetJson, NodeJson } from '../../src/format/schema.ts';

/** A note's message for each thing that an emitter asks for and the simulation does not do. */
export function particleOmissions({ type, properties = {} }: NodeJson, { resources = {} }: AssetJson): string[] {
  if (type !== 'GPUParticles2D') return [];
  const { resource = '' } = Object(properties.process_material) as { resource?: string };
  const material = Object.hasOwn(resources, resource) ? resources[resource] : undefined;
  const settings = material?.properties ?? {};
  const omissions: [isAsked: unknown, message: string][] = [
    [material && material.type !== 'ParticleProcessMaterial', 'particle shaders are not run, so they emit nothing'],
    [properties.trail_enabled, "particles' trails are not drawn"],
    [settings.sub_emitter_mode, 'particles do not start sub-emitters'],
    [settings.collision_mode, 'particles do not collide'],
    [settings.turbulence_enabled, "particles' turbulence has other eddies than Godot's"],
  ];
  return omissions.flatMap(([isAsked, message]) => (isAsked ? message : []));
}
