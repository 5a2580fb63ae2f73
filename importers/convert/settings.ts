/** What the asset keeps of `project.godot`. */
import type { AssetJson } from '../../src/format/schema.ts';
import { asArray, asText } from '../variant.ts';
import type { Context } from './context.ts';

/** The settings that change what is seen. A file holds only those that are not at their default. */
const KEPT = [
  /^display\/window\/(size\/viewport_|stretch\/)/,
  /^rendering\/environment\/defaults\/default_clear_color$/,
  /^rendering\/textures\/canvas_textures\/default_texture_repeat$/,
  /^rendering\/2d\/snap\//,
  /^gui\/common\/snap_controls_to_pixels$/,
];

const GODOT_3_WINDOW = { width: 1024, height: 600 };

export function convertSettings(context: Context, engine: 3 | 4): AssetJson['settings'] {
  const all = context.loader.settings('project.godot');
  const kept = new Map([...all].filter(([name]) => !name.includes('.') && KEPT.some((pattern) => pattern.test(name))));
  if (engine === 3 && !all.has('application/config/features')) {
    for (const [side, size] of Object.entries(GODOT_3_WINDOW)) {
      kept.set(`display/window/size/viewport_${side}`, all.get(`display/window/size/${side}`) ?? size);
    }
  }
  return context.properties(kept);
}

/** The version that last saved the project, such as `4.6`. Godot 3 records none. */
export function engineVersion(context: Context): string | undefined {
  const features = asArray(context.loader.settings('project.godot').get('application/config/features')) ?? [];
  return features.map(asText).find((feature) => /^\d+\.\d+$/.test(feature ?? ''));
}
