/** Godot 3's shading language, in terms of Godot 4's. */
import type { UniformDefinition } from './syntax.ts';

export const OLD_VARIABLES = new Map([
  ['WORLD_MATRIX', 'MODEL_MATRIX'],
  ['PROJECTION_MATRIX', 'SCREEN_MATRIX'],
  ['NORMALMAP', 'NORMAL_MAP'],
  ['NORMALMAP_DEPTH', 'NORMAL_MAP_DEPTH'],
]);

export const OLD_HINTS = new Map([
  ['hint_color', 'source_color'],
  ['hint_albedo', 'source_color'],
  ['hint_white', 'hint_default_white'],
  ['hint_black', 'hint_default_black'],
  ['hint_black_albedo', 'hint_default_black'],
  ['hint_transparent', 'hint_default_transparent'],
  ['hint_aniso', 'hint_anisotropy'],
]);

/** It was a built-in, and is now a uniform that a shader declares. */
export function screenTexture(file: string): UniformDefinition {
  const hints = ['hint_screen_texture', 'filter_linear_mipmap'];
  return {
    kind: 'uniform',
    place: { file, line: 1 },
    scope: 'material',
    type: 'sampler2D',
    name: 'SCREEN_TEXTURE',
    hints,
  };
}

/**
 * In Godot 3 a `fragment()` that uses `COLOR` finds it without the texture, and `modulate` is applied afterwards
 * unless the shader reads `MODULATE` to do that itself.
 */
export function withOldColor(call: string, uses: ReadonlySet<string>): string {
  if (!uses.has('COLOR')) return call;
  return `COLOR = vec4(1.0); ${call}${uses.has('MODULATE') ? '' : ' COLOR *= MODULATE;'}`;
}
