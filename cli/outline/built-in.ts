/** What the nodes in a SceneView do with no code from the game, read from the classes that do it. */
import { cameras } from '../../src/behaviours/camera.ts';
import { parallax } from '../../src/behaviours/parallax.ts';
import { screenNotifiers } from '../../src/behaviours/screen-notifier.ts';
import { controls, labels, richText } from '../../src/controls/index.ts';
import { behaviours2d, type NodeClass, type SceneNode } from '../../src/index.ts';
import { particles } from '../../src/particles/index.ts';
import { tileMaps } from '../../src/tiles/index.ts';

const EXTRAS = [...behaviours2d, cameras, parallax, screenNotifiers, controls, labels, richText, particles, tileMaps];
const CLASSES = EXTRAS.flatMap(({ classes = [] }) => classes);

/** The sound players' class belongs to the PixiJS view, which a tool cannot import. */
const SOUND_METHODS = ['play', 'seek', 'stop'];
const isSoundPlayer = ({ type }: SceneNode): boolean => type.startsWith('AudioStreamPlayer');

function classesOf(node: SceneNode): NodeClass<unknown>[] {
  return [...node.instance.classes.classesOf(node.data), ...CLASSES.filter(({ name }) => node.isClass(name))];
}

export function hasBuiltInMethod(node: SceneNode, method: string): boolean {
  if (node.hasMethod(method) || (isSoundPlayer(node) && SOUND_METHODS.includes(method))) return true;
  return classesOf(node).some(({ methods = {} }) => Object.hasOwn(methods, method));
}

export function emitsByItself(node: SceneNode, signal: string): boolean {
  if (node.driver?.signalNames.includes(signal) || (isSoundPlayer(node) && signal === 'finished')) return true;
  return classesOf(node).some(({ signals }) => signals?.includes(signal));
}
