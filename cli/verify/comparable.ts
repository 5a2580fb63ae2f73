/** Tells which of a real node's properties Godot can be trusted on, when it has no window, sound, pictures or fonts. */
import type { Scene, SceneNode } from '../../src/index.ts';

/** These follow the audio device or the renderer. */
const UNTIMED = /^(playing|stream_paused|emitting)$/;
const RECTANGLE = /^((global_)?position|size|(offset|anchor)_(left|top|right|bottom))$/;
const TEXT_LENGTH = /^visible_(characters|ratio)$/;
/** Controls whose size owes nothing to a picture, a font or their children. */
const UNMEASURED = ['Control', 'ColorRect', 'Panel', 'ReferenceRect'];

function isMeasured(node: SceneNode | null): boolean {
  if (!node?.isClass('Control')) return !!node?.isClass('Sprite2D');
  return !UNMEASURED.includes(node.type) || isMeasured(node.getParent());
}

export function isComparableLive(scene: Scene, channel: string): boolean {
  const [path, property = ''] = channel.split(':');
  const node = scene.node().getNodeOrNull(path);
  if (!node || channel.includes('@')) return true;
  if (node.isClass('Control')) return !TEXT_LENGTH.test(property) && !(RECTANGLE.test(property) && isMeasured(node));
  return !UNTIMED.test(property);
}
