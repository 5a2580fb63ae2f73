import { toValue, type Value, type ValueInput } from '../values/value.ts';

/** What the game has set for global uniforms, by their names with the prefix of the project's settings. */
export const globalValues: Map<string, Value> = new Map();

export const GLOBAL_PREFIX = 'shader_globals/';

/**
 * Sets a `global uniform` for every scene, as `RenderingServer.global_shader_parameter_set` does. With `null` it has
 * the value from the project's settings again.
 */
export function globalShaderParameterSet(name: string, value: ValueInput): void {
  globalValues.set(GLOBAL_PREFIX + name, toValue(value));
}
