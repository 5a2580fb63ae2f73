/** Files from before Godot 4.0 was finished have names that the engine still reads, and so were never saved anew. */
import { int, type StoredProperties } from '../resource.ts';
import { asFlag } from '../variant.ts';

const RENAMED = new Map([
  ['AnimatedSprite2D frames', 'sprite_frames'],
  ['AnimatedSprite3D frames', 'sprite_frames'],
  ['Label align', 'horizontal_alignment'],
  ['Label valign', 'vertical_alignment'],
]);
const EXPAND_IGNORE_SIZE = 1;

export function renameOldProperties(type: string, properties: StoredProperties): void {
  for (const [name, value] of [...properties]) {
    const isExpand = type === 'TextureRect' && (name === 'expand' || name === 'ignore_texture_size');
    const present = isExpand ? 'expand_mode' : RENAMED.get(`${type} ${name}`);
    if (!present) continue;
    properties.delete(name);
    if (!properties.has(present))
      properties.set(present, isExpand ? int(asFlag(value) ? EXPAND_IGNORE_SIZE : 0) : value);
  }
}
