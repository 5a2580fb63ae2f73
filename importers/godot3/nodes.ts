import { isA } from '../classes.ts';
import { int, type StoredProperties, type Variant } from '../resource.ts';
import { asFlag, asNumber } from '../variant.ts';
import { type Rescale, renameProperties, rescaled } from './renames.ts';

const WRAP_WORDS = 3;
const Stretch = { scale: 0, keep: 2 } as const;

/** A Camera2D's zoom was how much it sees, and is now how much it magnifies. */
export const invertZoom: Rescale = (zoom) => 1 / zoom;

/** Upgrades, in place, what one file sets on a node. `whole` is what all files set on it, as Godot 3 has it. */
export function upgradeNodeLayer(layer: StoredProperties, type: string, whole: StoredProperties): void {
  // Godot 3 saves a RichTextLabel's text twice, with its tags and without, and shows one of the two.
  if (type === 'RichTextLabel') layer.delete(asFlag(whole.get('bbcode_enabled')) ? 'text' : 'bbcode_text');
  renameProperties(layer, type);
  const replace = (oldName: string, name: string, convert: (on: boolean) => Variant): void => {
    const on = asFlag(layer.get(oldName));
    if (on === undefined) return;
    layer.delete(oldName);
    layer.set(name, convert(on));
  };
  if (type === 'TextureRect') {
    // Godot 3 has one more mode at the start, the default, which scales only if `expand` is on.
    const mode = asNumber(whole.get('stretch_mode')) ?? 0;
    layer.set('stretch_mode', int(mode > 0 ? mode - 1 : asFlag(whole.get('expand')) ? Stretch.scale : Stretch.keep));
    replace('expand', 'expand_mode', (on) => int(Number(on)));
  } else if (type === 'Label') {
    replace('autowrap', 'autowrap_mode', (on) => int(on ? WRAP_WORDS : 0));
  } else if (isA(type, 'AnimatedSprite2D', 'AnimatedSprite3D')) {
    replace('playing', 'autoplay', () => (asFlag(whole.get('playing')) ? (whole.get('animation') ?? 'default') : ''));
  } else if (type === 'Camera2D' && layer.has('zoom')) {
    layer.set('zoom', rescaled(layer.get('zoom') ?? null, invertZoom));
  }
}
